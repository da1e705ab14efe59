"""Move an extended check on when a character leaves or dies."""

from collections.abc import Collection

from engine.actions.group_rolls import digests, tallies
from engine.actions.group_rolls.tallies import ExtendedTally, Turned
from engine.actions.turns.deaths import is_a_death_or_its_undoing, is_gone
from engine.records.board import Extended
from engine.records.changes import FieldChange
from engine.store import board_lists
from engine.store.mapping import BOARDS
from engine.table.table import Table


def stop_waiting(table: Table) -> None:
    """Upkeep: move on each extended check that waited only on a character who has now died or left."""
    changes = table.ledger.changes
    deletions = (each for each in changes if isinstance(each, FieldChange) and each.field == "deleted")
    deaths = (each for each in changes if is_a_death_or_its_undoing(table, each))
    gone = {
        each.character for each in (*deletions, *deaths) if each.character and is_gone(table.person(each.character))
    }
    announce_new_intervals(table, board_lists.open_naming(table.rows, gone), gone)


def announce_new_intervals(table: Table, numbers: list[int], left: Collection[int]) -> None:
    """Announce the next interval of each of these extended checks that waited only on those who left.

    Editing its card would notify nobody.
    """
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
