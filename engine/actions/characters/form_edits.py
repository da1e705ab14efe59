"""Work out what a person changed in the edit form, whose text may be older than the sheet.

The text opens with a line that names the version of the sheet that it was written from. It is in the text, not in the
form's id, because a phone may fill a new form with an old form's text. The log gives that version back, and only the
entries that differ from it are applied. What is too long for the form, or too much to be typed, is left out and kept.
"""

import hashlib
import json
import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from itertools import islice
from typing import Literal, NamedTuple, Self

from engine import limits
from engine.actions.characters import past_changes
from engine.errors import Refusal, listed, quoted
from engine.records.changes import Change, FieldChange, MemoryChange, SheetChange, TrackChange
from engine.records.character import Character
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.tracks import Track
from engine.table.table import Table
from engine.text.sheet_draft import SheetDraft, sheet_text
from engine.text.sheet_syntax.fields import (
    ARMOR,
    BESTIARY,
    CALLING,
    METTLE_BOUGHT,
    NAME,
    NOTES,
    ORIGIN,
    TALENTS,
    TRACKS,
    TRAGEDY,
    WEAPON,
    WEAPONS,
)
from engine.text.sheet_syntax.holdings import Held, lists_of
from engine.text.sheets import parse_sheet
from engine.text.tidy import one_line

_VERSION_LINE = re.compile(r"^# Version ([0-9a-f]{6})(?: \(keep this line\))?", re.MULTILINE)
_NOT_SHOWN = "# Too long to show, and kept:"
_NOT_SHOWN_LINE = re.compile(rf"^{_NOT_SHOWN}(?:,? (?:Talents|Weapons|Armor|Gear|Notes|Scrip)\b(?!:))*", re.MULTILINE)
_ROOM = 3000  # of the form's box, which leaves some to type in
_WORN = "Armor by name"  # apart from the figure
_MOST_ENTRIES = 200  # how far back in a character's log a version is looked for
_Entries = dict[str, tuple[int | str | Held | None, str]]  # from a field to its value and its specialization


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
    notes: str
    tracks: dict[Track, int]

    @classmethod
    def of(cls, character: Character) -> Self:
        memories = {pillar: character.memory(pillar).text for pillar in Pillar}
        tracks = {track: character.value(track) for track in TRACKS.values()}
        return cls(character.number, character.name, character.sheet, memories, character.notes, tracks)

    def text(self, leave_out: list[str]) -> str:
        """Write this version as the form's text, without the lists in `leave_out`."""
        notes = one_line(self.notes)
        tracks = {track: value for track, value in self.tracks.items() if track.label not in leave_out}
        return sheet_text(self.name, self.sheet, self.memories, notes=notes, tracks=tracks, leave_out=leave_out)

    @property
    def _past_the_limits(self) -> list[str]:
        """The labels of what gifts have taken past the limits, so that it could not be typed back in."""
        has_too_many = len(self.sheet.items) > limits.ITEMS
        gear = {label: held for label, held in lists_of(self.sheet).items() if held and label != TALENTS}
        labels = [label for label, held in gear.items() if has_too_many or max(held.values()) > limits.ITEM_COUNT]
        return [*labels, Track.SCRIP.label] if self.tracks[Track.SCRIP] > limits.SCRIP else labels

    @property
    def not_shown(self) -> list[str]:
        """The labels to leave out of the form: those past the limits, then the longest until the rest fits."""
        sizes = {label: len("".join(held)) for label, held in lists_of(self.sheet).items()} | {NOTES: len(self.notes)}
        hidden = self._past_the_limits
        for label in sorted((each for each in sizes if each not in hidden), key=sizes.__getitem__, reverse=True):
            if not sizes[label] or len(self.text(hidden)) <= _ROOM:
                break
            hidden.append(label)
        return hidden

    @property
    def entries(self) -> _Entries:
        """Each field of the form, with its value and its specialization."""
        sheet = self.sheet
        texts = {NAME: self.name, WEAPON: sheet.weapon, NOTES: one_line(self.notes)}
        texts |= {ORIGIN: sheet.origin, TRAGEDY: sheet.tragedy, CALLING: sheet.calling, BESTIARY: sheet.foe}
        texts |= {str(pillar): text for pillar, text in self.memories.items()}
        numbers: dict[str, int | None] = {each: sheet.attribute(each) for each in Attribute}
        numbers |= {each: sheet.skill(each) for each in Skill}
        numbers |= {each: sheet.overrides.get(each) for each in Figure}
        numbers |= {label: self.tracks[track] for label, track in TRACKS.items()} | {METTLE_BOUGHT: sheet.extra_mettle}
        return _entries(SheetDraft(numbers, texts, dict(sheet.specializations), lists=lists_of(sheet)))

    @property
    def code(self) -> str:
        """The short hash that names this version in the form's first line."""
        # It hashes the entries and not the text, since an undo may leave the same skills in another order.
        entries = self.entries
        if Figure.SPEED not in self.sheet.overrides:  # A form that 0.2.0 opened names a hash with no Speed in it.
            del entries[Figure.SPEED]
        if not self.sheet.foe:  # Nor does it have a Bestiary line.
            del entries[BESTIARY]
        return hashlib.sha256(json.dumps([self.number, entries], sort_keys=True).encode()).hexdigest()[:6]

    def before(self, change: Change) -> Self:
        """Return this version as it was before a change."""
        match change:
            case SheetChange():
                return replace(self, sheet=change.before)
            case MemoryChange():
                return replace(self, memories=self.memories | {change.pillar: change.before.text})
            case FieldChange(field="name"):
                return replace(self, name=str(change.before))
            case FieldChange(field="notes"):
                return replace(self, notes=str(change.before))
            case TrackChange() if change.track in self.tracks:
                return replace(self, tracks=self.tracks | {change.track: change.before})
        return self


