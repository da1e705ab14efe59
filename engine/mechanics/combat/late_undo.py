"""Undoing something in a fight moves the Count back only if no later action stands."""

from collections.abc import Sequence

from engine.mechanics.combat.fights import ActiveFight
from engine.records.board import Fight
from engine.records.changes import OF_THE_COUNT, BoardChange
from engine.records.entry import Entry
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.table import Table
from engine.table.take_back import take_back


def later_action_stands(table: Table, going: Sequence[Entry]) -> bool:
    """If none does, this first takes back the time that later, undone actions were left holding."""
    changes = (each for entry in going for each in entry.standing)
    boards = (table.rows.get(BOARDS, each.board) for each in changes if isinstance(each, BoardChange))
    board = next((each for each in boards if each and isinstance(each.state, Fight)), None)
    if board is None:
        return False
    later = _actions_after(table, ActiveFight(table, board), going[-1].number)
    if any(not each.undone_by for each in later):
        return True
    for each in later:
        take_back(table.ledger, [change for change in each.standing if change.cause in OF_THE_COUNT])
    return False


def _actions_after(table: Table, fight: ActiveFight, number: int) -> list[Entry]:
    """Newest first, as far as the first that stands. Each action's changes name the one before it."""
    found, latest = list[Entry](), fight.state.last_action
    while latest > number and (entry := table.rows.get(ENTRIES, latest)):
        found.append(entry)
        if not entry.undone_by:
            break
        states = (each.before for each in entry.changes if isinstance(each, BoardChange))
        latest = min((each.last_action for each in states if isinstance(each, Fight)), default=0)
        if latest >= entry.number:
            break
    return found
