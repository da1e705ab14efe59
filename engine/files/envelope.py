"""What all our JSON files share: a format name, a version, and errors that say where."""

import json
import re
from collections.abc import Callable
from functools import cache
from typing import Any, TypeVar

from pydantic import ConfigDict, TypeAdapter, ValidationError

from engine.errors import Refusal, quoted
from engine.files import sizes
from engine.records import upgrades

T = TypeVar("T")
VERSION = 3
Step = Callable[[Any], Any]
# What brings a record from each older version to the next.
CHARACTER_STEPS: dict[int, Step] = {1: upgrades.character_to_2, 2: upgrades.character_to_3}
BOARD_STEPS: dict[int, Step] = {2: upgrades.board_to_3}
ENTRY_STEPS: dict[int, Step] = {1: upgrades.entry_to_2, 2: upgrades.entry_to_3}
CHARACTERS, CAMPAIGN = "veil-lead-characters", "veil-lead-campaign"
STRICT = ConfigDict(extra="forbid", allow_inf_nan=False)
LONG_NUMBER = "The JSON holds a number with thousands of digits."
_STEPS = {"characters": CHARACTER_STEPS, "boards": BOARD_STEPS, "log": ENTRY_STEPS}
_COMMANDS = {CHARACTERS: "/character import", CAMPAIGN: "/gm import"}


def read_envelope(text: str, wanted: str) -> dict[str, Any]:
    """Parse a small file of the `wanted` format, and upgrade its records. The format and version are taken out."""
    try:
        document = CAREFUL.decode(text)
    except json.JSONDecodeError as error:
        raise broken(error.lineno, error.colno, error.msg) from None
    except RecursionError:
        raise too_deep(text) from None
    except ValueError:
        raise Refusal(LONG_NUMBER) from None
    version = take_version(document, wanted)
    for name in _STEPS:
        if isinstance(records := document.get(name), list):  # Validation refuses anything else by name.
            document[name] = [upgraded(each, name, version, f"{name}.{n}") for n, each in enumerate(records)]
    return dict(document)


def take_version(document: Any, wanted: str) -> int:
    """Take the format and version out of a file's object, and return the version. Others than ours are refused."""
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
    return int(version)


def upgraded(record: Any, list_name: str, version: int, place: str) -> Any:
    """Bring a record's plain JSON from a file's version up to this release's."""
    if list_name in _STEPS:
        try:
            for old, step in _STEPS[list_name].items():
                record = step(record) if old >= version else record
        except RecursionError:
            raise Refusal(f"Field {place}: {sizes.TOO_DEEP}") from None
    return record


def broken(line: int, column: int, problem: str) -> Refusal:
    """The refusal for JSON that does not parse."""
    return Refusal(f"Line {line}, column {column}: the JSON is broken or cut short ({problem}).")


def too_deep(text: str, first_line: int = 1) -> Refusal:
    """The refusal for JSON that is nested too deeply. `text` begins on `first_line` of the file."""
    return Refusal(f"Line {first_line - 1 + _first_too_deep(text)}: {sizes.TOO_DEEP}")


def unique_fields(pairs: list[tuple[str, Any]]) -> dict[str, Any]:
    """Build a JSON object, refusing a repeated field or a text with control characters."""
    fields: dict[str, Any] = {}
    for name, value in pairs:
        if name in fields:
            raise Refusal(f"Field {quoted(name)} is given twice in one place.")
        # Homebrew has line breaks, and so do speech and a note's passages.
        has_lines = name == "toml" or (name == "text" and (("type", "speech") in pairs or "by" in dict(pairs)))
        text = value.replace("\n", "") if has_lines and isinstance(value, str) else value
        if isinstance(text, str) and not text.isprintable() and re.search(r"[\0-\x1f\ud800-\udfff]", text):
            raise Refusal(f"Field {quoted(name)} holds a line break or a control character.")
        fields[name] = value
    return fields


CAREFUL = json.JSONDecoder(object_pairs_hook=unique_fields)


def _first_too_deep(text: str) -> int:
    """The line on which the brackets first nest too deeply."""
    depth = 0
    for bracket in re.finditer(r"[\[\]{}]", text):
        depth += 1 if bracket[0] in "[{" else -1
        if depth > sizes.DEEPEST:
            return text.count("\n", 0, bracket.start()) + 1
    return 1


@cache
def adapter(shape: Any, *, strict: bool = False) -> TypeAdapter[Any]:
    """Make what reads and writes a shape. Those for a campaign take megabytes, so each waits for its first use."""
    return TypeAdapter(shape, config=STRICT if strict else None)


def validated(adapter: TypeAdapter[T], value: Any, place: str = "", skip: int = 0) -> T:
    """Validate a value, or refuse it by its first fault.

    The refusal names the field by `place`, and then by its path in the value less the first `skip` parts.
    """
    try:
        return adapter.validate_python(value)
    except ValidationError as error:
        # The faults are read as text, since `errors()` would build an object for each of perhaps 100,000.
        faults = error.json(include_input=False, include_url=False, include_context=False)
        first, _ = json.JSONDecoder().raw_decode(faults, 1)
        field = ".".join(filter(None, (place, *(str(part)[:40] for part in first["loc"][skip:]))))
        raise Refusal(f"Field {field[:200]}: {first['msg'][:200]}.") from None


def require(holds: object, field: str, problem: str) -> None:
    """Refuse the file, naming the field and its problem, unless a condition holds."""
    if not holds:
        raise Refusal(f"Field {field}: {problem}.")
