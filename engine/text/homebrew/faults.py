"""Word what is wrong with an entry: its name, the field, and what may have been meant."""

import re
from collections.abc import Iterable, Iterator, Sequence
from difflib import get_close_matches
from typing import Any, get_args

from pydantic import BaseModel, ValidationError
from pydantic_core import ErrorDetails

from engine.content.kinds import KINDS, EntryKind
from engine.errors import Refusal, listed, quoted
from engine.text.tidy import key

Path = tuple[str | int, ...]
"""The way to a value within an entry, by keys and positions."""

_WANTED = {
    "int": "a whole number",
    "float": "a number",
    "finite": "a number",
    "bool": "true or false",
    "string": 'words in "quotes"',
    "tuple": "a list in [ ]",
    "dict": "fields in { }",
    "model": "fields in { }",
}


def refused(name: str, path: Path, problem: str) -> Refusal:
    """The refusal for one field of an entry: `“Thick Hide”, rule 2, do.roll: …`."""
    place = "".join(f" {part + 1}," if isinstance(part, int) else f" {part[:40]}." for part in path)
    place = re.sub(r"\brules(?=\. \d)", "rule", place)
    place = re.sub(r"\. (?=\d)", " ", place).replace(". ", ".").rstrip(".,")
    return Refusal(f"{quoted(name)}{',' if path else ''}{place}: {problem}")


def nearest(typed: object, known: Iterable[str], likeness: float = 0.6) -> str | None:
    """The known word that the typed one is most like, if it is like any."""
    by_key = {key(each): each for each in known}
    near = get_close_matches(key(str(typed)[:100]), by_key, n=1, cutoff=likeness)
    return by_key[near[0]] if near else None


def suggesting(typed: object, known: Sequence[str]) -> str:
    """Suggest the nearest of the known words, or else list them."""
    near = nearest(typed, known)
    return f"Did you mean {near}?" if near else f"It can be {listed(known, most=40)}."


def first_fault(name: str, kind: EntryKind, fields: dict[str, Any], error: ValidationError) -> Refusal:
    """Word the first thing that validation found wrong."""
    faults = [(_path_in(fields, each), each) for each in error.errors(include_url=False)]
    # A misspelt key also leaves a field missing, and the misspelling is the cause.
    first = next((path for path, each in faults if each["type"] != "missing"), faults[0][0])
    # A value that may take several forms has a fault for each, and the deepest is for the form that was meant.
    path = max((path for path, _ in faults if path[: len(first)] == first), key=len)
    return refused(name, path, _problem(kind, path, [each for at, each in faults if at == path]))


def _path_in(fields: dict[str, Any], fault: ErrorDetails) -> Path:
    """The part of a fault's location that its writer typed, without pydantic's names for the forms that it tried."""
    path: list[str | int] = []
    value: Any = fields
    for part in fault["loc"]:
        if part in (value if isinstance(value, dict) else range(len(value)) if isinstance(value, list) else ()):
            path.append(part)
            value = value[part]
    return (*path, fault["loc"][-1]) if fault["type"] == "missing" else tuple(path)


def _problem(kind: EntryKind, path: Path, faults: list[ErrorDetails]) -> str:
    fault = next((each for each in faults if each["type"] == "value_error"), faults[0])
    what, context, typed = fault["type"], fault.get("ctx", {}), fault["input"]
    choices = [word for each in faults for word in re.findall(r"'([^']+)'", each.get("ctx", {}).get("expected", ""))]
    if what == "value_error":
        return re.sub(r"(?<![.?])$", ".", str(context["error"])[:600])
    if what == "extra_forbidden":
        return _unknown_field(kind, path)
    if what == "missing":
        return "this field is missing."
    if choices:
        return f"{quoted(str(typed))} does not fit here. {suggesting(typed, choices)}"
    if "max_length" in context:
        unit = "characters" if isinstance(typed, str) else "rules" if path[-1] == "rules" else "items"
        return f"it has {len(typed)} {unit}, and {context['max_length']} is the most."
    if "le" in context or "ge" in context:
        return f"{context['le']} is the most." if "le" in context else f"{context['ge']} is the least."
    if any(each["type"] == "string_pattern_mismatch" for each in faults):
        return f'{quoted(str(typed))} is not dice. Write 2, "1d6" or "1d6+2", with 2 to 20 sides.'
    wanted = _WANTED.get(what.partition("_")[0])
    return f"it takes {wanted}, not {quoted(str(typed))}." if wanted else f"{fault['msg']}."


def _unknown_field(kind: EntryKind, path: Path) -> str:
    models: list[type[BaseModel]] = [kind.row]
    for part in path[:-1]:
        if isinstance(part, str):
            models = [inner for each in models for inner in _models_in(_fields(each).get(part))]
    known = [name for each in models for name in _fields(each)]
    if len(path) == 1:
        known += ["kind", "public"]
        if other := next((each for each in KINDS.values() if path[0] in _fields(each.row)), None):
            return f'a {kind.label} has no such field. If this is a {other.label}, add kind = "{other.name}".'
    if any(path[-1] in _fields(inner) for each in models for inner in _models_in(_fields(each).get("do"))):
        return f"that goes inside do, as in do = {{ {path[-1]} = … }}."
    return f"there is no such field. {suggesting(path[-1], known)}"


def _fields(model: type[BaseModel]) -> dict[str, Any]:
    """The type of each of a model's fields, by the key that it is written with."""
    return {field.alias or name: field.annotation for name, field in model.model_fields.items()}


def _models_in(annotation: Any) -> Iterator[type[BaseModel]]:
    if not get_args(annotation) and isinstance(annotation, type) and issubclass(annotation, BaseModel):
        yield annotation
    for each in get_args(annotation):
        yield from _models_in(each)
