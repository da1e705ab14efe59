"""Dice with no rules to them: the game's d3s, d6s and d10s."""

from dataclasses import dataclass
from typing import Annotated, Literal, NamedTuple

from annotated_types import Interval, MaxLen

from engine import limits
from engine.rules.dice import Roller

Face = Annotated[int, Interval(ge=1, le=limits.PLAIN_SIDES)]


class Handful(NamedTuple):
    """One term of a plain roll before it is rolled, such as `2d6`."""

    dice: int
    sides: int
    subtracted: bool = False


@dataclass(frozen=True)
class Thrown:
    """One term of a plain roll, with the faces that came up."""

    sides: Face
    faces: Annotated[tuple[Face, ...], MaxLen(limits.PLAIN_DICE)]
    subtracted: bool = False


@dataclass(frozen=True)
class PlainRoll:
    thrown: Annotated[tuple[Thrown, ...], MaxLen(limits.PLAIN_DICE)]
    bonus: int = 0
    type: Literal["plain roll"] = "plain roll"

    @property
    def total(self) -> int:
        return self.bonus + sum(-sum(each.faces) if each.subtracted else sum(each.faces) for each in self.thrown)


def roll_plain(handfuls: list[Handful], bonus: int, roller: Roller) -> PlainRoll:
    return PlainRoll(tuple(Thrown(sides, tuple(roller(dice, sides)), minus) for dice, sides, minus in handfuls), bonus)
