"""An entry's card as it should look now, and where it was posted."""

from dataclasses import dataclass

from engine.actions import roll_state, tallies
from engine.actions.roll_state import RollView
from engine.actions.table import Report, Table
from engine.actions.tallies import Tally
from engine.store.mapping import BOARDS, ENTRIES

View = RollView | Tally | Report


@dataclass(frozen=True)
class Posted:
    channel_id: int
    message_id: int
    view: View
    live: bool  # people still need its buttons


def posted(table: Table, number: int) -> Posted | None:
    entry = table.rows.get(ENTRIES, number)
    if entry is None or entry.channel_id is None or entry.message_id is None:
        return None
    if entry.kind == "roll":
        roll = roll_state.view(table, entry)
        return Posted(entry.channel_id, entry.message_id, roll, live=roll.answer or bool(roll.benefits) or roll.burn)
    if entry.board == entry.number and table.rows.get(BOARDS, number):
        tally = tallies.tally(table, number)
        return Posted(entry.channel_id, entry.message_id, tally, live=tally.open and bool(tally.waiting))
    return Posted(entry.channel_id, entry.message_id, table.report(entry), live=False) if entry.undone_by else None
