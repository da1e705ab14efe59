"""What the one message of turns that played themselves tells: each deed, and what the Count did between them."""

from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass

from engine.actions.fights import count_view
from engine.actions.rolls import roll_state
from engine.actions.rolls.roll_state import RollView
from engine.records.board import Fight, PendingAttack, Request
from engine.records.changes import PUT_OFF, REWIND, START, TURN, BoardChange, Change
from engine.records.character import People
from engine.records.entry import Entry
from engine.rules.effects.events import Event
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.table import Table


@dataclass(frozen=True)
class Passing:
    """What the Count did on its way to a turn."""

    changes: Sequence[Change]
    events: Sequence[tuple[int, Event]]  # each after the fighter whose rules they are
    arrivals: Sequence[int]
    bled: Collection[int]

    @property
    def named(self) -> Iterator[int | None]:
        """Everyone whom it tells of."""
        yield from (each.character for each in self.changes)
        yield from (one.target or bearer for bearer, each in self.events for one in each.happenings)
        yield from self.arrivals


@dataclass(frozen=True)
class FoesPlayed:
    """News, and a card: the turns that one Play foes took, as they stand now."""

    entry: Entry  # its note says why it stopped, if the turn card would not
    deeds: Sequence[Entry]
    people: People
    answerable: RollView | None  # the last of its foes' rolls, while a player could still answer it
    # By the deed that it follows. Under the card's own entry is the start of the first turn, if the foes were left
    # on, and so that turn's card was gone at once.
    passing: Mapping[int, Passing]

    @property
    def is_empty(self) -> bool:
        """Whether it has nothing to tell, as when its first turn only opened a prompt."""
        return not (self.deeds or any(each.changes or each.events or each.arrivals for each in self.passing.values()))


def view(table: Table, entry: Entry) -> FoesPlayed:
    """Work out what the card of one Play foes shows now."""
    parts = [each for each in history.parts_of(table.rows, entry.number) if each.audience == "all"]
    elsewhere = {each.number for each in parts if each.board == each.number and _has_a_card(table, each, parts)}
    deeds = [each for each in parts if each.board != each.number and each.board not in elsewhere]
    passing = {number: passing_in(changes) for number, changes in _after_each(table, entry, parts, deeds).items()}
    named = (*(each.involved for each in parts), *(each.named for each in passing.values()))
    people = table.people({number for each in named for number in each if number})
    open_rolls = {each.open_roll for each in people.values() if each.npc}
    views = (roll_state.view(table, each) for each in reversed(parts) if each.number in open_rolls)
    answerable = next((each for each in views if each.intercept or each.answers), None)
    return FoesPlayed(entry, deeds, people, answerable, passing)


def _has_a_card(table: Table, opened: Entry, parts: Sequence[Entry]) -> bool:
    """Whether an entry opened a request that was left waiting. Its own card then tells every roll on it."""
    board = table.rows.get(BOARDS, opened.number)
    rolled = {each.character for each in parts if each.board == opened.number}
    return board is not None and isinstance(board.state, Request) and not rolled.issuperset(board.state.who)


def _after_each(table: Table, entry: Entry, parts: Sequence[Entry], deeds: Sequence[Entry]) -> dict[int, list[Change]]:
    """Gather the Count's changes under the deed that they follow. A start that came twice is told once."""
    start, on_the_turn_card = _unseen_start(table, entry), _left_to_the_turn_card(table, parts)
    found: dict[int, list[Change]] = {}
    started = latest = found.setdefault(entry.number, list(start.changes) if start else [])
    for part in parts:
        if any(each.cause in (PUT_OFF, REWIND) for each in part.changes):
            started[:] = [each for each in started if each.cause != START]
        if any(each is part for each in deeds):
            latest = found[part.number] = []
        if any(each.cause == START for each in part.changes):
            started = latest
        if part.number != on_the_turn_card:
            latest += part.changes
    return found


def _fight_changes(changes: Iterable[Change]) -> Iterator[tuple[Fight, Fight, Change]]:
    """Yield a fight's state before and after each change to it, with that change."""
    for each in changes:
        if isinstance(each, BoardChange) and isinstance(each.before, Fight) and isinstance(each.after, Fight):
            yield each.before, each.after, each


def _unseen_start(table: Table, entry: Entry) -> Entry | None:
    """Return the entry in which the first turn started, if play then went on by itself."""
    before = next((state for state, _, _ in _fight_changes(entry.changes)), None)
    start = (
        table.rows.get(ENTRIES, before.turn_started_in)
        if before and (before.foes_play or entry.actor_id is None)
        else None
    )
    return start if before and start and start.position[0] >= before.last_action else None


def _left_to_the_turn_card(table: Table, parts: Sequence[Entry]) -> int | None:
    """Return the entry that started the turn at which the foes stopped, unless they have declared its attack."""
    board = table.rows.get(BOARDS, parts[-1].number) if parts else None
    states = [state for each in parts for _, state, _ in _fight_changes(each.changes)]
    if not states or (board and isinstance(board.state, PendingAttack)):
        return None
    return states[-1].turn_started_in if states[-1].turn_started_in >= states[-1].last_action else None


def passing_in(changes: Sequence[Change]) -> Passing:
    """Pick out of some changes what the table is told of the Count's moving on."""
    events, arrivals, state = [], [], None
    for before, after, change in _fight_changes(changes):
        state = after
        is_told = change.cause in (TURN, START) and not change.secret
        for number, fighter in after.fighters.items():
            if is_told and not fighter.hidden:
                old = before.fighters.get(number)
                new = (each for key, each in fighter.events.items() if not old or old.events.get(key) != each)
                events += [(number, each) for each in new if each.stands_in]
                arrivals += [number] if change.cause == START and not old else []
    shown = [each for each in changes if count_view.is_shown_in_passing(each)]
    return Passing(shown, events, arrivals, count_view.who_bled(shown, events, state) if state else ())
