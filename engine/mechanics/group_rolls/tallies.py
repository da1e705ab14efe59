"""Where a contest, an extended check or a request stands, worked out from its rolls."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from typing import Literal

from engine.errors import Refusal
from engine.mechanics import boards
from engine.records.board import Board, Contest, Extended, Request
from engine.records.character import People
from engine.records.entry import Entry
from engine.records.roll import Effort, Roll, Side
from engine.rules.editions import EDITIONS
from engine.rules.group_rolls import contests
from engine.rules.group_rolls.contests import Verdict, contest_sum
from engine.rules.group_rolls.extended import progress_after
from engine.rules.resolve import Outcome
from engine.store import history
from engine.store.mapping import BOARDS
from engine.table.table import Table


@dataclass(frozen=True)
class _Tally:
    entry: Entry
    open: bool
    people: People
    waiting: list[int]  # the characters still to roll


@dataclass(frozen=True)
class ContestTally(_Tally):
    state: Contest
    rolls: list[Entry | None]  # by side
    verdict: Verdict | None

    @property
    def standing(self) -> object:
        return self.verdict

    @property
    def is_finished(self) -> bool:
        return self.verdict is not None


@dataclass(frozen=True)
class ExtendedTally(_Tally):
    state: Extended
    rolls: list[tuple[Entry, int]]  # each with the progress it made
    progress: int
    interval: int
    result: Literal["won", "lost"] | None

    @property
    def standing(self) -> object:
        return self.result or self.interval

    @property
    def is_finished(self) -> bool:
        return self.result is not None


@dataclass(frozen=True)
class RequestTally(_Tally):
    state: Request
    rolls: list[Entry]

    @property
    def standing(self) -> object:
        return None if self.waiting else sum(each.roll.success for each in self.rolls)

    @property
    def is_finished(self) -> bool:
        return not self.waiting


Tally = ContestTally | ExtendedTally | RequestTally


@dataclass(frozen=True)
class Turned:
    """A board's result or turn has changed. Edits notify nobody, so it is said aloud too."""

    tally: Tally


def tally(table: Table, number: int) -> Tally:
    (board, entry), rolls = boards.stored_board(table, number), history.rolls_on(table.rows, number)
    match board.state:
        case Contest() as contest:
            return _contest(table, board, entry, contest, rolls)
        case Extended() as extended:
            return _extended(table, board, entry, extended, rolls)
        case Request() as request:
            people, done = table.people(request.who), {each.character for each in rolls}
            waiting = [number for number in _present(people, request.who) if number not in done]
            return RequestTally(entry, board.open, people, waiting, request, rolls)
    raise Refusal("That card takes no rolls.")


def _present(people: People, numbers: tuple[int | None, ...]) -> list[int]:
    return [number for number in numbers if number is not None and number in people and not people[number].deleted]


def _contest(table: Table, board: Board, entry: Entry, state: Contest, rolls: list[Entry]) -> ContestTally:
    by_side = [next((each for each in rolls if each.roll.purpose == Side(side)), None) for side in (0, 1)]
    people = table.people(side.character for side in state.sides)
    waiting = _present(
        people, tuple(side.character for side, made in zip(state.sides, by_side, strict=True) if not made)
    )
    first, second = by_side
    verdict = (
        _verdict(state, [(each.roll, each.roll.outcome) for each in (first, second)]) if first and second else None
    )
    return ContestTally(entry, board.open, people, waiting, state, by_side, verdict)


def _verdict(state: Contest, sides: list[tuple[Roll, Outcome]]) -> Verdict:
    first, second = (contest_sum(roll.declaration.terms, outcome) for roll, outcome in sides)
    return contests.verdict(
        EDITIONS[state.edition], (first, second), (sides[0][1].fumble, sides[1][1].fumble), even=state.even
    )


def interval_of(entry: Entry) -> int:
    return entry.roll.purpose.interval if isinstance(entry.roll.purpose, Effort) else 0


def _extended(table: Table, board: Board, entry: Entry, state: Extended, rolls: list[Entry]) -> ExtendedTally:
    progress, made, won = 0, [], False
    for each in rolls:
        roll, before = each.roll, progress
        critical = roll.outcome.critical and roll.outcome.success
        progress = progress_after(
            progress,
            success=roll.success,
            critical=critical,
            fumble=roll.outcome.fumble,
            bonus_steps=roll.steps if state.steps else 0,
        )
        made.append((each, progress - before))
        won = won or progress >= state.threshold
    people = table.people(state.who)
    everyone, interval = _present(people, state.who), max([state.intervals_ended + 1, *map(interval_of, rolls)])
    done = {each.character for each in rolls if interval_of(each) == interval}
    waiting = [number for number in everyone if number not in done]
    if done and not waiting and (everyone or interval == state.limit):
        interval, waiting = interval + 1, everyone
    result: Literal["won", "lost"] | None = None
    if won or interval > state.limit:
        result = "won" if won else "lost"
    return ExtendedTally(entry, board.open, people, [] if result else waiting, state, made, progress, interval, result)


def why_closed(table: Table, entry: Entry) -> str | None:
    """An interval that ends by itself closes at the next one's first roll, so that its last roller can Push."""
    board = table.rows.get(BOARDS, entry.board)
    if board is None or not board.open:
        return "the card it was rolled for has been closed"
    if isinstance(board.state, Extended):
        latest = max(map(interval_of, history.rolls_on(table.rows, board.number)), default=0)
        if interval_of(entry) < max(latest, board.state.intervals_ended + 1):
            return "its interval is over"
    return None


@dataclass(frozen=True)
class Rival:
    """The other side of a contest, once it has rolled."""

    state: Contest
    own: Roll
    other: Roll

    @property
    def total(self) -> int:
        return contest_sum(self.other.declaration.terms, self.other.outcome)

    def beaten_by(self, outcome: Outcome) -> bool:
        side = int(self.own.purpose == Side(1))
        sides = [(self.own, outcome), (self.other, self.other.outcome)]
        return _verdict(self.state, sides[::-1] if side else sides).winner == side


def rival_of(table: Table, entry: Entry) -> Rival | None:
    if entry.board is None or not isinstance(entry.roll.purpose, Side):
        return None
    if not isinstance(now := tally(table, entry.board), ContestTally):
        return None
    other = now.rolls[1 - entry.roll.purpose.side]
    return Rival(now.state, entry.roll, other.roll) if other else None


@contextmanager
def watching(table: Table, number: int | None) -> Iterator[None]:
    """Around anything that may change a board: announce a new result or turn."""
    board = table.rows.get(BOARDS, number)
    if board is None or not isinstance(board.state, Contest | Extended | Request):
        yield
        return
    before = tally(table, board.number).standing
    yield
    # Of several changes in one action, only where it ends up is announced.
    table.news = [each for each in table.news if not isinstance(each, Turned) or each.tally.entry.number != number]
    if (after := tally(table, board.number)).standing != before and after.open:
        table.news.append(Turned(after))
