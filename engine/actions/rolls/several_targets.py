"""Weigh one roll's typed modifiers against each of several targets."""

from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import TypeVar

from engine import limits
from engine.errors import Refusal
from engine.records import striking
from engine.records.roll import Roll
from engine.rules.effects.firing import Fired, figures, on_the_roll
from engine.text.modifiers import Mods

T = TypeVar("T")


def weighed_for_each(targets: Sequence[T], mods: Mods, weigh: Callable[[T, Mods], Roll]) -> Roll:
    """Weigh a roll against each target, and join the results into one roll.

    What was typed counts for the targets that it fits, as `without Light Cover` does. It is refused if it fits none.
    """
    if len(targets) == 1:
        return weigh(targets[0], mods)

    def is_refused(target: T, alone: Mods) -> bool:
        try:
            weigh(target, alone)
        except Refusal:
            return True
        return False

    def counts(target: T, alone: Mods) -> bool:
        return not is_refused(target, alone) or all(is_refused(each, alone) for each in targets)

    def fitted(target: T) -> Mods:
        return replace(
            mods,
            modifiers=tuple(each for each in mods.modifiers if counts(target, Mods((each,)))),
            without=tuple(name for name in mods.without if counts(target, Mods(without=(name,)))),
        )

    def weighed(target: T) -> Roll:
        try:
            return weigh(target, mods)
        except Refusal:
            return weigh(target, fitted(target))

    return striking.join([weighed(each) for each in targets])


def most_targets(roll: Roll) -> int:
    """Return how many targets an attack's rules let it take."""
    return targets_of(roll.fired)


def targets_of(fired: Sequence[Fired]) -> int:
    """Return how many targets these rules let an attack take. An area has no limit of its own."""
    shaping = on_the_roll(fired)
    if any(each.rule.area and not each.rule.do.targets for each in shaping):
        return limits.TARGETS
    return max([1, *(count for _, count in figures(shaping, "targets"))])
