"""The last named Talent that a character cast successfully, until camp."""

from collections.abc import Iterable

from engine.records.changes import Change, FieldChange
from engine.records.character import Character
from engine.records.entry import CAMP
from engine.records.roll import Roll
from engine.store import history
from engine.table.table import Table
from engine.text.tidy import key

ENTRIES_SEARCHED = 200


def is_resonant(character: Character, talent: str) -> bool:
    return bool(talent) and key(talent) == key(character.resonance or "")


def left_by(roll: Roll) -> str | None:
    return roll.cast.talent if roll.cast and roll.cast.talent and roll.success else None


def apart_from(changes: Iterable[Change]) -> list[Change]:
    """A cast's Resonance is not taken back, but worked out again by `follow`."""
    return [each for each in changes if not (isinstance(each, FieldChange) and each.field == "resonance")]


def follow(table: Table, character: Character | None) -> None:
    """After a cast was revised or undone, in whatever order."""
    if character:
        table.ledger.set_field(character, "resonance", _from_the_log(table, character))


def _from_the_log(table: Table, character: Character) -> str | None:
    earliest = character.resonance
    for entry in history.page(
        table.rows, None, character.number, table.ledger.entry_number, ENTRIES_SEARCHED, older=True
    ):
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
