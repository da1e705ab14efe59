"""The resolver beside d20, and the odds beside icepool."""

import math
import statistics
import timeit

import d20
import icepool

from engine.rules.declaration import Declaration
from engine.rules.dice import fair_faces
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.odds import chance_of_success
from engine.rules.resolve import resolve, throw
from tests.bench.forgetful_bot import forget_everything

PLUS_TWO = (Modifier("", ModifierTrack.ROLL, 2),)


def side_by_side(work, ours, theirs, name, repeats, target):
    times = [[timeit.timeit(each, number=repeats) / repeats for each in (ours, theirs)] for _ in range(25)]
    mine, other = (statistics.median(column) * 1e6 for column in zip(*times, strict=True))
    return work, f"{mine:.1f} µs", f"{name} {other:.1f} µs", f"{other / mine:.1f}× faster", f"at least {target}×"


def roll():
    declaration = Declaration(pool=6, modifiers=PLUS_TWO)
    return resolve(declaration, throw(declaration, fair_faces))


def by_icepool(dice):
    """At icepool's default depth. Its caches hang on the evaluators, the pools and the die, so all are fresh."""
    icepool.Pool.clear_cache()
    vars(icepool.evaluator.sum_evaluator).pop("_cache", None)
    return float(icepool.Die(range(1, 9)).explode().pool(dice).highest(2).sum().probability(">=", 13))


async def measure(folder):
    yield side_by_side("Declare, roll and resolve 6 dice with +2", roll, lambda: d20.roll("6d8kh2+2"), "d20", 1000, 3)
    for dice in (6, 13):

        def ours(dice=dice):
            forget_everything()
            return chance_of_success(Declaration(pool=dice, desperation=True))

        assert math.isclose(ours(), by_icepool(dice))
        yield side_by_side(
            f"Chance of success, {dice} exploding dice", ours, lambda dice=dice: by_icepool(dice), "icepool", 3, 10
        )
