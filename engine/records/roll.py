"""A roll as the log keeps it."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Literal

from engine.records.changes import Change
from engine.rules.checks import Check
from engine.rules.consequences import Price
from engine.rules.declaration import Declaration
from engine.rules.dice import Dice, Die
from engine.rules.editions import Benefit
from engine.rules.memories import Pillar
from engine.rules.modifiers import Modifier
from engine.rules.resolve import Outcome, resolve


@dataclass(frozen=True)
class Side:
    """One side of a contest."""

    side: int
    type: Literal["side"] = "side"


@dataclass(frozen=True)
class Effort:
    """One character's roll in an interval of an extended check."""

    interval: int
    type: Literal["effort"] = "effort"


Purpose = Side | Effort


@dataclass(frozen=True, kw_only=True)
class Roll:
    check: Check
    ranks: str
    declaration: Declaration
    left_out: tuple[Modifier, ...] = ()
    spark: Pillar | None = None
    purpose: Purpose | None = None
    dice: Dice
    first_dice: Dice | None = None  # set once a Push or Steel has changed them
    pushed: dict[int, Die] = field(default_factory=dict)  # the old die, by position
    steeled: Dice | None = None  # the dice that Steel replaced
    benefit: Benefit | None = None
    offer: Price | None = None
    accepted: bool = False
    revision: int = 0  # the last entry that revised it; a control names the one it was drawn for
    standing: tuple[Change, ...] = ()  # its costs and consequences as they are now
    type: Literal["roll"] = "roll"

    @cached_property
    def outcome(self) -> Outcome:
        return resolve(self.declaration, self.dice)

    @property
    def success(self) -> bool:
        return self.outcome.success or self.accepted

    @property
    def steps(self) -> int:
        return self.outcome.steps + (self.benefit is Benefit.STEP)


@dataclass(frozen=True)
class Revision:
    """A Push, Steel, choice or fix: the roll as it was, and as it became."""

    before: Roll
    after: Roll
    type: Literal["revision"] = "revision"
