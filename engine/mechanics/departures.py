"""When a character leaves or falls, nothing may go on waiting for them."""

from collections import defaultdict
from collections.abc import Collection
from dataclasses import dataclass

from engine.mechanics import boards
from engine.mechanics.combat import standoffs
from engine.mechanics.group_rolls import digests, tallies
from engine.mechanics.group_rolls.tallies import ExtendedTally, Turned
from engine.records.board import Extended
from engine.records.changes import START, TURN, BoardChange, Change, FieldChange, TrackChange
from engine.records.character import Character
from engine.rules.sheets.tracks import Health, Track
from engine.store import history
from engine.store.mapping import BOARDS
from engine.table.table import Table


@dataclass(frozen=True)
class BledOut:
    """News: a fighter died as their turn started. The turn card tells it too, but the next turn deletes that."""

    character: Character


def announce_deaths(table: Table) -> None:
    """At the end of an action, tell of those who were alive before it and have bled to death."""
    crossings: dict[int | None, list[Change]] = defaultdict(list)
    for change in (each for entry in table.entries for each in entry.changes if is_a_death_or_its_undoing(table, each)):
        crossings[change.character].append(change)
    for who in table.people(crossings).values():
        last, was_alive = crossings[who.number][-1], len(crossings[who.number]) % 2
        if who.health is Health.DEAD and was_alive and last.cause in (START, TURN) and not last.secret:
            table.news.append(BledOut(who))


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


def is_a_death_or_its_undoing(table: Table, change: Change) -> bool:
    if not (isinstance(change, TrackChange) and change.track is Track.VITALITY):
        return False
    who = table.person(change.character)
    return who is not None and (change.before <= who.sheet.dead_at) != (change.after <= who.sheet.dead_at)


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
