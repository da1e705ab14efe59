"""Resonance: the last named Talent that a character channeled successfully, which lasts until camp."""

from collections.abc import Iterable, Iterator

from engine import limits
from engine.records.changes import Change, FieldChange
from engine.records.character import Character
from engine.records.entry import CAMP, Entry
from engine.records.roll import Roll
from engine.store.log import history
from engine.table.table import Table
from engine.text.tidy import key

ENTRIES_SEARCHED = 200


def is_resonant(character: Character, talent: str) -> bool:
    """Whether this Talent is the character's Resonance."""
    return bool(talent) and key(talent) == key(character.resonance or "")


def left_by(roll: Roll) -> str | None:
    """Return the Talent that this roll makes resonant, if it is a successful channeling of a named one."""
    return roll.channeling.talent if roll.channeling and roll.channeling.talent and roll.success else None


def apart_from(changes: Iterable[Change]) -> list[Change]:
    """Drop the changes to Resonance, which is never taken back but worked out again by `follow`."""
    return [each for each in changes if not (isinstance(each, FieldChange) and each.field == "resonance")]


def follow(table: Table, character: Character | None) -> None:
    """Work a character's Resonance out again from the log, after a channeling was revised or undone."""
    if character:
        table.ledger.set_field(character, "resonance", _from_the_log(table, character))


def _latest_about(table: Table, character: Character) -> Iterator[Entry]:
    """Yield a character's latest entries, newest first. Undos, and what they took back, do not use the search up."""
    start, standing = table.ledger.entry_number, 0
    for _ in range(limits.UNDO_REACH // ENTRIES_SEARCHED):
        page = history.page(table.rows, None, character.number, start, ENTRIES_SEARCHED, older=True)
        yield from page
        standing += sum(each.kind != "undo" and not each.undone_by for each in page)
        if len(page) < ENTRIES_SEARCHED or standing >= ENTRIES_SEARCHED:
            return
        start = page[-1].number


def _from_the_log(table: Table, character: Character) -> str | None:
    """Find the latest successful channeling that stands, unless a camp has come since.

    If the entries searched hold neither, return the Resonance from before them.
    """
    earliest = character.resonance
    for entry in _latest_about(table, character):
        moves = [
            each
            for each in entry.changes
            if isinstance(each, FieldChange) and (each.field, each.character) == ("resonance", character.number)
        ]
        stands = not entry.undone_by
        if stands and entry.kind == "roll" and entry.character == character.number and left_by(entry.roll):
            return left_by(entry.roll)
        if stands and entry.kind == "change" and (moves or entry.title == CAMP):
            return None
        if moves and entry.kind != "undo":
            earliest = str(moves[0].before) if moves[0].before else None
    return earliest
