"""When a character leaves or falls, nothing may go on waiting for them."""

from collections.abc import Collection

from engine.mechanics import boards
from engine.mechanics.combat import standoffs
from engine.mechanics.group_rolls import digests, tallies
from engine.mechanics.group_rolls.tallies import ExtendedTally, Turned
from engine.records.board import Extended
from engine.records.changes import BoardChange, Change, FieldChange, TrackChange
from engine.records.character import Character
from engine.rules.sheets.tracks import Health, Track
from engine.store import history
from engine.store.mapping import BOARDS
from engine.table.table import Table


def stop_waiting(table: Table) -> None:
    """Upkeep that `Table.log` runs."""
    changes = table.ledger.changes
    if any(_may_strand_an_attack(table, change) for change in changes):
        call_off_attacks(table)
    for change in changes:
        if isinstance(change, FieldChange) and change.field == "deleted" and change.after and change.character:
            announce_new_intervals(table, history.boards_naming(table.rows, change.character), [change.character])


def _may_strand_an_attack(table: Table, change: Change) -> bool:
    match change:
        case FieldChange(field="deleted", after=True) | BoardChange(after=True):
            return True
        case TrackChange(track=Track.VITALITY):
            who = table.person(change.character)
            return who is None or who.vitality <= 0
    return False


def _is_gone(character: Character | None) -> bool:
    return character is None or character.deleted or character.health is Health.DEAD


def call_off_attacks(table: Table, leaving: Collection[int] = ()) -> None:
    for number, attack in standoffs.waiting(table):
        has_left = any(each in leaving or _is_gone(table.person(each)) for each in attack.characters)
        must_stand = [attack.target] if attack.by_the_downed else attack.characters
        if has_left or any(each.health is Health.DOWNED for each in table.people(must_stand).values()):
            boards.close_board(table, number)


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
