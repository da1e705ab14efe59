"""An attack that waits for its target's Reaction."""

from dataclasses import dataclass

from engine.mechanics import boards
from engine.records.board import Standoff
from engine.records.character import People
from engine.records.entry import Entry
from engine.table.table import Table


@dataclass(frozen=True)
class StandoffView:
    entry: Entry
    open: bool
    state: Standoff
    people: People


def standoff_view(table: Table, number: int) -> StandoffView:
    board, entry = boards.stored_board(table, number)
    assert isinstance(board.state, Standoff)
    return StandoffView(entry, board.open, board.state, table.people((board.state.attacker, board.state.target)))
