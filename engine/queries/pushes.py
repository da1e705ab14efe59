"""What Pushing each die could bring."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.errors import Refusal
from engine.mechanics.group_rolls import tallies
from engine.mechanics.rolls import revising
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.roll import Roll
from engine.rules.dice import Die
from engine.rules.odds import reroll_outcomes
from engine.rules.resolve import Outcome, is_bleed
from engine.table.permissions import OWNER, query
from engine.table.table import Table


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


@query(OWNER)
def push_menu(table: Table, number: int) -> PushMenu:
    entry, who = revising.require_rerollable(table, number, "A Push", None)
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
