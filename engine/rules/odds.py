"""Exact odds for any roll.

The dice fall into three bands: natural 8s, middling faces, and low faces. Once the size of each band is fixed the
bands are independent, every 8 outranks every middling die, and those outrank the low ones. So each band is solved
alone, and `judge` turns the combined facts into outcomes: no rule is repeated here.
"""

from collections import defaultdict
from collections.abc import Callable, Iterator
from dataclasses import dataclass
from math import comb

from engine.rules.declaration import Declaration, Terms
from engine.rules.dice import SIDES, Dice, Die
from engine.rules.ranked import Face, Ranked, Spread
from engine.rules.resolve import BREACH_COUNT, MARGIN_PER_STEP, MAX_STEPS, Backlash, Outcome, judge, resolve

Facts = tuple[int, bool, bool, int]  # the arguments of `judge`


@dataclass(frozen=True)
class Odds:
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


def odds(declaration: Declaration) -> Odds:
    chances = outcomes(declaration.terms, MARGIN_PER_STEP * MAX_STEPS)

    def of(happened: Callable[[Outcome], bool]) -> float:
        return min(1.0, sum((chance for outcome, chance in chances if happened(outcome)), 0.0))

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


def chance_of_success(declaration: Declaration) -> float:
    return min(1.0, sum(chance for outcome, chance in outcomes(declaration.terms, 0) if outcome.success))


def outcomes(terms: Terms, highest_margin: int) -> list[tuple[Outcome, float]]:
    """Margins above `highest_margin` are lumped with it, which makes endless explosions finite and still exact."""
    ceiling = max(0, terms.tn - terms.bonus + highest_margin)
    return [(judge(terms, *facts), chance) for facts, chance in _facts(terms, ceiling).items()]


def _facts(terms: Terms, ceiling: int) -> dict[Facts, float]:
    counts = (False,) * terms.discard + (True,) * terms.keep  # whether each of the highest dice is summed
    eights = Ranked(_eights(ceiling) if terms.explode else [Face(SIDES, 1 / SIDES)], counts, ceiling)
    below = _BelowEight(terms, counts, ceiling)
    facts: dict[Facts, float] = defaultdict(float)
    for count in range(terms.dice + 1):
        ways, two_eights = comb(terms.dice, count), count >= terms.discard + 2
        rest = below.spread(terms.dice - count).items()
        for (high_sum, curses), high_chance in eights.spread(count).items():
            for (low_sum, mostly_low, ones), low_chance in rest:
                key = min(high_sum + low_sum, ceiling), two_eights, mostly_low, min(curses + ones, BREACH_COUNT)
                facts[key] += ways * high_chance * low_chance
    return facts


def _eights(ceiling: int) -> list[Face]:
    """What a natural 8 can explode into, highest first."""
    faces, worth, chance = [], SIDES, 1 / SIDES
    while worth + 1 < ceiling:
        chance /= SIDES
        faces += [Face(worth + last, chance, cursed=last == 1) for last in range(1, SIDES) if worth + last < ceiling]
        worth += SIDES
    cursed = 1 / SIDES / (SIDES - 1) - sum(face.chance for face in faces if face.cursed)
    others = 1 / SIDES - cursed - sum(face.chance for face in faces)
    return [Face(ceiling, others), Face(ceiling, cursed, cursed=True), *reversed(faces)]


class _BelowEight:
    """The dice that are not natural 8s."""

    def __init__(self, terms: Terms, counts: tuple[bool, ...], ceiling: int) -> None:
        self.terms, self.counts = terms, counts
        middling = [Face(face, 1 / SIDES) for face in range(SIDES - 1, terms.edition.low_face, -1)]
        self._middling = [Ranked(middling, counts[taken:], ceiling) for taken in range(len(counts) + 1)]
        self._lows: dict[tuple[int, int], Spread] = {}

    def spread(self, dice: int) -> dict[tuple[int, bool, int], float]:
        """The chance of each kept sum, with whether most of the roll is low and the number of Bleed 1s."""
        total, slots = self.terms.dice, len(self.counts)
        middling = self._middling[min(total - dice, slots)]
        spread: dict[tuple[int, bool, int], float] = defaultdict(float)
        for lows in range(dice + 1):
            ways, low_spread = comb(dice, lows), self._low(lows, min(total - lows, slots)).items()
            for (middle_sum, _), middle_chance in middling.spread(dice - lows).items():
                for (low_sum, ones), low_chance in low_spread:
                    spread[middle_sum + low_sum, 2 * lows > total, ones] += ways * middle_chance * low_chance
        return spread

    def _low(self, lows: int, taken: int) -> Spread:
        """Low dice are 1s, or 1s and 2s. Which of the 1s are Bleed Dice is a draw from the whole roll."""
        if (lows, taken) not in self._lows:
            total, bleed = self.terms.dice, self.terms.bleed
            spread = self._lows[lows, taken] = defaultdict(float)
            for twos in range(lows + 1 if self.terms.edition.low_face == 2 else 1):
                ones, chance = lows - twos, comb(lows, twos) / SIDES**lows
                kept = sum(1 + (place < twos) for place, counted in enumerate(self.counts[taken:][:lows]) if counted)
                for bleeding in range(min(ones, bleed) + 1):
                    share = comb(ones, bleeding) * comb(total - ones, bleed - bleeding) / comb(total, bleed)
                    spread[kept, bleeding] += chance * share
        return self._lows[lows, taken]


def reroll_outcomes(
    declaration: Declaration, dice: Dice, position: int, highest_sum: int
) -> list[tuple[Outcome, float]]:
    """What rerolling one die can lead to. Explosions are followed until they pass `highest_sum`."""
    chains = _chains(highest_sum // SIDES + 1 if declaration.desperation else 0)
    return [(resolve(declaration, (*dice[:position], die, *dice[position + 1 :])), chance) for die, chance in chains]


def _chains(depth: int) -> Iterator[tuple[Die, float]]:
    if not depth:
        yield from (((face,), 1 / SIDES) for face in range(1, SIDES + 1))
        return
    for eights in range(depth + 1):
        # The deepest chains also stand for all longer ones, which end on each face equally often.
        chance = SIDES**-eights / (SIDES if eights < depth else SIDES - 1)
        yield from (((*(SIDES,) * eights, last), chance) for last in range(1, SIDES))
