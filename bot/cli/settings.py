"""Settings, from the environment or `.env`."""

import re
from pathlib import Path
from typing import Annotated

from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from engine.errors import Refusal


class Settings(BaseSettings):
    # utf-8-sig: Windows editors start a file with a byte order mark.
    model_config = SettingsConfigDict(
        env_file=".env", env_file_encoding="utf-8-sig", env_ignore_empty=True, extra="ignore"
    )

    discord_token: SecretStr = SecretStr("")
    database_url: SecretStr = SecretStr("sqlite:///data/veil-lead.db")
    shard_count: Annotated[int, Field(ge=1)] | None = None
    shard_ids: str = ""
    health_file: Path | None = None
    adopt_application: int | None = None

    def shards(self) -> list[int] | None:
        """The shards that this process runs, from `SHARD_IDS` such as `0,1` or `0-3`. None means all of them."""
        if not self.shard_ids.strip():
            return None
        if self.shard_count is None:
            raise Refusal("SHARD_IDS needs SHARD_COUNT, the number of shards across all processes.")
        spans = [
            re.fullmatch(r"(\d{1,5})(?:-(\d{1,5}))?", part)
            for part in re.split(r"[,\s]+", self.shard_ids.strip("[] ,"))
        ]
        ranges = [range(int(span[1]), int(span[2] or span[1]) + 1) if span else range(0) for span in spans]
        if not all(each and each[-1] < self.shard_count for each in ranges):
            raise Refusal(f"SHARD_IDS lists shards from 0 to {self.shard_count - 1}, such as 0,1 or 0-3.")
        return sorted({shard for each in ranges for shard in each})


def load_settings() -> Settings:
    """Read the settings. A bad one is refused by its name."""
    try:
        return Settings()
    except ValidationError as error:
        first = error.errors()[0]
        raise Refusal(f"{str(first['loc'][0]).upper()}: {first['msg']}.") from None
    except (UnicodeError, OSError) as error:
        raise Refusal(f".env can't be read ({type(error).__name__}). Save it as UTF-8 text.") from None
