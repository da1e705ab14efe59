"""Look at a secret roll, or show it to the table."""

from dataclasses import replace

from engine.actions.group_rolls import contest_view, hidden_rolls
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.group_rolls.hidden_rolls import BoardRevealed
from engine.actions.group_rolls.tallies import Tally
from engine.actions.rolls import roll_state
from engine.actions.rolls.revising import Applied, Revised, applied, revise
from engine.errors import Refusal
from engine.records.entry import Entry
from engine.records.revisions import RevisionKind
from engine.rules.plain_dice import PlainRoll
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table import access
from engine.table.permissions import GM, OWNER, action, query
from engine.table.table import Report, Table, only_a_gm


def _readable_roll(table: Table, number: int) -> Entry:
    """Return a check or a plain roll, or refuse if it is secret from the actor."""
    entry = table.rows.get(ENTRIES, number)
    if entry is None or not isinstance(entry.detail, PlainRoll):
        entry = roll_state.stored_roll(table, number)
    owner_id = table.actor.user_id if roll_state.visible(table, entry) else None
    access.require_owner(table, owner_id, "That roll is secret. Only its roller and the GMs can see or reveal it.")
    return entry


def _view(table: Table, entry: Entry) -> Report:
    """Return the view of a check, or the report of a plain roll."""
    return roll_state.view(table, entry) if entry.kind == "roll" else table.report(entry)


@query(OWNER)
def view(table: Table, number: int) -> Report:
    """Show a secret roll to its roller or a GM."""
    return _view(table, _readable_roll(table, number))


@query(GM, "see the tally of a hidden roll")
def tally(table: Table, number: int) -> Tally | ContestView:
    """Show a GM where a hidden request or contest stands."""
    return contest_view.card_of(table, number)


@action(OWNER)
def reveal(table: Table, number: int) -> Report | BoardRevealed:
    """Make a secret roll public, and apply what it had withheld.

    A hidden request or a secret contest is revealed whole, by its own number or that of any of its rolls.
    """
    if board := hidden_rolls.board_behind(table, number):
        access.require_owner(table, None, only_a_gm("reveal a hidden roll", table.campaign))
        return hidden_rolls.reveal(table, board)
    entry = _readable_roll(table, number)
    if entry.audience == "all":
        raise Refusal(f"#{number} has already been revealed.")
    if number < 0:
        raise Refusal("A hidden fighter's initiative stays secret. Reveal the fighter itself, on /gm screen.")
    for each in (entry, *history.revisions_of(table.rows, number)):
        each.audience = "all"
    table.log("Reveal", table.person(entry.character), kind="notice", parent=number)
    if entry.awaits_apply and not entry.undone_by:
        _apply(table, entry)
    return _view(table, entry)


@action(GM, "apply a secret roll")
def apply(table: Table, number: int) -> Applied:
    """Apply the consequences that a secret roll has withheld, and keep the roll itself secret."""
    entry = roll_state.stored_roll(table, number)
    if entry.undone_by or not entry.awaits_apply:
        raise Refusal(f"#{number} has nothing waiting to be applied.")
    return applied(table, _apply(table, entry).report.entry)


def _apply(table: Table, entry: Entry) -> Revised:
    """Revise a secret roll so that it withholds nothing, which applies its consequences."""
    return revise(table, entry, table.person(entry.character), RevisionKind.APPLY, replace(entry.roll, withheld=None))
