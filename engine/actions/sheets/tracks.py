"""Change a track by hand."""

from engine import limits
from engine.errors import Refusal
from engine.mechanics.combat import turns
from engine.mechanics.sheets import track_effects
from engine.rules.sheets.tracks import Track, maximum
from engine.table import access
from engine.table.access import Named
from engine.table.table import Report, Table, sheet_audience
from engine.text.numbers import parse_adjustment
from engine.text.tidy import free_text


def adjust(table: Table, track: Track, change: str, named: Named = None, reason: str | None = None) -> Report:
    character, (amount, absolute) = access.require_editable(table, named), parse_adjustment(change)
    note, label, top = free_text(reason, "A reason", limits.NOTE), track.capitalize(), maximum(track, character.sheet)
    bottom = character.sheet.dead_at if track is Track.VITALITY else 0
    if absolute and not bottom <= amount <= top:
        raise Refusal(f"{character.name}'s {label} runs from {bottom} to {top}. To change the {top}, edit the sheet.")
    if absolute and not (track is Track.EROSION and amount == top):
        table.ledger.reset(character, track, amount)
    else:
        track_effects.add(table, character, track, amount - character.value(track) if absolute else amount)
    if not table.ledger.changes:
        raise Refusal(f"{character.name} stays at {label} {character.value(track)}/{top}, so nothing changed.")
    turns.advance_fights(table)
    return table.report(table.log(label, character, note=note, audience=sheet_audience(character)))
