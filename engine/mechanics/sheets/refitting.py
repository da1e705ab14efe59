"""Give a character a changed sheet."""

from engine.records.changes import SheetChange
from engine.records.character import Character
from engine.rules.sheets import tracks
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import SHEET_TRACKS
from engine.table.table import Table


def refit(table: Table, character: Character, sheet: Sheet) -> None:
    """Tracks keep their values within the new bounds; full Mettle or Vitality stays full."""
    old = character.sheet
    for track in SHEET_TRACKS:
        value, maximum = character.value(track), tracks.maximum(track, sheet)
        if track.rules.starts_full and value == tracks.maximum(track, old):
            value = maximum
        table.ledger.move(character, track, tracks.within_bounds(track, value, sheet), maximum=maximum)
    # Last, so that an undo restores the old bounds before the old values.
    table.ledger.apply(SheetChange(character=character.number, before=old, after=sheet))
