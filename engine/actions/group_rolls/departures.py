"""When a character leaves or falls, nothing may go on waiting for them."""

from collections.abc import Collection

from engine.actions.group_rolls import digests, tallies
from engine.actions.group_rolls.tallies import ExtendedTally, Turned
from engine.actions.turns.deaths import _is_gone, is_a_death_or_its_undoing
from engine.actions.turns.pending_attacks import _may_strand_an_attack, call_off_attacks
from engine.records.board import Extended
from engine.records.changes import FieldChange
from engine.store import history
from engine.store.mapping import BOARDS
from engine.table.table import Table


def stop_waiting(table: Table) -> None:
    """Upkeep that `Table.log` runs."""
    changes = table.ledger.changes
    if any(_may_strand_an_attack(table, change) for change in changes):
        call_off_attacks(table)
    deletions = (each for each in changes if isinstance(each, FieldChange) and each.field == "deleted")
    deaths = (each for each in changes if is_a_death_or_its_undoing(table, each))
    gone = {
        each.character for each in (*deletions, *deaths) if each.character and _is_gone(table.person(each.character))
    }
    announce_new_intervals(table, history.boards_naming(table.rows, gone), gone)


def announce_new_intervals(table: Table, numbers: list[int], left: Collection[int]) -> None:
    """An extended check that waited only on those who left has moved on, and an edit would notify nobody."""
    for number in numbers:
        board = table.rows.get(BOARDS, number)
        if board and isinstance(board.state, Extended) and not board.settled:
            now = tallies.tally(table, number)
            assert isinstance(now, ExtendedTally)
            last = digests.current(table, board)
            is_untouched = last.rolled and last.interval < now.interval
            waited_on_them = set(left).difference(last.rolled)
            if is_untouched and waited_on_them and board.state.intervals_ended < now.interval - 1:
                table.news.append(Turned(now))