def form_text(character: Character) -> str:
    """Write the text that a character's edit form starts with."""
    version = _Version.of(character)
    hidden = version.not_shown
    notice = f"{_NOT_SHOWN} {', '.join(hidden)}\n" if hidden else ""
    return f"# Version {version.code} (keep this line)\n{notice}{version.text(hidden)}"


def changes_in(table: Table, character: Character, text: str, answer: Answer | None = None) -> SheetDraft:
    """Return what was changed in a submitted form, as a draft to lay over the sheet as it is now.

    Only a whole sheet clears what it leaves out. Raises `Clash` if a change may overwrite a newer one, until `answer`
    says which wins.
    """
    marked = _VERSION_LINE.search(text)
    draft = parse_sheet(_NOT_SHOWN_LINE.sub("", _VERSION_LINE.sub("", text)), table.actor.answers)
    whole = not draft.missing_attributes
    if not marked and not whole:
        return draft
    current = _Version.of(character)
    base = next((each for each in _versions(table, character) if each.code == marked[1]), None) if marked else None
    given, now = _entries(draft), current.entries
    typed = _blank_entries() | given if whole else dict(given)
    for label in (base or current).not_shown:
        if _field_for(label) in given:
            raise Refusal(
                f"The form is too small to show {character.name}'s {label}, and this would replace all of it. "
                "Delete that entry here. Use the buttons on /sheet, or the sheet option of /character edit."
            )
        typed.pop(_field_for(label), None)
    changed = [field for field in typed if typed[field] != now.get(field)]
    if not marked:
        # With no version to go by, a stale entry shows as one that is missing or that has gone back to an old value.
        older = [version.entries for version in _versions(table, character)]
        doubted = [each for each in changed if each not in given or any(typed[each] == old[each] for old in older)]
    elif base:
        shown = base.entries
        changed = [field for field in changed if typed[field] != shown[field]]
        doubted = [field for field in changed if now[field] != shown[field]]
    else:
        doubted = changed
    if draft.ignored and (lost := [field for field in changed if field not in given]):
        raise Refusal(
            f"{quoted(draft.ignored[0])} reads as a heading, and {lost[0]} is missing. Fix or delete that line."
        )
    if doubted and (answer is None or answer.version != current.code):
        raise Clash(_question(character, doubted, typed, now), current.code)
    if answer and answer.winner == "sheet":
        changed = [field for field in changed if field not in doubted]
    # The weapon in hand is settled above, and a changed list must not settle it again.
    kept = {WEAPON: now[WEAPON]} if WEAPONS in changed else {}
    changes = _draft_of(kept | {field: typed[field] for field in changed}, draft)
    changes.in_quotes = draft.in_quotes if WEAPON in changed else {WEAPON}
    return changes


def _versions(table: Table, character: Character) -> Iterator[_Version]:
    """Yield the character's present version, and then each older one that the log gives."""
    version = _Version.of(character)
    yield version
    for changes in islice(past_changes.newest_first(table, character), _MOST_ENTRIES):
        newer = version
        for change in reversed(changes):
            version = version.before(change)
        if version != newer:
            yield version


def _field_for(label: str) -> str:
    """Return the field that holds a list. Worn armour has its own, since Armor is also a figure."""
    return _WORN if label == ARMOR else label


def _blank_entries() -> _Entries:
    """Return the fields of an empty sheet."""
    return _Version.of(Character.fresh(0, "", Sheet(), None)).entries


def _entries(draft: SheetDraft) -> _Entries:
    """Flatten a draft into fields that can be compared one by one."""
    values: dict[str, int | str | Held | None] = {**draft.numbers, **draft.texts}
    values |= {_field_for(label): held for label, held in draft.lists.items()}
    if WEAPONS in draft.lists:
        values.setdefault(WEAPON, next(iter(draft.lists[WEAPONS]), ""))
    if not draft.name:
        values.pop(NAME, None)
    return {
        field: (value, draft.specializations.get(field, "") if isinstance(field, Skill) and value else "")
        for field, value in values.items()
    }


def _draft_of(entries: _Entries, read: SheetDraft) -> SheetDraft:
    """Return the draft that was read, with only these entries."""
    draft = replace(read, numbers={}, texts={}, specializations={}, lists={})
    for field, (value, specialization) in entries.items():
        if isinstance(value, dict):
            draft.lists[ARMOR if field == _WORN else field] = value
        elif isinstance(value, str):
            draft.texts[field] = value
        else:
            draft.numbers[field] = value
        if isinstance(field, Skill):
            draft.specializations[field] = specialization
    return draft


def _question(character: Character, doubted: list[str], typed: _Entries, now: _Entries) -> str:
    """Word the question that says what the doubted entries would overwrite."""

    def described(field: str) -> str:
        before, after = now[field][0], typed[field][0]
        if isinstance(after, str | dict):
            return f"{'replace' if after else 'clear'} the {field}"
        if before == after:
            return f"change the specialization of {field}"
        return f"change {field} from {'auto' if before is None else before} to {'auto' if after is None else after}"

    return (
        f"{character.name}'s sheet may have changed since this text was written. "
        f"Saving all of it would {listed(map(described, doubted), 'and', most=8)}. Nothing is saved yet."
    )
