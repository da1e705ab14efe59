"""Push and Steel."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from engine.actions import costs, roll_state, tallies
from engine.actions.revising import Revised, revise
from engine.actions.table import Table
from engine.errors import Refusal
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.roll import Roll
from engine.rules.dice import Die, roll_dice
from engine.rules.mettle import SPEND_COST
from engine.rules.odds import reroll_outcomes
from engine.rules.resolve import Backlash, Outcome, is_bleed, throw


@dataclass(frozen=True)
class PushChoice:
    position: int
    die: Die
    bleed: bool
    alike: int
    winning: float  # the chance of succeeding afterwards, or in a contest of leading
    more_steps: float
    backlash: float


@dataclass(frozen=True)
class PushMenu:
    entry: Entry
    character: Character
    contested: bool
    choices: list[PushChoice]


def _rerollable(table: Table, number: int, what: str, revision: int | None) -> tuple[Entry, Character]:
    entry, who = roll_state.own_roll(table, number)
    roll_state.require_open(table, entry, who, revision)
    if who is None:
        raise Refusal(f"{what} costs Mettle, and that roll has no sheet behind it.")
    if entry.roll.outcome.backlash is Backlash.BREACH:
        raise Refusal("A Breach stands: it cannot be Pushed or Steeled.")
    costs.require_mettle(who, SPEND_COST, what)
    return entry, who


def push_menu(table: Table, number: int) -> PushMenu:
    entry, who = _rerollable(table, number, "A Push", None)
    roll, terms = entry.roll, entry.roll.declaration.terms
    alike: dict[tuple[Die, bool], list[int]] = {}
    for position, die in enumerate(roll.dice):
        if position not in roll.pushed:
            alike.setdefault((die, is_bleed(terms, position)), []).append(position)
    if not alike:
        raise Refusal("Every die of that roll has been Pushed already.")
    rival = tallies.rival_of(table, entry)
    wins = rival.beaten_by if rival else lambda outcome: outcome.success
    highest = max(terms.tn, rival.total if rival else 0) + 22  # past the last Step, whatever the penalties
    choices = [_choice(roll, positions, wins, highest) for positions in alike.values()]
    choices.sort(
        key=lambda each: (-round(each.winning, 9), round(each.backlash, 9), -round(each.more_steps, 9), sum(each.die))
    )
    return PushMenu(entry, who, rival is not None, choices)


def _choice(roll: Roll, positions: list[int], wins: Callable[[Outcome], bool], highest: int) -> PushChoice:
    position = positions[0]
    chances = reroll_outcomes(roll.declaration, roll.dice, position, highest)
    return PushChoice(
        position,
        roll.dice[position],
        is_bleed(roll.declaration.terms, position),
        len(positions),
        winning=sum(chance for outcome, chance in chances if wins(outcome)),
        more_steps=sum(chance for outcome, chance in chances if outcome.steps > roll.outcome.steps),
        backlash=sum(chance for outcome, chance in chances if outcome.backlash),
    )


def push(table: Table, number: int, position: int, revision: int | None = None) -> Revised:
    entry, who = _rerollable(table, number, "A Push", revision)
    roll = entry.roll
    if position in roll.pushed or position not in range(len(roll.dice)):
        raise Refusal("Each die can be Pushed once, and that one has been.")
    costs.spend_mettle(table, who, SPEND_COST, "A Push")
    fresh = roll_dice(table.roller, 1, explode=roll.declaration.desperation)
    pushed = replace(
        roll,
        dice=roll.dice[:position] + fresh + roll.dice[position + 1 :],
        first_dice=roll.first_dice or roll.dice,
        pushed=roll.pushed | {position: roll.dice[position]},
        offer=None,
    )
    return revise(table, entry, who, "Push", pushed)


def steel(table: Table, number: int) -> Revised:
    entry, who = _rerollable(table, number, "Steel", None)
    roll = entry.roll
    if not roll_state.may_steel(roll):
        raise Refusal("Steel is for a failed Resilience or Focus check, once.")
    costs.spend_mettle(table, who, SPEND_COST, "Steel")
    dice = throw(roll.declaration, table.roller)
    steeled = replace(
        roll, dice=dice, first_dice=roll.first_dice or roll.dice, steeled=roll.dice, pushed={}, offer=None
    )
    return revise(table, entry, who, "Steel", steeled)
