"""Work out what a person changed in the edit form, whose text may be older than the sheet.

The text opens with a line that names the version of the sheet that it was written from. It is in the text, not in the
form's id, because a phone may fill a new form with an old form's text. The log gives that version back, and only the
entries that differ from it are applied.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple, Self

from engine.errors import Refusal, listed, quoted
from engine.mechanics.sheets import past_changes
from engine.records.changes import Change, FieldChange, MemoryChange, SheetChange
from engine.records.character import Character
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Sheet, Skill
from engine.table.table import Table
from engine.text.sheet_draft import NAME, NUMBER_FIELDS, TEXT_FIELDS, SheetDraft, sheet_text
from engine.text.sheets import parse_sheet

_VERSION_LINE = re.compile(r"^# Version ([0-9a-f]{6})(?: \(keep this line\))?", re.MULTILINE)
_MOST_ENTRIES = 200  # how far back in a character's log a version is looked for
_Entries = dict[str, tuple[int | str | None, str]]  # from a field to its value and its specialization


class Answer(NamedTuple):
    """Whose entries win a `Clash`. It holds only while the sheet is at the version that was asked about."""

    winner: Literal["form", "sheet"]
    version: str


class Clash(Refusal):
    """The form would overwrite entries that its writer may not have seen."""

    def __init__(self, message: str, version: str) -> None:
        super().__init__(message)
        self.version = version


@dataclass(frozen=True)
class _Version:
    """All that the form shows of a character, at one time."""

    number: int
    name: str
    sheet: Sheet
    memories: dict[Pillar, str]

    @classmethod
    def of(cls, character: Character) -> Self:
        memories = {pillar: character.memory(pillar).text for pillar in Pillar}
        return cls(character.number, character.name, character.sheet, memories)

    @property
    def text(self) -> str:
        return sheet_text(self.name, self.sheet, self.memories)

    @property
    def entries(self) -> _Entries:
        return _entries(parse_sheet(self.text), whole=True)

    @property
    def code(self) -> str:
        # Of the entries and not the text, since an undo may leave the same skills in another order.
        return hashlib.sha256(json.dumps([self.number, self.entries], sort_keys=True).encode()).hexdigest()[:6]

    def before(self, change: Change) -> Self:
        match change:
            case SheetChange():
                return replace(self, sheet=change.before)
            case MemoryChange():
                return replace(self, memories=self.memories | {change.pillar: change.before.text})
            case FieldChange(field="name"):
                return replace(self, name=str(change.before))
        return self


def form_text(character: Character) -> str:
    version = _Version.of(character)
    return f"# Version {version.code} (keep this line)\n{version.text}"


def changes_in(table: Table, character: Character, text: str, answer: Answer | None = None) -> SheetDraft:
    """The entries to lay over the sheet as it is now. Only a whole sheet clears what it leaves out."""
    marked = _VERSION_LINE.search(text)
    draft = parse_sheet(_VERSION_LINE.sub("", text))
    whole = not draft.missing_attributes
    if not marked and not whole:
        return draft
    current = _Version.of(character)
    typed, now = _entries(draft, whole=whole), current.entries
    changed = [field for field in typed if typed[field] != now.get(field)]
    if not marked:
        # With no version to go by, a stale entry shows as one that is missing or that has gone back to an old value.
        older = [version.entries for version in _versions(table, character)]
        doubted = [
            each for each in changed if _is_left_out(draft, each) or any(typed[each] == old[each] for old in older)
        ]
    elif base := next((each for each in _versions(table, character) if each.code == marked[1]), None):
        shown = base.entries
        changed = [field for field in changed if typed[field] != shown[field]]
        doubted = [field for field in changed if now[field] != shown[field]]
    else:
        doubted = changed
    if draft.ignored and (lost := [field for field in changed if _is_left_out(draft, field)]):
        raise Refusal(
            f"{quoted(draft.ignored[0])} reads as a heading, and {lost[0]} is missing. Fix or delete that line."
        )
    if doubted and (answer is None or answer.version != current.code):
        raise Clash(_question(character, doubted, typed, now), current.code)
    if answer and answer.winner == "sheet":
        changed = [field for field in changed if field not in doubted]
    return _draft_of({field: typed[field] for field in changed}, draft.ignored)


def _versions(table: Table, character: Character) -> Iterator[_Version]:
    """The present one, and then each older one."""
    version = _Version.of(character)
    yield version
    for changes in islice(past_changes.newest_first(table, character), _MOST_ENTRIES):
        newer = version
        for change in reversed(changes):
            version = version.before(change)
        if version != newer:
            yield version


def _is_left_out(draft: SheetDraft, field: str) -> bool:
    return field not in draft.numbers and field not in draft.texts


def _entries(draft: SheetDraft, *, whole: bool) -> _Entries:
    values: dict[str, int | str | None] = {}
    if whole:
        values |= {field: 0 if isinstance(field, Skill) else None for field in NUMBER_FIELDS.values()}
        values |= dict.fromkeys(TEXT_FIELDS.values(), "")
    values |= {**draft.numbers, **draft.texts}
    if not draft.name:
        values.pop(NAME, None)
    return {
        field: (value, draft.specializations.get(field, "") if isinstance(field, Skill) and value else "")
        for field, value in values.items()
    }


def _draft_of(entries: _Entries, ignored: list[str]) -> SheetDraft:
    draft = SheetDraft(ignored=ignored)
    for field, (value, specialization) in entries.items():
        if isinstance(value, str):
            draft.texts[field] = value
        else:
            draft.numbers[field] = value
        if isinstance(field, Skill):
            draft.specializations[field] = specialization
    return draft


def _question(character: Character, doubted: list[str], typed: _Entries, now: _Entries) -> str:
    def told(field: str) -> str:
        before, after = now[field][0], typed[field][0]
        if isinstance(after, str):
            return f"{'replace' if after else 'clear'} the {field}"
        if before == after:
            return f"change the specialization of {field}"
        return f"change {field} from {'auto' if before is None else before} to {'auto' if after is None else after}"

    return (
        f"{character.name}'s sheet may have changed since this text was written. "
        f"Saving all of it would {listed(map(told, doubted), 'and', most=8)}. Nothing is saved yet."
    )
