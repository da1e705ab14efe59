"""What all our JSON files share: a format name, a version, and errors that say where."""

import json
import re
from collections.abc import Callable
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from engine.errors import Refusal, quoted
from engine.files.decoding import decode
from engine.records import upgrades

T = TypeVar("T")
VERSION = 2
Step = Callable[[Any], Any]
# What brings a record from each older version to the next.
CHARACTER_STEPS: dict[int, Step] = {1: upgrades.character_to_2}
ENTRY_STEPS: dict[int, Step] = {1: upgrades.entry_to_2}
CHARACTERS, CAMPAIGN = "veil-lead-characters", "veil-lead-campaign"
STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)
DEEPEST = 32
_COMMANDS = {CHARACTERS: "/character import", CAMPAIGN: "/gm import"}


def decoded(data: bytes) -> str:
    return decode(data).text


def read_envelope(text: str, wanted: str) -> dict[str, Any]:
    """The file's object, less its format and version, and brought up to this release's shapes."""
    try:
        # With a hook written in Python, other threads get their turn during a long parse.
        document = json.loads(text, object_pairs_hook=_unique_fields)
    except json.JSONDecodeError as error:
        raise Refusal(
            f"Line {error.lineno}, column {error.colno}: the JSON is broken or cut short ({error.msg})."
        ) from None
    except RecursionError:
        raise _too_deep(text) from None
    except ValueError:
        raise Refusal("The JSON holds a number with thousands of digits.") from None
    found = document.pop("format", None) if isinstance(document, dict) else None
    if found != wanted:
        other = _COMMANDS.get(str(found))
        raise Refusal(f"That file is for {other}." if other else f"Field format: this JSON is not a {wanted} export.")
    version = str(document.pop("version", None)).removesuffix(".0")
    if version not in map(str, range(1, VERSION + 1)):
        raise Refusal(
            f"Field version: this release reads versions up to {VERSION}, not {quoted(version)}. "
            "A newer file needs a newer bot."
        )
    try:
        for old in range(int(version), VERSION):
            _upgrade(document.get("characters"), CHARACTER_STEPS[old])
            _upgrade(document.get("log"), ENTRY_STEPS[old])
    except RecursionError:
        raise _too_deep(text) from None
    return dict(document)


def _upgrade(records: object, step: Step) -> None:
    """In place, so that a long log is not held twice. What is no list is left for validation to name."""
    if isinstance(records, list):
        for position, record in enumerate(records):
            records[position] = step(record)


def _too_deep(text: str) -> Refusal:
    return Refusal(f"Line {_first_too_deep(text)}: the JSON is nested far deeper than any export.")


def _unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Refusal(f"Field {quoted(name)} is given twice in one place.")
        if isinstance(value, str) and not value.isprintable() and re.search(r"[\0-\x1f\ud800-\udfff]", value):
            raise Refusal(f"Field {quoted(name)} holds a line break or a control character.")
        fields[name] = value
    return fields


def _first_too_deep(text: str) -> int:
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", text):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > DEEPEST:
            return text.count("\n", 0, bracket.start()) + 1
    return 1


def validated(adapter: TypeAdapter[T], value: Any, place: str = "", skip: int = 0) -> T:
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        first = error.errors(include_input=False)[0]
        field = ".".join(filter(None, (place, *(str(part)[:40] for part in first["loc"][skip:]))))
        raise Refusal(f"Field {field[:200]}: {first['msg'][:200]}.") from None


def require(holds: object, field: str, problem: str) -> None:
    if not holds:
        raise Refusal(f"Field {field}: {problem}.")
