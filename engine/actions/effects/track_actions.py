"""Change a track by hand."""

from engine import limits
from engine.actions.turns import fights, track_effects
from engine.errors import Refusal
from engine.rules.sheets.tracks import Track, maximum, minimum
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action
from engine.table.table import Report, Table, sheet_audience
from engine.text.numbers import parse_adjustment
from engine.text.tidy import free_text


@action(OWNER)
def adjust(table: Table, track: Track, change: str, named: Named = None, reason: str | None = None) -> Report:
    """Move or set one of a character's tracks, as the typed `change` says."""
    character = access.require_editable(table, named)
    bottom, top = minimum(track, character.sheet), maximum(track, character.sheet)
    amount, absolute = parse_adjustment(change, most=max(top, limits.FIGURE), top=top)
    note = free_text(reason, "A reason", limits.NOTE)
    if absolute and not bottom <= amount <= top:
        way_out = f" To change the {top}, edit the sheet." if track.is_gauge else ""
        raise Refusal(f"{character.name}'s {track.label} runs from {bottom} to {top}.{way_out}")
    if not absolute and track.rules.is_spent:
        track_effects.add_in_full(table, character, track, amount)
    elif not absolute:
        track_effects.add(table, character, track, amount)
    elif track.rules.breaks and amount == top:
        track_effects.add(table, character, track, top - character.value(track))
    else:
        if track is Track.VITALITY and amount < character.vitality:
            fights.on_damage(table, character)
        table.ledger.reset(character, track, amount)
    if not table.ledger.changes:
        reading = f"{character.value(track)}/{top}" if track.is_gauge else character.value(track)
        raise Refusal(f"{character.name} stays at {track.label} {reading}, so nothing changed.")
    return table.report(table.log(track.label, character, note=note, audience=sheet_audience(character)))
