"""Roll on a card that asks for it, and close that card."""

from dataclasses import dataclass, replace
from functools import partial
from itertools import product, takewhile

from engine.actions.effects import boosts
from engine.actions.effects.situations import Situation, against
from engine.actions.group_rolls import contest_view, hidden_rolls, resistance, tallies
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.group_rolls.tallies import ContestTally, ExtendedTally, RequestTally, Tally
from engine.actions.rolls import roll_state
from engine.actions.rolls.declaring import ParsedRoll
from engine.actions.rolls.roll_state import RollView
from engine.errors import Refusal, listed
from engine.records.board import hide_of
from engine.records.character import Character
from engine.records.entry import Audience
from engine.records.purposes import Effort, Purpose, Side
from engine.rules.checks import COMMON_CHECKS, Check
from engine.rules.effects.firing import Source
from engine.rules.group_rolls.contests import largest
from engine.rules.stakes import Stakes
from engine.store.log import history
from engine.table import access, boards
from engine.table.permissions import GM, OWNER, action, query
from engine.table.table import Table
from engine.text.checks import parse_check
from engine.text.modifiers import Mods, parse_mods


@dataclass(frozen=True)
class Attempt:
    """A press of Roll, with whatever Options added."""

    board: int
    turn: int = 0  # the interval that the button was drawn for
    character: int | None = None
    check: str = ""
    mods: str = ""
    stakes: Stakes = Stakes()


@dataclass(frozen=True)
class WhoRolls:
    """The result when a GM pressed Roll, and must say for whom."""

    attempt: Attempt
    candidates: list[Character]
    audience: Audience = "gm"


@dataclass(frozen=True)
class SideRolled(RollView):
    """One side's roll in a contest. It has no card of its own, since the contest's card shows it."""

    contest: ContestView | None = None


def _open_tally(table: Table, number: int, turn: int) -> Tally:
    """Return a board's tally, or refuse unless it takes rolls now, in the interval `turn`."""
    now = tallies.tally(table, number)
    if not roll_state.visible(table, now.entry):
        raise Refusal("That card takes no rolls.")
    if not now.open:
        raise Refusal("That card has been closed.")
    if isinstance(now, ExtendedTally) and (now.result or now.interval != turn):
        raise Refusal(
            "That extended check is over."
            if now.result
            else f"That interval is over. The card is on interval {now.interval}."
        )
    return now


@query(OWNER)
def candidates(table: Table, attempt: Attempt) -> tuple[Tally, list[Character]]:
    """Return a board's tally and whom the actor could roll on it.

    That is their own character if one is waiting, or else for a GM anyone who is.
    """
    now = _open_tally(table, attempt.board, attempt.turn)
    waiting = [now.people[number] for number in now.waiting if attempt.character in (None, number)]
    playable = access.require_any_playable(table, waiting, _why_not_asked(table, now))
    own = [each for each in playable if each.owner_id == table.actor.user_id]
    if not own:
        return now, playable
    return now, [table.seated if table.seated and table.seated in own else own[0]]


def _why_not_asked(table: Table, now: Tally) -> str:
    """Word the refusal for someone who has no roll to make on this board."""
    mine = [each for each in now.people.values() if access.may_play(table, each)]
    if mine and all(each.deleted for each in mine):
        return "That character has been deleted."
    names = listed((now.people[number].name for number in now.waiting), "and")
    state = f"It is waiting on {names}." if names else "Everyone has rolled."
    return f"{'That roll has already been made' if mine else 'That card does not ask you to roll'}. {state}"


def checks_for(now: Tally, character: Character) -> tuple[Check, ...]:
    """Return the checks that a board lets this character roll. It is empty when any check will do."""
    if isinstance(now, ContestTally):
        return next(side.checks for side in now.state.sides if side.character == character.number)
    if isinstance(now, RequestTally) and now.state.demand:
        return now.state.demand.checks
    return (now.state.check,) if now.state.check else ()


@dataclass(frozen=True)
class Options:
    """What the Options form should offer."""

    characters: list[Character]
    checks: tuple[Check, ...]
    boosts: dict[str, str]  # what each does, by its name
    blind: bool = False  # so there are no stakes to offer


def _is_blind(now: Tally) -> bool:
    """Whether the board keeps its dice from those who roll them."""
    return hide_of(now.state) in ("result", "all")


