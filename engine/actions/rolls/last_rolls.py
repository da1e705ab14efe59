"""A character's last few different rolls, as they would be typed again."""

from collections.abc import Callable

from engine.actions.rolls.declaring import RollInput
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Effort, Side
from engine.records.roll import Roll
from engine.store.log import recent
from engine.table.table import Table

LAST_ROLLS = 5
ROLLS_SEARCHED = 100


def entries(table: Table, character: Character) -> list[Entry]:
    """List the recent checks that the actor may know all of, newest first."""
    return [
        entry
        for entry in recent.rolls_of(table.rows, character.number, table.viewer, ROLLS_SEARCHED)
        if isinstance(entry.roll.purpose, Side | Effort | None) and not entry.roll.hidden and table.viewer.sees(entry)
    ]


def different(among: list[Entry], mods_of: Callable[[Roll], str]) -> dict[int, RollInput]:
    """Return the first few of these rolls that differ, by entry number. `mods_of` writes the modifiers to keep."""
    found: dict[tuple[str, str | None, str | None], tuple[int, RollInput]] = {}
    for entry in among:
        typed = _as_typed(entry, mods_of(entry.roll))
        found.setdefault((typed.check, typed.tn, typed.mods), (entry.number, typed))
        if len(found) == LAST_ROLLS:
            break
    return dict(found.values())


def _as_typed(entry: Entry, mods: str) -> RollInput:
    """Return the input that would make a logged roll again, with these modifiers."""
    return RollInput(
        check=entry.roll.check.name,
        tn=str(entry.roll.declaration.tn),
        mods=mods,
        note=entry.note,
        character=entry.character,
        secret=entry.audience != "all",
    )
