"""Success at a cost: the GM's offer, and its answer."""

from dataclasses import replace

from engine.actions.rolls import roll_state
from engine.actions.rolls.revising import Revised, revise
from engine.actions.turns import track_effects, turn_starts
from engine.errors import Refusal
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.revisions import RevisionKind
from engine.rules.consequences import Price
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.table.permissions import GM, OWNER, action, query
from engine.table.table import Table


@query(GM, "offer success at a cost")
def offerable(table: Table, number: int, revision: int | None = None) -> tuple[Entry, Character | None]:
    """Return an open near miss and its character, or refuse if no cost can be offered for that roll."""
    entry = roll_state.stored_roll(table, number)
    who = access.numbered(table, entry.character) if entry.character else None
    roll_state.require_open(table, entry, who, revision)
    if not roll_state.may_offer(entry.roll):
        raise Refusal("Success at a cost is for a near miss, and that roll is not one.")
    return entry, who


@action(GM, "offer success at a cost")
def offer(table: Table, number: int, price: Price, revision: int | None = None) -> Revised:
    """Offer to turn a near miss into a success, at a price."""
    entry, who = offerable(table, number, revision)
    return revise(table, entry, who, RevisionKind.OFFER, replace(entry.roll, offer=price))


@action(OWNER)
def answer(table: Table, number: int, revision: int | None = None, *, accept: bool) -> Revised:
    """Accept or decline the cost that a GM has offered for a roll."""
    entry, who = roll_state.own_roll(table, number)
    roll_state.require_open(table, entry, who, revision)
    if entry.roll.offer is None:
        raise Refusal("No cost is on offer for that roll.")
    if not accept:
        return revise(table, entry, who, RevisionKind.DECLINE, replace(entry.roll, offer=None))
    if entry.roll.offer is Price.STRAIN:
        turn_starts.rewind(table, entry)
        with table.ledger.because(COST):
            track_effects.add(table, who, Track.STRAIN, 1)
    return revise(table, entry, who, RevisionKind.ACCEPT, replace(entry.roll, accepted=True))
