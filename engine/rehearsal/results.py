"""How the fights of a rehearsal ended, and what that comes to."""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.rules.combat.count import LOOP

FIGHTS = 1000
LAST_TICK = 10 * LOOP  # a fight that gets this far is a stalemate
_DEVIATIONS = 1.96  # that hold 19 samples in 20


class Ending(NamedTuple):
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
    endings: Sequence[Ending]

    def chance(self, happened: Callable[[Ending], object]) -> float:
        return sum(bool(happened(each)) for each in self.endings) / len(self.endings)

    def chance_of_falling(self, character: int) -> float:
        return self.chance(lambda each: character in each.downed)

    @property
    def margin(self) -> float:
        """Of error, for a chance near a half. Any other is surer."""
        return _DEVIATIONS * math.sqrt(0.25 / len(self.endings))

    @property
    def ticks(self) -> Spread:
        return _spread(each.ticks for each in self.endings)

    @property
    def tension(self) -> Spread:
        return _spread(each.tension for each in self.endings)


def _spread(values: Iterable[int]) -> Spread:
    ordered = sorted(values)
    tenth = len(ordered) // 10
    return Spread(ordered[tenth], ordered[len(ordered) // 2], ordered[-1 - tenth])
