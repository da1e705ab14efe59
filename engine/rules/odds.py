"""Exact odds for any roll.

`dice_facts` gives the chances of the facts about the dice, and `judge` turns them into outcomes: no rule is repeated
here. Sums that `judge` treats alike, as far as the question goes, are counted together.
"""

from collections.abc import Callable, Iterator
from dataclasses import dataclass
from functools import lru_cache
from itertools import product
from typing import NamedTuple

from engine.rules import dice_facts
from engine.rules.declaration import Declaration, Terms
from engine.rules.dice import SIDES, Dice, Die
from engine.rules.editions import EditionName
from engine.rules.resolve import (
    BREACH_COUNT,
    MARGIN_PER_STEP,
    MAX_STEPS,
    SEVERE_MARGIN,
    Backlash,
    Outcome,
    judge,
    resolve,
)

_Question = Callable[[Outcome], object]
"""What is wanted of an outcome."""

_TELLING_MARGINS = range(SEVERE_MARGIN, MARGIN_PER_STEP * MAX_STEPS + 1)  # Beyond these, only the sums differ.


@dataclass(frozen=True)
class Odds:
    """The chance of each result of a roll, from 0 to 1."""

    success: float
    critical: float
    fumble: float
    flicker: float
    tear: float
    breach: float
    steps: tuple[float, ...]  # a success with 0 to 4 Steps

    @property
    def backlash(self) -> float:
        return self.flicker + self.tear + self.breach


class Headline(NamedTuple):
    """The chances that need no count of Steps."""

    success: float
    critical: float
    fumble: float
    backlash: float


def odds(declaration: Declaration) -> Odds:
    """Work out all of a roll's chances, down to each number of Steps."""
    return _odds(_unnamed(declaration.terms))


def headline(declaration: Declaration) -> Headline:
    """Work out a roll's main chances, which is quicker than `odds`."""
    return _headline(_unnamed(declaration.terms))


def chance_of_success(declaration: Declaration) -> float:
    """The exact chance that a roll succeeds, from 0 to 1."""
    return _chance(_outcomes_for(declaration.terms, _succeeds), _succeeds)


def outcomes(terms: Terms, highest_margin: int) -> list[tuple[Outcome, float]]:
    """Every outcome of a roll, with its chance.

    Margins above `highest_margin` are lumped with it, which makes endless explosions finite and still exact.
    """
    return _judged(terms, list(range(max(0, terms.tn - terms.bonus + highest_margin) + 1)))


def _unnamed(terms: Terms) -> Terms:
    """Drop the modifiers' names, so that rolls which differ only in those share a cached answer."""
    return terms._replace(modifiers=(), caps=())


@lru_cache(maxsize=1024)
def _odds(terms: Terms) -> Odds:
    chances = _outcomes_for(terms, _with_steps)

    def of(happened: _Question) -> float:
        return _chance(chances, happened)

    def with_steps(steps: int) -> float:
        return of(lambda outcome: outcome.success and outcome.steps == steps)

    return Odds(
        success=of(lambda outcome: outcome.success),
        critical=of(lambda outcome: outcome.critical),
        fumble=of(lambda outcome: outcome.fumble),
        flicker=of(lambda outcome: outcome.backlash is Backlash.FLICKER),
        tear=of(lambda outcome: outcome.backlash is Backlash.TEAR),
        breach=of(lambda outcome: outcome.backlash is Backlash.BREACH),
        steps=tuple(map(with_steps, range(MAX_STEPS + 1))),
    )


@lru_cache(maxsize=2048)
def _headline(terms: Terms) -> Headline:
    chances = _outcomes_for(terms, _without_steps)
    return Headline(
        success=_chance(chances, lambda outcome: outcome.success),
        critical=_chance(chances, lambda outcome: outcome.critical),
        fumble=_chance(chances, lambda outcome: outcome.fumble),
        backlash=_chance(chances, lambda outcome: outcome.backlash),
    )


def _succeeds(outcome: Outcome) -> object:
    return outcome.success


def _without_steps(outcome: Outcome) -> object:
    return outcome.success, outcome.critical, outcome.fumble, outcome.backlash


def _with_steps(outcome: Outcome) -> object:
    return _without_steps(outcome), outcome.steps


def _chance(chances: list[tuple[Outcome, float]], happened: _Question) -> float:
    return min(1.0, sum((chance for outcome, chance in chances if happened(outcome)), 0.0))


def _outcomes_for(terms: Terms, question: _Question) -> list[tuple[Outcome, float]]:
    """A roll's outcomes with their chances, where one stands for all that answer `question` as it does."""
    turns = (terms.tn - terms.bonus + margin for margin in _turning_margins(terms.edition.name, question))
    return _judged(terms, [0, *(total for total in turns if total > 0)])


@lru_cache(maxsize=16)
def _turning_margins(edition: EditionName, question: _Question) -> list[int]:
    """The margins at which the answer to `question` may differ from that for a margin of one less."""
    terms = Declaration(pool=1, edition=edition).terms
    other_facts = list(product((False, True), (False, True), range(BREACH_COUNT + 1)))
    answers = {
        margin: [question(judge(terms, terms.tn + margin, *facts)) for facts in other_facts]
        for margin in _TELLING_MARGINS
    }
    return [margin for margin in _TELLING_MARGINS[1:] if answers[margin] != answers[margin - 1]]


def _judged(terms: Terms, starts: list[int]) -> list[tuple[Outcome, float]]:
    return [(judge(terms, *facts), chance) for facts, chance in dice_facts.chances(terms, starts).items()]


def reroll_outcomes(
    declaration: Declaration, dice: Dice, position: int, highest_sum: int
) -> list[tuple[Outcome, float]]:
    """What rerolling one die can lead to. Explosions are followed until they pass `highest_sum`."""
    chains = _chains(highest_sum // SIDES + 1 if declaration.desperation else 0)
    return [(resolve(declaration, (*dice[:position], die, *dice[position + 1 :])), chance) for die, chance in chains]


def _chains(depth: int) -> Iterator[tuple[Die, float]]:
    """Yield each way that one die can fall, with its chance, following up to `depth` explosions."""
    if not depth:
        yield from (((face,), 1 / SIDES) for face in range(1, SIDES + 1))
        return
    for eights in range(depth + 1):
        # The deepest chains also stand for all longer ones, which end on each face equally often.
        chance = SIDES**-eights / (SIDES if eights < depth else SIDES - 1)
        yield from (((*(SIDES,) * eights, last), chance) for last in range(1, SIDES))
