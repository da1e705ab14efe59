"""The chances of the four facts that `judge` asks about a roll's dice.

A die is low, as the edition counts it for a Fumble, or it is high. Once the number of each is fixed the two bands are
independent, and every high die outranks every low one. The high band is the costly one. It does not depend on the TN,
the pool or the Bleed Dice, so one table of it serves many rolls.
"""

from collections import defaultdict
from collections.abc import Sequence
from functools import lru_cache
from itertools import pairwise
from math import comb
from operator import mul

from engine import limits
from engine.rules.declaration import Terms
from engine.rules.dice import SIDES
from engine.rules.ranked import ByDice, Face, Ranked
from engine.rules.resolve import BREACH_COUNT

Facts = tuple[int, bool, bool, int]  # the arguments of `judge`

# A table comes in a few sizes, so that rolls share it and a common roll needs only a small one.
TABLE_DICE = (16, limits.DICE)
TABLE_SUMS = (16, 32, 121)


def chances(terms: Terms, starts: Sequence[int]) -> dict[Facts, float]:
    """The chance of each combination of facts, for a roll on these terms.

    Sums are grouped by `starts`, which rise from 0. Each stands for every sum up to the next, and the last for all that
    are higher.
    """
    counts = (False,) * terms.discard + (True,) * terms.keep  # whether each of the highest dice is summed
    if not terms.explode:
        starts = [start for start in starts if start <= terms.keep * SIDES]
    ceiling, low_face = _size_for(starts[-1], TABLE_SUMS), terms.edition.low_face
    high = _high_dice(terms.explode, low_face, counts, ceiling, _size_for(terms.dice, TABLE_DICE))
    ranges = list(pairwise([*starts, ceiling + terms.keep * SIDES]))
    facts: dict[Facts, float] = defaultdict(float)

    half = (terms.dice + 1) // 2  # with fewer high dice than this, most of the roll is low
    low_dice = [(low[:half], low[half:]) for low in _bleed_ones(terms.dice, terms.bleed, low_face)]
    for start, end in ranges:
        for (eights, curses), by_dice in high.filled(start, end):
            few, many = by_dice[:half], by_dice[half:]
            for ones, (beside_few, beside_many) in enumerate(low_dice if any(by_dice) else ()):
                count = min(curses + ones, BREACH_COUNT)
                facts[start, eights > 1, True, count] += sum(map(mul, few, beside_few))
                facts[start, eights > 1, False, count] += sum(map(mul, many, beside_many))

    for highs in range(min(len(counts), terms.dice + 1)):  # too few to fill the places, so low dice are kept
        for kept, by_ones in _kept_low_dice(terms.dice, terms.bleed, low_face, counts, highs).items():
            for start, end in ranges:
                for (eights, curses), chance in high.unfilled(highs, max(start - kept, 0), max(end - kept, 0)):
                    for ones, low_chance in enumerate(by_ones if chance else ()):
                        facts[start, eights > 1, highs < half, min(curses + ones, BREACH_COUNT)] += chance * low_chance
    return {each: chance for each, chance in facts.items() if chance}


def _size_for(needed: int, sizes: Sequence[int]) -> int:
    """The smallest of the sizes that is enough, or `needed` itself if none is."""
    return next((size for size in sizes if size >= needed), needed)


@lru_cache(maxsize=64)  # room for every table that a legal roll needs
def _high_dice(explode: bool, low_face: int, counts: tuple[bool, ...], ceiling: int, most_dice: int) -> Ranked:
    """Build the table of chances for the high dice."""
    eights = _eights(ceiling) if explode else [Face(SIDES, 1 / SIDES)]
    middling = [Face(face, 1 / SIDES) for face in range(SIDES - 1, low_face, -1)]
    return Ranked([*eights, *middling], counts, ceiling, most_dice)


def _eights(ceiling: int) -> list[Face]:
    """What a natural 8 can explode into, highest first."""
    faces, worth, chance = [], SIDES, 1 / SIDES
    while worth + 1 < ceiling:
        chance /= SIDES
        faces += [Face(worth + last, chance, cursed=last == 1) for last in range(1, SIDES)]
        worth += SIDES
    each_ending = chance / (SIDES - 1)  # of the longer chains, which all reach the ceiling
    return [Face(worth + 2, chance - each_ending), Face(worth + 1, each_ending, cursed=True), *reversed(faces)]


@lru_cache(maxsize=320)
def _bleed_ones(dice: int, bleed: int, low_face: int) -> list[ByDice]:
    """The chance of the low dice in a roll, indexed by the number of Bleed 1s and then by the number of high dice."""
    by_ones = [[0.0] * (dice + 1) for _ in range(bleed + 1)]
    for ones, twos, bleed_ways in _low_bleed_dice(bleed, low_face):
        for others in range(dice - bleed + 1):
            lows = ones + twos + others
            by_ones[ones][dice - lows] += bleed_ways * comb(dice - bleed, others) * low_face**others / SIDES**lows
    return list(by_ones)


@lru_cache(maxsize=512)
def _kept_low_dice(
    dice: int, bleed: int, low_face: int, counts: tuple[bool, ...], highs: int
) -> dict[int, list[float]]:
    """The chance of each sum of kept low dice beside this many high dice, indexed by the number of Bleed 1s."""
    lows, places = dice - highs, counts[highs:dice]
    kept_by_twos = [sum(places) + sum(places[:twos]) for twos in range(len(places) + 1)]
    kept: dict[int, list[float]] = defaultdict(lambda: [0.0] * (bleed + 1))
    for ones, twos, bleed_ways in _low_bleed_dice(bleed, low_face):
        if (others := lows - ones - twos) < 0:
            continue
        chance = bleed_ways * comb(dice - bleed, others) / SIDES**lows
        # Whole numbers, so the subtraction is exact. The last is for enough 2s to take every place.
        ways = [comb(others, more) * (low_face - 1) ** more for more in range(len(places) - twos)]
        for more, count in enumerate([*ways, low_face**others - sum(ways)]):
            kept[kept_by_twos[min(twos + more, len(places))]][ones] += chance * count
    return {total: by_ones for total, by_ones in kept.items() if any(by_ones)}


def _low_bleed_dice(bleed: int, low_face: int) -> list[tuple[int, int, int]]:
    """Each possible count of 1s and of low 2s among the Bleed Dice, with the number of ways to pick those dice."""
    return [
        (ones, twos, comb(bleed, ones) * comb(bleed - ones, twos))
        for ones in range(bleed + 1)
        for twos in range(bleed - ones + 1 if low_face == 2 else 1)
    ]
