"""How much a rule does: a base, dice, a figure of its owner's, so much a Step, and a limit."""

import re
from collections.abc import Callable, Sequence
from functools import lru_cache
from typing import Annotated, Any, Literal, Self

from annotated_types import Interval, MaxLen
from pydantic import StrictInt, StringConstraints, model_validator

from engine import limits
from engine.rules.effects.data import Data
from engine.rules.sheets.skills import Attribute, Skill

_DICE = r"^[1-9][0-9]?d([2-9]|1[0-9]|20)$"
_DICE_AND_A_NUMBER = re.compile(r"([0-9]{0,2})[dD]([0-9]{1,2})([+-][0-9]{1,2})?")

Size = Annotated[StrictInt, Interval(ge=-limits.FIGURE, le=limits.FIGURE)]
DiceText = Annotated[str, StringConstraints(pattern=_DICE)]
OwnFigure = Attribute | Skill | Literal["Bulwark", "last hit", "streak"]
"""A figure of the rule's owner, which is read as the rule fires.

A streak is their successes in a row, on the extended check that they are rolling for.
"""
RESULTS = ("margin", "that")
"""The roll's Margin, and what the rule before this one came to. For a hit's first rule, that is the hit's damage."""


class Amount(Data):
    """The sum of `base`, `dice`, the figures that it is `of`, and `step` for `every` so many Steps.

    That sum is then multiplied by `times`, halved, held within `limit` either way, and made negative, if it says so. It
    can be written as a bare number, dice or figure: `2`, `"1d3"`, `"1d4+1"`, `"-GRIT"`.
    """

    base: Annotated[StrictInt, Interval(ge=-limits.AMOUNT, le=limits.AMOUNT)] = 0
    dice: DiceText | None = None
    of: Annotated[tuple[OwnFigure | Literal["margin", "that"], ...], MaxLen(4)] = ()
    step: Size | DiceText = 0
    every: Annotated[StrictInt, Interval(ge=1, le=4)] = 1
    times: Annotated[StrictInt, Interval(ge=1, le=10)] = 1
    halved: bool = False
    limit: Annotated[StrictInt, Interval(ge=0, le=limits.FIGURE)] = limits.FIGURE
    minus: bool = False

    @model_validator(mode="before")
    @classmethod
    def _from_a_short_form(cls, value: Any) -> Any:
        if isinstance(value, int):
            return {"base": value}
        if isinstance(value, str) and (written := _DICE_AND_A_NUMBER.fullmatch(value.replace(" ", ""))):
            count, sides, base = written.groups()
            return {"dice": f"{count or 1}d{sides}"} | ({"base": int(base)} if base else {})
        if isinstance(value, str):
            term = value.removeprefix("-")
            return {"minus": term != value} | ({"dice": term} if re.match(r"\d", term) else {"of": [term]})
        if isinstance(value, dict) and isinstance(value.get("of"), str):
            return value | {"of": [value["of"]]}
        return value

    @model_validator(mode="after")
    def _has_one_kind_of_die(self) -> Self:
        if self.dice and isinstance(self.step, str) and _read(self.dice)[1] != _read(self.step)[1]:
            raise ValueError("dice and step must use the same kind of die")
        return self

    def as_written(self) -> Any:
        return self.base if self.given().keys() <= {"base"} else super().as_written()

    @property
    def has_dice(self) -> bool:
        return self.dice is not None or isinstance(self.step, str)

    @property
    def waits_for_more_than_steps(self) -> bool:
        """Whether it reads the Margin, or what another rule came to."""
        return any(each in RESULTS for each in self.of)

    def for_owner(self, figure: Callable[[OwnFigure], int]) -> "Amount":
        """The amount with its owner's figures added into its base."""
        own = [each for each in self.of if each != "margin" and each != "that"]
        if not own:
            return self
        results = tuple(each for each in self.of if each in RESULTS)
        return self.but(base=_storable(self.base + sum(map(figure, own))), of=results)

    def after(self, steps: int, margin: int = 0, that: int = 0) -> "Amount":
        """The amount with a roll's result worked in. Only its dice are then unknown."""
        if not (self.dice or self.of or self.step):  # Nearly every amount is one of these, and each roll asks often.
            return plainly(self.total())
        times, results = steps // self.every, {"margin": min(max(margin, 0), limits.FIGURE), "that": that}
        base = (
            self.base
            + sum(results[each] for each in self.of)
            + (self.step * times if isinstance(self.step, int) else 0)
        )
        count, sides = self.dice_for(steps)
        known = self.but(
            base=_storable(base), of=(), step=0, every=1, dice=f"{min(count, 99)}d{sides}" if count else None
        )
        return known if count else plainly(known.total())

    def dice_for(self, steps: int) -> tuple[int, int]:
        """How many dice it throws with this many Steps, and their sides."""
        count, sides = _read(self.dice) if self.dice else (0, 0)
        if isinstance(self.step, str):
            more, sides = _read(self.step)
            count += more * (steps // self.every)
        return count, sides

    def total(self, faces: Sequence[int] = ()) -> int:
        """What an amount that waits for no result comes to, with these faces on its dice."""
        total = (self.base + sum(faces)) * self.times
        total = max(-self.limit, min(int(total / 2) if self.halved else total, self.limit))
        return -total if self.minus else total


@lru_cache(maxsize=512)
def plainly(number: int) -> Amount:
    """The amount that is just this number."""
    return Amount.model_construct(base=number)


def _storable(base: int) -> int:
    """Hold a base within the bounds that it is read back with."""
    return max(-limits.AMOUNT, min(base, limits.AMOUNT))


def _read(dice: str) -> tuple[int, int]:
    count, _, sides = dice.partition("d")
    return int(count), int(sides)
