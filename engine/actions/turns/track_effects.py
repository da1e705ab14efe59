"""Move a track, with everything the rules say follows."""

from engine.actions.turns import fights, sustaining
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import Track, maximum
from engine.table.table import Table


def add(table: Table, who: Character | None, track: Track, amount: int) -> None:
    """Move a track, and apply what follows. With no character, only Tension is moved.

    A track that breaks at its cap goes back to 0 and leaves a Memory owed. Strain over the cap becomes damage.
    """
    ledger = table.ledger
    if track is Track.TENSION:
        if amount < 0 or not fights.raise_no_tension([who] if who else []):
            ledger.shift(None, track, amount)
    elif who is None:
        return
    elif track is Track.VITALITY and amount < 0:
        hurt(table, who, -amount)
    elif track.rules.breaks and who.value(track) + amount >= maximum(track, who.sheet):
        ledger.move(who, track, 0, generation=ledger.entry_number, broke=True)
        ledger.shift(who, Track.OWED, 1)
    else:
        excess = amount - ledger.shift(who, track, amount)
        if track is Track.STRAIN and excess > 0 and not who.sheet.horde:
            add(table, who, Track.VITALITY, -excess)


def hurt(table: Table, who: Character, damage: int) -> None:
    """Take Vitality from a character, unless they are invulnerable, and note it for the rules that wait on that."""
    if not who.has(Special.INVULNERABLE):
        table.hurt.setdefault(who.number, who.vitality)
        table.ledger.shift(who, Track.VITALITY, -damage)
        fights.on_damage(table, who)
        sustaining.disturb(table, who)


def add_in_full(table: Table, who: Character, track: Track, amount: int) -> None:
    """Move a track that is earned and spent, or refuse if the whole amount does not fit."""
    has, most = who.value(track), maximum(track, who.sheet)
    if has + amount < 0:
        raise Refusal(f"{who.name} has {has} {track.label}, which is {-amount - has} short of {-amount}.")
    if has + amount > max(has, most) and not track.is_gauge:
        raise Refusal(f"{who.name} can hold {most} {track.label}, so that is too much.")
    table.ledger.shift(who, track, amount)
