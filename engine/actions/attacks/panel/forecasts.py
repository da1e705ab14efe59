"""What an attack is likely to do. The odds give its outcomes, and `Roll` the damage of each."""

from dataclasses import dataclass
from functools import cached_property
from typing import NamedTuple

from engine.records.roll import Roll
from engine.rules.odds import Odds, odds, outcomes
from engine.rules.resolve import MARGIN_PER_STEP, MAX_STEPS, Outcome


class Forecast(NamedTuple):
    odds: Odds
    damage: float  # on average, with a miss as 0, and before any Push or Critical benefit


@dataclass(frozen=True, kw_only=True)
class _Supposed(Roll):
    """A roll that is given its outcome, and needs no dice."""

    supposed: Outcome

    @cached_property
    def outcome(self) -> Outcome:
        return self.supposed


def forecast(planned: Roll) -> Forecast:
    """Work out the odds and the average damage of a planned attack.

    It takes a noticeable moment for a large pool, so run it off the event loop.
    """
    possible = outcomes(planned.declaration.terms, MARGIN_PER_STEP * MAX_STEPS)
    damage = sum(chance * _Supposed(**vars(planned), supposed=outcome).damage for outcome, chance in possible)
    return Forecast(odds(planned.declaration), damage)
