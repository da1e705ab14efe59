"""What an attack is likely to do. The odds give its outcomes, and `Roll` the damage of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.records.roll import Roll
from engine.rules.dice import SIDES
from engine.rules.effects.averages import mean_damage
from engine.rules.odds import Odds, chance_of_success, odds, outcomes
from engine.rules.resolve import MARGIN_PER_STEP, MAX_STEPS, Outcome
from engine.values import fields_of

HIGHEST_MARGIN_FOLLOWED = 60  # Only exploding dice can pass it, and they almost never do.


class Forecast(NamedTuple):
    odds: Odds  # against the easiest target
    damage: float  # to all targets on average, with a miss as 0, and before any Push, benefit or roll to resist
    hits: dict[int, float]  # the chance for each target
    kills: float = 0  # of Hordes' members, on average


@dataclass(frozen=True, kw_only=True)
class _Supposed(Roll):
    """A roll that is given its outcome, and needs no dice."""

    supposed: Outcome

    @cached_property
    def outcome(self) -> Outcome:
        return self.supposed


def supposing(planned: Roll, outcome: Outcome) -> Roll:
    """Return a planned roll as it would be with this outcome."""
    return _Supposed(**fields_of(planned), supposed=outcome)


def forecast(planned: Roll) -> Forecast:
    """Work out the odds and the average damage of a planned attack.

    It takes a noticeable moment for a large pool, so run it off the event loop.
    """
    strikes = planned.strikes
    hits = {each.attack.target: chance_of_success(each.declaration) for each in strikes}
    damage = sum(_mean_harm(each) for each in strikes if not each.attack.horde)
    kills = sum(_mean_harm(each) for each in strikes if each.attack.horde)
    return Forecast(odds(planned.declaration), damage, hits, kills)


def _mean_harm(strike: Roll) -> float:
    """Work out the average damage to one target, with what rules add to the hit's own, or a Horde's average kills."""
    counts_margin = any("margin" in amount.of for each in strike.fired for amount in each.rule.do.amounts.values())
    highest = HIGHEST_MARGIN_FOLLOWED if counts_margin else MARGIN_PER_STEP * MAX_STEPS
    mean = 0.0
    for outcome, chance in outcomes(strike.declaration.terms, highest):
        roll = supposing(strike, outcome)
        by_rules = mean_damage(roll.fired, roll.occasion, strike.attack.armor) if roll.fired else 0
        misses = max((each.rule.do.miss for each in roll.hit.met), default=0) if roll.hit else 0
        mean += chance * (1 - misses / SIDES) * (roll.kills if strike.attack.horde else roll.damage + by_rules)
    return mean
