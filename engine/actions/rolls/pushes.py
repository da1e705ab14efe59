"""What Pushing each die could bring."""

from collections.abc import Callable
from dataclasses import dataclass

from engine.actions.rolls import revising, rivals
from engine.actions.rolls.rivals import Rival
from engine.errors import Refusal
from engine.records.board import Contest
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
    """A die that could be Pushed, with the chances that Pushing it gives. `alike` counts the dice like it."""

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


@dataclass(frozen=True)
class Pushable:
    """A roll that can be Pushed, with the other side's roll if it is in a contest."""

    entry: Entry
    character: Character
    contest: Contest | None = None
    other_side: Entry | None = None  # This is an entry, not a `Rival`, so that redaction reaches it.

    @property
    def rival(self) -> Rival | None:
        """The other side of the contest, if there is one and it has rolled."""
        return Rival(self.contest, self.entry.roll, self.other_side.roll) if self.contest and self.other_side else None


@query(OWNER)
def pushable(table: Table, number: int) -> Pushable:
    """Return what `weigh` needs for a roll, or refuse if the actor cannot Push it."""
    entry, who = revising.require_pushable(table, number, None)
    if len(entry.roll.pushed) >= len(entry.roll.dice):
        raise Refusal("Every die of that roll has been Pushed already.")
    return Pushable(entry, who, *rivals.other_side(table, entry))


def weigh(found: Pushable) -> PushMenu:
    """Work out what Pushing each die could bring, and sort the best first.

    It takes a moment for many exploding dice, so run it off the event loop.
    """
    roll, terms, rival = found.entry.roll, found.entry.roll.declaration.terms, found.rival
    alike: dict[tuple[Die, bool], list[int]] = {}
    for position, die in enumerate(roll.dice):
        if position not in roll.pushed:
            alike.setdefault((die, is_bleed(terms, position)), []).append(position)
    if roll.hidden:  # Odds would need the hidden TN, so the lowest die simply comes first.
        unweighed = [
            PushChoice(positions[0], die, bleed, len(positions), winning=0, more_steps=0, backlash=0)
            for (die, bleed), positions in sorted(alike.items())
        ]
        return PushMenu(found.entry, found.character, False, unweighed)
    wins = rival.beaten_by if rival else lambda outcome: outcome.success
    highest = max(terms.tn, rival.total if rival else 0) + 22  # This is past the last Step, whatever the penalties.
    choices = [_choice(roll, positions, wins, highest) for positions in alike.values()]
    choices.sort(
        key=lambda each: (-round(each.winning, 9), round(each.backlash, 9), -round(each.more_steps, 9), sum(each.die))
    )
    return PushMenu(found.entry, found.character, rival is not None, choices)


def _choice(roll: Roll, positions: list[int], wins: Callable[[Outcome], bool], highest: int) -> PushChoice:
    """Work out the chances after Pushing one of these equal dice."""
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
