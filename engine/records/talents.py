"""Talents as the log keeps them."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval

from engine import limits
from engine.rules.sheets.sheet import ShortText


@dataclass(frozen=True)
class Channeling:
    """The purpose of a roll that channels a psionic Talent."""

    rank: Annotated[int, Interval(ge=1, le=5)]
    resonant: bool
    type: Literal["channeling"] = "channeling"
    talent: ShortText = ""
    target: int | None = None


@dataclass(frozen=True, kw_only=True)
class Shot:
    """What makes an attack a psionic Talent."""

    cast: Channeling
    least_tn: Annotated[int, Interval(ge=0, le=limits.TN)]
    tempo: Annotated[int, Interval(ge=0, le=limits.FIGURE)]  # on top of the weapon's


@dataclass(frozen=True)
class Boosted:
    """A Talent that was added to a roll. What it gave the sum or the TN is among the modifiers."""

    talent: ShortText
    damage: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0


@dataclass(frozen=True, kw_only=True)
class TalentUse:
    """A Talent that needs no roll. Its name is its entry's note."""

    target: int | None = None
    tempo: int = 0  # as taken in the Count
    uses_left: int | None = None
    type: Literal["talent"] = "talent"

    @property
    def others(self) -> tuple[int | None, ...]:
        return (self.target,)
