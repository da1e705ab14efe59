"""Whom the game waits on, and for what. It is worked out afresh each time, so no undo or import can leave it wrong."""

from collections.abc import Iterable, Iterator
from enum import StrEnum
from typing import NamedTuple

from engine.actions.fights import count_view
from engine.actions.group_rolls import digests, tallies
from engine.actions.rolls import roll_state
from engine.actions.turns import fights, owed_rolls, pending_attacks
from engine.actions.turns.fights import ActiveFight
from engine.records.board import WAITS_ON_NOBODY, Board, Extended, Fight, PendingAttack, hide_of
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.roll import Roll
from engine.store import board_lists, roster
from engine.store.log import history
from engine.store.mapping import BOARDS, CHARACTERS, ENTRIES
from engine.table import boards
from engine.table.table import Table


class Need(StrEnum):
    """What is awaited."""

    JOIN = "join"
    BEGIN = "begin"
    TURN = "turn"
    CHOICE = "choice"  # that fighters who play themselves are waiting for
    END = "end"  # of a fight in which a side is down
    REACTION = "reaction"
    ROLL = "roll"
    REVEAL = "reveal"
    OFFER = "offer"  # of success at a cost, for a near miss
    COST = "cost"
    BENEFIT = "benefit"


class Wait(NamedTuple):
    """One thing that one card needs of one person. It never names a hidden fighter."""

    card: Entry
    need: Need
    character: int | None = None  # for whom
    player: int | None = None  # None: the GM
    stage: int = 0  # a Tick, an interval or an entry, which tells it from an earlier wait of the same kind

    @property
    def is_on_the_count(self) -> bool:
        """Whether its card is a fight's. That is posted again and again, so a link to one message would die."""
        return self.need in (Need.JOIN, Need.BEGIN, Need.TURN, Need.CHOICE, Need.END)


def everything(table: Table) -> list[Wait]:
    """List all that the campaign waits for, newest card first. It includes cards that the actor may not see."""
    unsettled = [each for each in board_lists.unsettled(table.rows) if not isinstance(each.state, Fight)]
    unsettled += [each.board for each in fights.running(table)]  # They count however many cards have come since.
    rollers = roster.with_open_rolls(table.rows)
    history.load(table.rows, ENTRIES, [*(each.number for each in unsettled), *(each.open_roll for each in rollers)])
    history.load(table.rows, CHARACTERS, (number for each in unsettled for number in each.state.characters))
    found = [wait for board in unsettled for wait in of_a_board(table, board)]
    found += [wait for each in rollers for roll in _open_rolls(table, each) for wait in of_a_roll(table, each, roll)]
    return sorted(found, key=lambda wait: -wait.card.number)


def on_characters(table: Table, characters: Iterable[Character]) -> list[Wait]:
    """List those of `everything` that these characters' players must answer, without judging anyone else's cards."""
    own = {each.number: each for each in characters}
    others = (each for each in board_lists.unsettled(table.rows) if not isinstance(each.state, Fight))
    unsettled = [each for each in others if own.keys() & each.state.characters]
    history.load(table.rows, ENTRIES, (each.number for each in unsettled))
    found = [wait for board in unsettled for wait in of_a_board(table, board)]
    found += [wait for fight in fights.running(table) for wait in of_a_fight(fight)]
    rolls = ((who, each) for who in own.values() for each in _open_rolls(table, who))
    found += [wait for who, each in rolls if _may_ask_its_roller(each.roll) for wait in of_a_roll(table, who, each)]
    return [each for each in found if each.player and each.character in own]


def past_the_away(table: Table, wait: Wait) -> Wait:
    """Count what is left waiting on someone Away as the GM's, since they are never pinged. A benefit can wait."""
    who = table.person(wait.character)
    return wait._replace(player=None) if who and who.away and wait.need is not Need.BENEFIT else wait


def still_waits(table: Table, wait: Wait) -> bool:
    """Whether a wait that was found earlier holds yet, at the same stage."""
    return any(each[1:] == wait[1:] for each in of_a_card(table, wait.card.number))


def of_a_card(table: Table, number: int) -> list[Wait]:
    """List what the board or the roll with this number waits for."""
    if board := table.rows.get(BOARDS, number):
        return of_a_board(table, board) if board.open else []
    entry = table.rows.get(ENTRIES, number)
    roller = table.person(entry.character) if entry and entry.kind == "roll" else None
    return list(of_a_roll(table, roller, entry)) if entry and roller else []


