"""Weapons, and the wounds that they leave."""

from collections.abc import Iterable
from dataclasses import dataclass
from enum import StrEnum
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen

from engine import limits
from engine.rules.catalog import CATALOG
from engine.rules.combat.count import LOOP
from engine.rules.modifiers import Modifier
from engine.rules.sheets.skills import Skill

WOUND_STOPPED = "Hardened armour"  # the use that is counted when a scene's first Grievous Wound is stopped
VITAL_STRIKE_DAMAGE = 1  # in an edition where it does not ignore Armor
GRIEVOUS_DAMAGE = 5
GRIEVOUS_WOUNDS = (
    "Flesh Wound",
    "Flesh Wound",
    "Broken Bone",
    "Broken Bone",
    "Internal Bleeding",
    "Internal Bleeding",
    "Concussion",
    "Arterial Hit",
)  # by the face of a d8
FASTEST_QUICK_SHOT = 3
CALLED_SHOT_TEMPO = 2
SECOND_SHOT_TEMPO = 1  # on top of the weapon's

Rating = Annotated[int, Interval(ge=0, lt=LOOP)]
Tempo = Annotated[int, Interval(ge=1, lt=LOOP)]
Dice = Annotated[int, Interval(ge=1, le=limits.DICE)]
Ranges = Annotated[tuple[Annotated[int, Interval(ge=-10, le=10)], ...], MaxLen(5)]
"""What each range band adds to the TN, nearest first. A weapon does not reach the bands past its last."""


WeaponKind = Literal["pistol", "shotgun", "rifle", "scoped", "heavy", "melee", "explosive"]


class Quality(StrEnum):
    """The qualities that a weapon can be stored with. `engine/content/qualities.toml` says what each does.

    Breaker is stored apart, as `Weapon.breaker`, since it is typed among a weapon's figures.
    """

    AREA_ATTACK = "Area Attack"
    BLEED = "Bleed"
    CONCEALABLE = "Concealable"
    FOCUS = "Focus"
    INTIMIDATING = "Intimidating"
    KNOCKDOWN = "Knockdown"
    LIGHT = "Light"
    MOUNTED_ONLY = "Mounted Only"
    PARRY = "Parry"
    RAPID_CYCLE = "Rapid Cycle"
    REACH = "Reach"
    RELIABLE = "Reliable"
    SCATTER = "Scatter"
    SCOPE = "Scope"
    SLOW_RELOAD = "Slow Reload"
    STUN = "Stun"
    TWO_HANDED = "Two-Handed"
    UNRELIABLE = "Unreliable"
    VOLATILE = "Volatile"


BREAKER = "Breaker"


class Grade(StrEnum):
    POOR = "Poor"
    SUPERIOR = "Superior"
    MASTERWORK = "Masterwork"


GRADE_MODIFIERS = {
    Grade.POOR: CATALOG["Poor Quality"],
    Grade.SUPERIOR: CATALOG["Superior"],
    Grade.MASTERWORK: CATALOG["Masterwork"],
}
GRADE_PRICES = {Grade.POOR: 0.5, Grade.SUPERIOR: 2, Grade.MASTERWORK: 5}  # times the listed one


@dataclass(frozen=True)
class Weapon:
    name: str
    rating: Rating
    tempo: Tempo
    skill: Skill = Skill.BALLISTICS
    breaker: bool = False
    kind: WeaponKind | None = None
    capacity: Annotated[int, Interval(ge=1, le=limits.FIGURE)] | None = None
    qualities: tuple[Quality, ...] = ()
    grade: Grade | None = None
    pool: Dice | None = None  # an attack's own, in place of its wielder's
    ranges: Ranges = ()  # where they differ from those of its kind

    def __hash__(self) -> int:
        return hash(self.name)  # This is far quicker than hashing every figure, and few weapons share a name.


def qualities_of(weapon: Weapon) -> list[str]:
    """Name all of a weapon's qualities."""
    return [*([BREAKER] if weapon.breaker else []), *weapon.qualities]


def attack_tempo(weapon: Weapon, modifiers: Iterable[Modifier], base: int = 0) -> int:
    """An attack's Tempo: `base` or else the weapon's, changed by a Quick Shot or a Called Shot."""
    sources, tempo = {each.source for each in modifiers}, base or weapon.tempo
    if "quick shot" in sources and tempo > FASTEST_QUICK_SHOT:
        tempo -= 1
    if "called shot" in sources:
        tempo += CALLED_SHOT_TEMPO
    return tempo
