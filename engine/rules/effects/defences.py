"""What a victim's `harmed` rules make of damage of some kinds. A hit and a rule's damage meet the same ones."""

from collections.abc import Collection, Iterable, Sequence
from typing import NamedTuple

from engine.rules.effects.firing import Fired
from engine.rules.effects.kinds import pass_all
from engine.rules.effects.moments import Moment

RESISTED_TRACKS = ("strain", "erosion")
"""The tracks that someone can be immune to."""


class Factor(NamedTuple):
    """What some damage is multiplied by, and the defence that does it."""

    source: str
    times: float


def meeting(
    fired: Iterable[Fired], victim: int | None, kinds: Collection[str], beside: Sequence[Fired] = ()
) -> list[Fired]:
    """List those of the victim's defences that harm of these kinds sets off. A victim of None is the rules' bearer.

    Only the first of a group counts, and none if the attack's own rules, which are `beside` them, have that group.
    """
    found: list[Fired] = []
    for each in fired:
        rule = each.rule
        fits = rule.on is Moment.HARMED and each.whose == victim and not each.left_out and pass_all(rule.by, kinds)
        if fits and not (rule.do.group and any(rule.do.group == other.rule.do.group for other in (*beside, *found))):
            found.append(each)
    return found


def factor_of(defences: Iterable[Fired]) -> Factor | None:
    """The one multiplier that counts: the smallest if any lessens the damage, and otherwise the largest."""
    found = [Factor(each.source, each.rule.do.damage_times) for each in defences if each.rule.do.damage_times != 1]
    return min(found, key=lambda each: each.times if each.times < 1 else 100 - each.times, default=None)


def multiplied(amount: int, factor: Factor | None) -> int:
    """Some damage times a factor, rounded down. It is never below 0."""
    return max(int(amount * factor.times) if factor else amount, 0)


def sparing(defences: Iterable[Fired], track: str) -> Fired | None:
    """The defence that keeps one of `RESISTED_TRACKS` from rising, if there is one."""
    return next((each for each in defences if track in map(str.lower, each.rule.do.immune)), None)
