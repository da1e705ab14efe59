"""Cards in the open that still wait for an answer. Fights, and cards with anything to reveal, are not among them."""

from engine.actions.group_rolls import tallies
from engine.actions.rolls import roll_state
from engine.records.board import Board, Contest, Extended, PendingAttack, Request, hide_of
from engine.records.entry import Entry
from engine.store import board_lists, roster
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table.table import Table


def waiting(table: Table) -> list[Entry]:
    """List the cards and rolls that the table here may see and that still wait for an answer, oldest first."""
    cards = [each.number for each in board_lists.unsettled(table.rows) if _board_waits(table, each)]
    rolls = [each.open_roll for each in roster.with_open_rolls(table.rows) if each.open_roll]
    history.load(table.rows, ENTRIES, [*cards, *rolls])
    found = list(filter(None, (table.rows.get(ENTRIES, number) for number in [*cards, *rolls])))
    found += [beside for each in found if each.kind == "roll" for beside in roll_state.reopened_beside(table, each)]
    found.sort(key=lambda each: each.number)
    return [each for each in found if table.everyone.sees(each) and (each.kind != "roll" or _roll_waits(table, each))]


def _board_waits(table: Table, board: Board) -> bool:
    if isinstance(board.state, Contest | Extended | Request):
        return not hide_of(board.state) and tallies.waiting_on(table, board) is not None
    return isinstance(board.state, PendingAttack)


def _roll_waits(table: Table, entry: Entry) -> bool:
    view = roll_state.view(table, entry)
    return view.answer or bool(view.benefits)
