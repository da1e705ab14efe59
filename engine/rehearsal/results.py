"""How the fights of a rehearsal ended, and what that comes to."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import Literal, NamedTuple

from engine.rules.combat.count import LOOP

FIGHTS = 1000
LAST_TICK = 10 * LOOP  # a fight that gets this far is a stalemate
_DEVIATIONS = 1.96  # This many standard deviations hold 95% of samples.


class Ending(NamedTuple):
    """How one rehearsed fight ended."""

    won: bool
    lost: bool
    downed: tuple[int, ...]  # those of the party who fell in it, the dead among them
    died: bool  # one of the party, before the fight ended
    ticks: int
    tension: int  # gained

    @property
    def is_a_stalemate(self) -> bool:
        return not (self.won or self.lost)


class Spread(NamedTuple):
    """The median, and the range that holds 8 fights in 10."""

    low: int
    usual: int
    high: int


@dataclass(frozen=True)
class Rehearsal:
    """The endings of all the fights that were played."""

    endings: Sequence[Ending]
    cut_short: Literal["stopped", "time", "restart"] | None = None  # why there are fewer than `FIGHTS`

    def chance(self, happened: Callable[[Ending], object]) -> float:
        """Return the share of the fights in which this happened."""
        return sum(bool(happened(each)) for each in self.endings) / len(self.endings)

    def chance_of_falling(self, character: int) -> float:
        """Return the share of the fights in which this character was Downed or died."""
        return self.chance(lambda each: character in each.downed)

    @property
    def margin(self) -> float:
        """The 95% margin of error. It is widest for a 50% chance, so that one is reported."""
        return _DEVIATIONS * math.sqrt(0.25 / len(self.endings))

    @property
    def ticks(self) -> Spread:
        """How long the fights lasted."""
        return _spread(each.ticks for each in self.endings)

    @property
    def tension(self) -> Spread:
        """How much Tension the fights added."""
        return _spread(each.tension for each in self.endings)


def _spread(values: Iterable[int]) -> Spread:
    ordered = sorted(values)
    tenth = len(ordered) // 10
    return Spread(ordered[tenth], ordered[len(ordered) // 2], ordered[-1 - tenth])
