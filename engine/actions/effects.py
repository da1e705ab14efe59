"""Move a track, with everything the rules say follows."""

from engine.actions import fights
from engine.actions.table import Table
from engine.records.character import Character
from engine.rules.tracks import Track


def add(table: Table, who: Character | None, track: Track, amount: int) -> None:
    """Without a character, only Tension is recorded."""
    ledger = table.ledger
    if track is Track.TENSION:
        ledger.shift(None, track, amount)
    elif who is None:
        return
    elif track is Track.EROSION and who.erosion + amount >= who.sheet.erosion_cap:
        ledger.move(who, track, 0, generation=ledger.entry_number, broke=True)
        ledger.shift(who, Track.OWED, 1)
    else:
        excess = amount - ledger.shift(who, track, amount)
        if track is Track.STRAIN and excess > 0:
            add(table, who, Track.VITALITY, -excess)
        elif track is Track.VITALITY and amount < 0:
            fights.jolt(table, who)
