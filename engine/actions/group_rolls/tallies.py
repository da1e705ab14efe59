"""Where a contest, an extended check or a request stands, worked out from its rolls."""

from collections.abc import Container, Iterator
from contextlib import contextmanager
from dataclasses import dataclass, field, replace
from itertools import accumulate, pairwise
from typing import Literal, NamedTuple

from engine.actions.group_rolls import digests
from engine.actions.group_rolls.digests import interval_of
from engine.actions.rolls.rivals import verdict_of
from engine.errors import Refusal
from engine.records.board import Board, Contest, Digest, Extended, Request, hide_of
from engine.records.campaign import GmCall
from engine.records.character import People
from engine.records.entry import Audience, Entry
from engine.records.purposes import Side
from engine.records.revisions import RevisionKind
from engine.rules.group_rolls.contests import Verdict
from engine.rules.group_rolls.extended import advanced
from engine.rules.sheets.tracks import Health
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table import boards
from engine.table.table import Table

RECENT_ROLLS = 12  # on an extended check's card


@dataclass(frozen=True)
class _Tally:
    entry: Entry
    open: bool
    people: People
    waiting: list[int]  # the characters still to roll
    time_is_up: int | None = field(default=None, kw_only=True)

    @property
    def audience(self) -> Audience:
        return self.entry.audience


@dataclass(frozen=True)
class ContestTally(_Tally):
    """Where a contest stands. It has a verdict once both sides have rolled."""

    state: Contest
    rolls: list[Entry | None]  # by side
    verdict: Verdict | None

    @property
    def standing(self) -> object:
        """A value that changes whenever the table should be told: here, the verdict."""
        return self.verdict

    @property
    def is_finished(self) -> bool:
        return self.verdict is not None


@dataclass(frozen=True)
class ExtendedTally(_Tally):
    """Where an extended check stands."""

    state: Extended
    rolls: list[tuple[Entry, int]]  # the latest few, each with the progress it made
    progress: int
    interval: int
    result: Literal["won", "lost"] | None

    @property
    def standing(self) -> object:
        """A value that changes whenever the table should be told: the result, or else the interval."""
        return self.result or self.interval

    @property
    def is_finished(self) -> bool:
        return self.result is not None


@dataclass(frozen=True)
class RequestTally(_Tally):
    """Where a request stands: its rolls so far, and who has yet to roll."""

    state: Request
    rolls: list[Entry]

    @property
    def standing(self) -> object:
        """A value that changes whenever the table should be told: the successes, once all have rolled."""
        if self.waiting:
            return None
        if self.state.demand:
            return [each.roll.success for each in self.rolls]
        return "to reveal" if self.state.hide else sum(each.roll.success for each in self.rolls)

    def as_revealed(self) -> list[Entry]:
        """Return its rolls as a Reveal would show them. Only a GM's copy holds what that takes."""
        return [replace(each, detail=each.roll.revealed(self.state.tn)) for each in self.rolls]

    @property
    def is_finished(self) -> bool:
        return not self.waiting


Tally = ContestTally | ExtendedTally | RequestTally


@dataclass(frozen=True)
class Turned:
    """News: a board's result or interval has changed. An edit notifies nobody, so it is announced too."""

    tally: Tally
    gm: GmCall | None = None  # `by_post.calls` gives it, if the GM must hear of this.


def tally(table: Table, number: int) -> Tally:
    """Work out where the contest, extended check or request with this number stands."""
    board, entry = boards.stored_board(table, number)
    now = _tally(table, board, entry)
    time_is_up = table.hooks.time_is_up(table, board)
    return replace(now, time_is_up=time_is_up) if time_is_up else now


def _tally(table: Table, board: Board, entry: Entry) -> Tally:
    number = board.number
    match board.state:
        case Contest() as contest:
            return _contest_tally(table, board, entry, contest, history.rolls_on(table.rows, number))
        case Extended() as extended:
            return _extended_tally(table, board, entry, extended)
        case Request() as request:
            people, rolls = _rollers(table, request), history.rolls_on(table.rows, number)
            rolls = [each for each in rolls if not each.roll.is_moot]
            waiting = _yet_to_roll(request, digests.of_rolls(request, rolls), _present(people))
            return RequestTally(entry, board.open, people, waiting, request, rolls)
    raise Refusal("That card takes no rolls.")


def waiting_on(table: Table, board: Board) -> list[int] | None:
    """List who has yet to roll on a board, or return None once it is finished. It needs only the digest."""
    state, digest = board.state, digests.current(table, board)
    assert isinstance(state, Contest | Extended | Request)
    present = _present(_rollers(table, state))
    if isinstance(state, Extended):
        now = _position(state, digest, present)
        return None if now.result else now.waiting
    waiting = _yet_to_roll(state, digest, present)
    is_finished = len(digest.rolled) >= len(state.sides) if isinstance(state, Contest) else not waiting
    return None if is_finished else waiting


def interval_now(table: Table, board: Board) -> int:
    """Return the interval that an extended check is in."""
    assert isinstance(board.state, Extended)
    return _position(board.state, digests.current(table, board), _present(_rollers(table, board.state))).interval


def _rollers(table: Table, state: Contest | Extended | Request) -> People:
    """Return the characters that a board asks to roll."""
    return table.people(state.characters)


