"""Read one of the tables in this folder."""

import tomllib
from importlib.resources import files
from typing import TypeVar

from pydantic import BaseModel, ConfigDict


class Row(BaseModel):
    """The base of a table's row. An unknown column stops the bot at start, so a misspelt one is never skipped."""

    model_config = ConfigDict(extra="forbid", frozen=True)


R = TypeVar("R", bound=Row)


def read_table(name: str, row: type[R]) -> dict[str, R]:
    """The rows of `name.toml`, by their names and in their order."""
    rows = tomllib.loads((files("engine.content") / f"{name}.toml").read_text("utf-8"))
    return {key: row.model_validate(fields) for key, fields in rows.items()}
