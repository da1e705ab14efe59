"""Something that weighs on rolls: what it adds, which checks it reaches, and when it ends."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MaxLen

from engine import limits
from engine.rules.checks import Check
from engine.rules.modifiers import Modifier, stack
from engine.rules.sheets.sheet import ShortText
from engine.rules.sheets.skills import Attribute, Skill


@dataclass(frozen=True)
class Checks:
    """The rolls that an effect applies to.

    An empty list sets no limit, so `Checks()` is every roll, even a bare number of dice.
    """

    attributes: tuple[Attribute, ...] = ()
    skills: tuple[Skill, ...] = ()
    attacks: bool = False  # only a roll that is an attack

    def reach(self, check: Check, *, attacking: bool = False) -> bool:
        """Whether this check is one of them."""
        if self.attacks and not attacking:
            return False
        if self.attributes and check.attribute not in self.attributes:
            return False
        return not self.skills or check.skill in self.skills


EVERY_ROLL = Checks()
RANGED = Checks(skills=(Skill.BALLISTICS,))
MELEE = Checks(skills=(Skill.MELEE, Skill.BRAWL))


class Until(StrEnum):
    """When a condition ends, or a limit on uses resets."""

    TURN = "turn"  # the start of its bearer's next one
    FIGHT = "fight"
    SCENE = "scene"
    CAMP = "camp"
    SESSION = "session"
    REMOVED = "removed"


class EachTurn(StrEnum):
    """What happens as its bearer's turn starts."""

    BLEED = "bleed"  # 1 damage
    BLEED_OUT = "bleed out"  # as the Downed do, until stabilized
    LOSE_IT = "lose it"


@dataclass(frozen=True)
class Uses:
    """How often something with a limit has been used."""

    count: Annotated[int, Interval(ge=1, le=limits.FIGURE)]
    until: Until
    since: Annotated[int, Interval(ge=0)] = 0  # the entry of the first use, which tells one scene's from the next's


@dataclass(frozen=True)
class Effect:
    """A modifier, and the rolls that it applies to."""

    modifier: Modifier
    applies: Checks = EVERY_ROLL


@dataclass(frozen=True)
class Condition:
    """A named state of a character, such as Prone.

    It is stored whole, so a later change to the tables leaves it as it was given.
    """

    name: ShortText
    modifiers: Annotated[tuple[Modifier, ...], MaxLen(limits.MODIFIERS)] = ()
    applies: Checks = EVERY_ROLL
    ends: Until = Until.REMOVED
    against: Annotated[tuple[Effect, ...], MaxLen(limits.MODIFIERS)] = ()  # on attacks at its bearer
    ended_by: Annotated[tuple[ShortText, ...], MaxLen(limits.MODIFIERS)] = ()  # its bearer's actions in the Count
    each_turn: EachTurn | None = None
    held_by: Annotated[tuple[int, ...], MaxLen(limits.FIGURE)] = ()  # the other characters in a grapple

    @property
    def effects(self) -> list[Effect]:
        """Its effects on its bearer's own rolls, each marked as coming from this condition."""
        return [
            Effect(replace(each, name=each.name or self.name, via=self.name), self.applies) for each in self.modifiers
        ]


def modifiers_on(check: Check, effects: Iterable[Effect], *, attacking: bool = False) -> list[Modifier]:
    """The modifiers of those effects that apply to this check."""
    return [effect.modifier for effect in effects if effect.applies.reach(check, attacking=attacking)]


def require_consistent(conditions: Sequence[Condition]) -> None:
    """Raise `Refusal` if two conditions contradict each other.

    Otherwise every roll by their bearer, or attack on them, would be refused.
    """
    stack(modifier for each in conditions for modifier in each.modifiers)
    for scope in (RANGED, MELEE):
        against = (effect for each in conditions for effect in each.against)
        stack(effect.modifier for effect in against if effect.applies in (scope, EVERY_ROLL))