def _present(people: People) -> set[int]:
    """Return the numbers of those who are neither deleted nor dead."""
    return {number for number, each in people.items() if not each.deleted and each.health is not Health.DEAD}


def _yet_to_roll(state: Contest | Extended | Request, digest: Digest, present: Container[int]) -> list[int]:
    """List those who are asked and present, and have not rolled."""
    if isinstance(state, Request) and state.hide == "all":  # Nobody was asked, so an undone roll is not waited for.
        return []
    return [number for number in state.characters if number in present and number not in digest.rolled]


def _contest_tally(table: Table, board: Board, entry: Entry, state: Contest, rolls: list[Entry]) -> ContestTally:
    by_side = [next((each for each in rolls if each.roll.purpose == Side(side)), None) for side in (0, 1)]
    people = _rollers(table, state)
    waiting = _yet_to_roll(state, digests.of_rolls(state, rolls), _present(people))
    first, second = by_side
    verdict = None
    if first and second:
        verdict = verdict_of(state, [(each.roll, each.roll.outcome) for each in (first, second)])
    return ContestTally(entry, board.open, people, waiting, state, by_side, verdict)


class _Position(NamedTuple):
    progress: list[int]  # at the start, and after each roll that could move it
    interval: int
    waiting: list[int]
    result: Literal["won", "lost"] | None


def _position(state: Extended, digest: Digest, present: Container[int]) -> _Position:
    """Work out an extended check's progress, interval, missing rollers and result from its digest."""
    progress = list(accumulate(digest.gains.values(), advanced, initial=0))
    everyone = [number for number in state.who if number in present]
    interval, waiting = state.intervals_ended + 1, everyone
    if digest.interval >= interval:
        interval, waiting = digest.interval, _yet_to_roll(state, digest, present)
        if not waiting and (everyone or interval == state.limit):
            interval, waiting = interval + 1, everyone
    if max(progress) >= state.threshold:
        return _Position(progress, interval, [], "won")
    if interval > state.limit:
        return _Position(progress, interval, [], "lost")
    return _Position(progress, interval, waiting, None)


def _extended_tally(table: Table, board: Board, entry: Entry, state: Extended) -> ExtendedTally:
    digest, people = digests.current(table, board), _rollers(table, state)
    now = _position(state, digest, _present(people))
    moves = zip(list(digest.gains)[-RECENT_ROLLS:], pairwise(now.progress[-RECENT_ROLLS - 1 :]), strict=True)
    made = {number: after - before for number, (before, after) in moves}
    recent = history.latest_rolls_on(table.rows, board.number, RECENT_ROLLS)
    rolls = [(each, made.get(each.number, 0)) for each in recent]
    return ExtendedTally(
        entry, board.open, people, now.waiting, state, rolls, now.progress[-1], now.interval, now.result
    )


def why_closed(table: Table, entry: Entry) -> str | None:
    """Return why its board has closed this roll, or None if it has not.

    An interval that ends by itself closes at the next one's first roll, so that its last roller can Push.
    """
    board = table.rows.get(BOARDS, entry.board)
    if board is None or not board.open:
        return "the card it was rolled for has been closed"
    if isinstance(board.state, Extended):
        latest = digests.current(table, board).interval
        if interval_of(entry) < max(latest, board.state.intervals_ended + 1):
            return "its interval is over"
    return None


@contextmanager
def watching(table: Table, number: int | None) -> Iterator[None]:
    """Announce a board's new result or interval, if what is done in this block changes it."""
    board = table.rows.get(BOARDS, number)
    if board is None or not isinstance(board.state, Contest | Extended | Request):
        yield
        return
    before = _standing(table, board)
    yield
    _require_its_reveal_to_stand(table, board)
    # Of several changes in one action, only where it ends up is announced.
    table.news = [each for each in table.news if not isinstance(each, Turned) or each.tally.entry.number != number]
    if board.open and hide_of(board.state) != "all" and _standing(table, board) != before:
        table.news.append(Turned(tally(table, board.number)))


def revealed_in(table: Table, number: int | None) -> int:
    """Return the entry number of this board's Reveal, or 0 if it has had none."""
    board = table.rows.get(BOARDS, number)
    return board.state.revealed_in if board and isinstance(board.state, Contest | Request) else 0


def _require_its_reveal_to_stand(table: Table, board: Board) -> None:
    """Refuse to undo a Push or a fix that this board's Reveal judged, unless the whole roll goes.

    The Reveal itself can't be undone.
    """
    earlier = (table.rows.get(ENTRIES, each) for each in table.undone if each < revealed_in(table, board.number))
    for undone in filter(None, earlier):
        parent = table.rows.get(ENTRIES, undone.parent)
        if board.number not in (undone.board, parent.board if parent else None):
            continue
        before = f"#{undone.number} came before the Reveal, which can't be undone."
        if undone.title == RevisionKind.FIX and undone.parent not in table.undone:
            raise Refusal(f"{before} Use /gm fix on #{undone.parent or board.number} again.")
        if undone.kind == "revision" and undone.parent not in table.undone:
            raise Refusal(f"{before} Undo #{undone.parent} for the whole roll.")


def _standing(table: Table, board: Board) -> object:
    """Return a board's `standing`, without reading an extended check's rolls."""
    if not isinstance(board.state, Extended):
        return tally(table, board.number).standing
    now = _position(board.state, digests.current(table, board), _present(_rollers(table, board.state)))
    return now.result or now.interval