@query(OWNER)
def options(table: Table, attempt: Attempt) -> Options:
    """Work out the Options form for a press on a board's card."""
    now, characters = candidates(table, attempt)
    checks = checks_for(now, characters[0]) or COMMON_CHECKS
    offered: dict[str, str] = {}
    demand = now.state.demand if isinstance(now, RequestTally) else None
    for character, check in product(characters, checks):
        offered |= boosts.offered(Situation(table, character, check, given=demand.given if demand else frozenset()))
    if len(characters) > 1:  # A GM who has yet to say for whom is offered only what everyone has.
        offered = {name: "" for name in offered if name in table.book.innate}
    return Options(characters, checks, offered, _is_blind(now))


@action(OWNER)
def roll_on(table: Table, attempt: Attempt) -> RollView | WhoRolls:
    """Roll on a request, a contest or an extended check, or ask a GM which character to roll for."""
    now, found = candidates(table, attempt)
    if attempt.character is None and found[0].owner_id != table.actor.user_id and (len(found) > 1 or not found[0].npc):
        return WhoRolls(attempt, found)
    character = access.require_playable(table, found[0].number)
    allowed = checks_for(now, character)
    check = largest(allowed, character.sheet) if allowed else None
    if attempt.check:
        check = parse_check(attempt.check)
    if check is None or (allowed and check not in allowed):
        asked = listed(each.name for each in allowed) or "a check of your choice"
        raise Refusal(f"This card asks for {asked}. Pick it under Options.")
    if _is_blind(now) and attempt.stakes != Stakes():
        raise Refusal("This roll is blind, so it takes no Bleed Dice, Desperation or Blaze. Roll without them.")
    mods = parse_mods(attempt.mods, table.edition, table.book)
    if isinstance(now, RequestTally):
        mods = Mods(now.state.modifiers + mods.modifiers, now.state.unskilled or mods.unskilled, mods.without)
    intent = ParsedRoll(check, now.state.tn, mods, attempt.stakes)
    if isinstance(now, RequestTally):
        intent = replace(intent, at_stake=now.state.at_stake)
        if now.state.demand:
            with tallies.watching(table, attempt.board):
                entry = resistance.roll(table, character, intent, now.entry, now.state.demand)
            return roll_state.view(table, entry)
    if isinstance(now, ContestTally):
        rival = next(side for side in now.state.sides if side.character != character.number)
        intent = replace(intent, target=table.person(rival.character), tags=against(rival.checks))
    elif isinstance(now, ExtendedTally):
        intent = replace(intent, streak=_streak(table, attempt.board, character))
    roll = partial(hidden_rolls.make, table, character, intent, attempt.board, hide_of(now.state))
    if isinstance(now, ContestTally):  # Nothing is announced, since the card that was pressed names the winner.
        made = roll_state.view(table, roll(_purpose(now, character)))
        return SideRolled(**vars(made), contest=contest_view.view(table, attempt.board))
    with tallies.watching(table, attempt.board):
        entry = roll(_purpose(now, character))
    return roll_state.view(table, entry)


def _streak(table: Table, board: int, character: Character) -> int:
    """Count a character's latest successes in a row on a board, if any rule of theirs reads that."""
    sources: tuple[Source, ...] = (*table.book.talents_of(character.sheet), *character.conditions)
    if not any("streak" in amount.of for each in sources for rule in each.rules for amount in rule.do.amounts.values()):
        return 0
    own = [each.roll.success for each in history.rolls_on(table.rows, board) if each.character == character.number]
    return len(list(takewhile(bool, reversed(own))))


def _purpose(now: Tally, character: Character) -> Purpose | None:
    """Return what a roll on this board is for: a contest's side, an interval's effort, or None for a request."""
    if isinstance(now, ContestTally):
        return Side([side.character for side in now.state.sides].index(character.number))
    return Effort(now.interval) if isinstance(now, ExtendedTally) else None


@action(GM, "end an interval")
def end_interval(table: Table, number: int, turn: int) -> None:
    """End an extended check's interval without waiting for the rest to roll."""
    _open_tally(table, number, turn)
    with tallies.watching(table, number):
        table.ledger.set_board(boards.stored_board(table, number)[0], intervals_ended=turn)
        table.log("Interval ended", board=number)


@action(GM, "close that card")
def close(table: Table, number: int) -> None:
    """Close a board, so that it takes no more rolls."""
    board, entry = boards.stored_board(table, number)
    if not board.open:
        raise Refusal("That card is already closed.")
    boards.close_board(table, number)
    table.log("Card closed", board=number, audience=entry.audience)
