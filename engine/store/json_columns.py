"""The types of the columns that hold a typed value as JSON text."""

import json
import re
from collections.abc import Callable, Iterator
from functools import lru_cache
from typing import Any, NamedTuple

import sqlalchemy as sa
from pydantic import TypeAdapter

Pace = Callable[[], object]
_LONGEST_KEPT = 4000  # characters
_MOST_ITEMS_AT_ONCE, _MOST_CHARACTERS_AT_ONCE = 30, 10_000  # Either takes a few milliseconds at the worst.
_BETWEEN_ITEMS = re.compile(r"[\s,]*")
_DECODER = json.JSONDecoder()


class Encoded(NamedTuple):
    """A value's JSON, which a statement takes in its place."""

    text: str


class Json(sa.TypeDecorator[Any]):
    """A typed value, kept as JSON text."""

    impl = sa.Text
    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__()
        self._adapter: TypeAdapter[Any] = TypeAdapter(shape)
        # Most of a character's columns are empty, and an empty value is immutable, so it is parsed only once.
        self._empties: dict[str | None, Any] = {None: None}

    def encode(self, value: Any, pace: Pace = tuple) -> str:
        return self._adapter.dump_json(value).decode()

    def process_bind_param(self, value: Any, dialect: sa.Dialect) -> str | None:
        if value is None:
            return None
        return value.text if isinstance(value, Encoded) else self.encode(value)

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        if value in self._empties:
            return self._empties[value]
        read = self._adapter.validate_json(value)
        if value in ("{}", "[]"):
            self._empties[value] = read
        return read


class OftenReadJson(Json):
    """An immutable value that is slow to parse and seldom changes, so the latest few are kept parsed."""

    cache_ok = True

    def __init__(self, shape: Any) -> None:
        super().__init__(shape)
        self._parsed = lru_cache(maxsize=256)(self._adapter.validate_json)

    def process_result_value(self, value: Any, dialect: sa.Dialect) -> Any:
        return (
            self._parsed(value)
            if value and len(value) <= _LONGEST_KEPT
            else super().process_result_value(value, dialect)
        )


class JsonList(Json):
    """A tuple that can run to thousands of items. A long one is converted an item at a time, with pauses between."""

    cache_ok = True

    def encode(self, value: Any, pace: Pace = tuple) -> str:
        if len(value) <= _MOST_ITEMS_AT_ONCE:
            return super().encode(value)
        items = []
        for item in value:
            pace()
            items.append(super().encode((item,))[1:-1])
        return f"[{','.join(items)}]"

    def decode(self, text: str, pace: Pace) -> tuple[Any, ...]:
        if len(text) <= _MOST_CHARACTERS_AT_ONCE:
            return tuple(self._adapter.validate_json(text))
        items: list[Any] = []
        for item in _items_in(text):
            pace()
            items += self._adapter.validate_json(f"[{item}]")
        return tuple(items)


def _items_in(text: str) -> Iterator[str]:
    """Yield the text of each item of a JSON array."""
    end = text.index("[") + 1
    while (gap := _BETWEEN_ITEMS.match(text, end)) and text[gap.end()] != "]":
        _, end = _DECODER.raw_decode(text, gap.end())
        yield text[gap.end() : end]