def of_a_board(table: Table, board: Board) -> list[Wait]:
    """List what one board waits for."""
    state = board.state
    if isinstance(state, WAITS_ON_NOBODY):
        return []
    if isinstance(state, Fight):
        return of_a_fight(ActiveFight(table, board))
    _, entry = boards.stored_board(table, board.number)
    if isinstance(state, PendingAttack):
        return [_on(each, entry, Need.REACTION) for each in table.people(state.waits_for).values()]
    waiting = tallies.waiting_on(table, board)
    if hide_of(state) and not waiting:
        return [Wait(entry, Need.REVEAL)]
    if waiting is None:
        return []
    rollers = list(table.people(waiting).values())
    if isinstance(state, Extended) and rollers:
        return _of_an_interval(table, board, entry, rollers)
    # A contest whose roller has left is for the GM to close.
    return [_on(each, entry, Need.ROLL) for each in rollers] or [Wait(entry, Need.ROLL)]


def _of_an_interval(table: Table, board: Board, card: Entry, rollers: list[Character]) -> list[Wait]:
    """List whom an extended check waits on now. Those who are Away roll last, and never open an interval.

    An interval's first roll closes the last one's to a Push, and a check with only them would otherwise run to its end
    at once. So the GM is awaited in their place until somebody has rolled, and whenever a check must be picked.
    """
    assert isinstance(board.state, Extended)
    interval = tallies.interval_now(table, board)
    if present := [each for each in rollers if not each.away]:
        return [_on(each, card, Need.ROLL, interval) for each in present]
    if board.state.check and digests.current(table, board).interval == interval:
        return [_on(each, card, Need.ROLL, interval) for each in rollers]
    return [Wait(card, Need.ROLL, each.number, stage=interval) for each in rollers]


def of_a_fight(fight: ActiveFight) -> list[Wait]:
    """List what a fight's own card waits for.

    It is nothing while an attack or a roll to resist holds up the turn, or the turn is about to play itself.
    """
    table, state, card = fight.table, fight.state, fight.entry
    if not state.begun:
        return [_on(each, card, Need.JOIN) for each in count_view.yet_to_join(fight)] or [Wait(card, Need.BEGIN)]
    if fight.board.goes_on or any(each.state.attacker in fight.in_sight for each in pending_attacks.waiting(table)):
        return []
    if owed_rolls.owed_by(table, fight.in_sight):
        return []
    up = next(iter(fight.order), None)
    if up is None or fight.fighter(up).hidden:
        return [Wait(card, Need.TURN, stage=state.last_action)]
    if choices := count_view.choices_awaited(fight, up):
        latest = {each.character: each.since for each in sorted(choices, key=lambda each: each.since)}
        return [_on(fight.people[number], card, Need.CHOICE, since) for number, since in latest.items()]
    if count_view.side_down(fight):
        return [Wait(card, Need.END, stage=state.last_action)]
    if up.away and not up.npc:  # Play has paused, or every player is Away.
        return [Wait(card, Need.TURN, stage=state.last_action)]
    return [turn_of(fight, up)]


def turn_of(fight: ActiveFight, up: Character) -> Wait:
    """The wait for the turn of a fighter who is in sight."""
    return _on(up, fight.entry, Need.TURN, fight.fighter(up).tick)


def _on(character: Character, card: Entry, need: Need, stage: int = 0) -> Wait:
    """Wait on a character's player, or on the GM if the character has passed to them."""
    return Wait(card, need, character.number, None if character.hollow else character.owner_id, stage)


def _open_rolls(table: Table, character: Character) -> list[Entry]:
    own = table.rows.get(ENTRIES, character.open_roll)
    return [own, *roll_state.reopened_beside(table, own)] if own else []


def of_a_roll(table: Table, character: Character, entry: Entry) -> Iterator[Wait]:
    """Yield what an open roll waits for: a cost to offer or to answer, or a benefit to pick."""
    roll = entry.roll
    if not (_may_ask_its_roller(roll) or roll_state.may_offer(roll)):
        return
    view = roll_state.view(table, entry)
    if view.answer:
        yield _on(character, entry, Need.COST)
    elif view.benefits:
        yield _on(character, entry, Need.BENEFIT)
    elif view.offer and is_a_near_miss(roll) and not character.npc:
        yield Wait(entry, Need.OFFER, character.number)


def _may_ask_its_roller(roll: Roll) -> bool:
    return bool(roll.offer or roll.outcome.critical)


def is_a_near_miss(roll: Roll) -> bool:
    """Whether a roll is a near miss that the GM is waited on for: a plain check, as it was first rolled."""
    return roll_state.may_offer(roll) and not (roll.revision or roll.purpose or roll.hidden)
