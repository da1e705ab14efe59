"""How many characters an effect reaches, which can grow with its roll's Steps."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import MaxLen
from pydantic import AfterValidator

from engine import limits
from engine.rules.effects.amounts import Amount, plainly
from engine.rules.resolve import MAX_STEPS

ONE = plainly(1)
ALL = plainly(limits.TARGETS)


def _is_a_count(amount: Amount) -> Amount:
    if (
        amount.has_dice
        or amount.waits_for_more_than_steps
        or amount.minus
        or amount.total() < 1
        or str(amount.step).startswith("-")
    ):
        raise ValueError(
            "targets is a number from 1 up, or a base with a figure, or with more for Steps: { base = 1, step = 1 }"
        )
    return amount


Reach = Annotated[Amount, AfterValidator(_is_a_count)]
"""How many targets an entry takes."""


def most_named(reach: Amount) -> int:
    """How many can be named before the roll: as many as the best roll, a channeled Critical, would reach."""
    return min(reach.after(MAX_STEPS + 1).total(), limits.TARGETS)


@dataclass(frozen=True)
class Targets:
    """Those whom a use is aimed at, in the order named, and how many of them it reaches."""

    named: Annotated[tuple[int, ...], MaxLen(limits.TARGETS)]
    reach: Reach = ONE

    def reached(self, steps: int) -> tuple[int, ...]:
        """The first so many, for a roll with this many Steps."""
        return self.named[: self.reach.after(steps).total()]
