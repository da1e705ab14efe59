"""An entry's card as it should look now, and where it was posted."""

from dataclasses import dataclass

from engine.mechanics.combat import standoffs, turns
from engine.mechanics.combat.fights import ActiveFight
from engine.mechanics.combat.standoffs import StandoffView
from engine.mechanics.combat.turns import FightView
from engine.mechanics.group_rolls import tallies
from engine.mechanics.group_rolls.tallies import Tally
from engine.mechanics.rolls import roll_state
from engine.mechanics.rolls.roll_state import RollView
from engine.records.board import Fight, Standoff
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.permissions import ANYONE, query
from engine.table.table import Report, Table

View = RollView | Tally | Report | FightView | StandoffView


@dataclass(frozen=True)
class Posted:
    channel_id: int
    message_id: int
    view: View
    live: bool  # people still need its buttons


@query(ANYONE)
def posted(table: Table, number: int) -> Posted | None:
    entry = table.rows.get(ENTRIES, number)
    if entry is None or entry.channel_id is None or entry.message_id is None:
        return None
    if entry.kind == "roll":
        roll = roll_state.view(table, entry)
        return Posted(entry.channel_id, entry.message_id, roll, live=roll.answer or bool(roll.benefits) or roll.burn)
    board = table.rows.get(BOARDS, number)
    if board and isinstance(board.state, Fight):
        return Posted(entry.channel_id, entry.message_id, turns.view(ActiveFight(table, board)), live=False)
    if board and isinstance(board.state, Standoff):
        return Posted(entry.channel_id, entry.message_id, standoffs.standoff_view(table, number), live=board.open)
    if board:
        tally = tallies.tally(table, number)
        return Posted(entry.channel_id, entry.message_id, tally, live=tally.open and bool(tally.waiting))
    return Posted(entry.channel_id, entry.message_id, table.report(entry), live=False) if entry.undone_by else None
