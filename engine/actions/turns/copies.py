"""NPCs that are made for one fight, from a pattern or from the bestiary."""

import itertools
import re
from collections.abc import Iterable

from engine import limits
from engine.actions.characters import admission
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.records.changes import SEEN, Change, FieldChange, MemoryChange, SheetChange, TrackChange
from engine.records.character import Character, Listing
from engine.records.entry import SHEET_EDITED, Entry
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import Track
from engine.store import roster
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.store.rows import MOST_CARDS
from engine.table.table import Table
from engine.text.gear import equipment

# A hidden copy takes its public name when it is seen, or the gaps in their numbers would count them.
_HIDDEN_NAME = re.compile(r"(?P<pattern>.+) \(hidden \d+\)")
_PATTERN_LENGTH = limits.NAME - len(" (hidden 999)")


def make(fight: ActiveFight, pattern: str, sheet: Sheet, *, alone: bool, hidden: bool) -> Character:
    """Create an NPC for this fight from a pattern's name and sheet. `alone` says that it is the only copy."""
    return make_for(fight.table, fight.board.number, pattern, sheet, alone=alone, hidden=hidden)


def make_for(table: Table, fight: int | None, pattern: str, sheet: Sheet, *, alone: bool, hidden: bool) -> Character:
    """Do as `make` does for the fight with this number, which may be over. With None, the NPC is a lasting one."""
    name = _numbered(table, pattern, "(hidden {})") if hidden else _public_name(table, pattern, alone=alone)
    return admission.admit_a_copy(table, name, sheet, fight)


def give_its_public_name(table: Table, character: Character) -> None:
    """Rename a hidden copy now that it is seen. Any other character keeps its name."""
    if found := _HIDDEN_NAME.fullmatch(character.name):
        table.ledger.set_field(character, "name", _public_name(table, found["pattern"], alone=True))


def _public_name(table: Table, pattern: str, *, alone: bool) -> str:
    """Pick a free name for a copy in sight.

    One that comes `alone` needs no number if the pattern's name is free. The next copy is then the second.
    """
    first = admission.clashing(table, pattern, npc=True)
    if alone and first is None:
        return pattern
    is_in_play = first is not None and first.copied_for in [each.board.number for each in fights.running(table)]
    return _numbered(table, pattern, "{}", start=2 if is_in_play else 1)


def _numbered(table: Table, pattern: str, suffix: str, start: int = 1) -> str:
    """Return the first free name made of the pattern and a numbered suffix."""
    names = (f"{pattern[:_PATTERN_LENGTH]} {suffix.format(number)}" for number in itertools.count(start))
    return next(each for each in names if not admission.clashing(table, each, npc=True))


def left_over(table: Table, fight: int) -> list[Listing]:
    """List the copies that were made for that fight, except any that are fighting now."""
    return [each for each in _idle(table, roster.listings(table.rows)) if each.copied_for == fight]


def left_in_this_channel(table: Table) -> list[Character]:
    """List the idle copies from this channel's earlier fights."""
    idle = [(each, table.rows.get(ENTRIES, each.copied_for)) for each in _idle(table, roster.listings(table.rows))]
    here = (each.number for each, fight in idle if fight and fight.channel_id == table.actor.channel_id)
    return list(table.people(here).values())


def worth_suggesting(table: Table, listings: list[Listing]) -> list[Listing]:
    """Drop the idle copies from a list of characters."""
    idle = set(_idle(table, listings))
    return [each for each in listings if each not in idle]


def _idle(table: Table, listings: list[Listing]) -> list[Listing]:
    """Pick out the copies that are in no running fight, as far as the actor knows."""
    made = [each for each in listings if each.copied_for and each.npc]
    fighting = {number for fight in fights.running(table) for number in fight.known} if made else set()
    return [each for each in made if each.number not in fighting]


def keep_the_edited(table: Table, copies: Iterable[Character]) -> list[Character]:
    """Make a lasting NPC of each copy that was edited, given gear or cast in a scene. Returns the others."""
    cast = {number for each in table.rows.open_boards("scene") for number in each.state.characters}
    others = []
    for copy in copies:
        if copy.number in cast or any(_is_an_edit_of(each, copy) for each in _history_of(table, copy)):
            table.ledger.set_field(copy, "copied_for", None)
        else:
            others.append(copy)
    return others


def discard(table: Table, copies: Iterable[Character]) -> None:
    """Delete these copies, except those that `keep_the_edited` keeps."""
    for copy in keep_the_edited(table, copies):
        table.ledger.set_field(copy, "deleted", True)


def _history_of(table: Table, copy: Character) -> list[Entry]:
    """List the recent entries about a copy that are plain changes and have not been undone."""
    entries = history.page(table.rows, None, copy.number, table.campaign.last_entry + 1, MOST_CARDS, older=True)
    return [each for each in entries if each.kind == "change" and not each.undone_by]


def _is_an_edit_of(entry: Entry, copy: Character) -> bool:
    """Whether the entry gave it something that would be lost with it: words, a picture, figures or gear."""

    def adds_something(change: Change) -> bool:
        match change:
            case FieldChange(field="name" | "notes" | "portrait"):
                return change.cause != SEEN
            case SheetChange():
                had, has = equipment.counts(change.before), equipment.counts(change.after)
                return entry.title == SHEET_EDITED or bool(has - had)
            case TrackChange(track=Track.SCRIP):
                return change.after > change.before
        return isinstance(change, MemoryChange)

    return any(adds_something(each) for each in entry.changes if each.character == copy.number)
