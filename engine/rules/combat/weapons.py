"""Weapons, and the harm they do."""

from collections.abc import Iterable
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from engine.rules.combat.count import LOOP
from engine.rules.editions import Edition
from engine.rules.modifiers import Modifier
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.sheet import Skill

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

Rating = Annotated[int, Interval(ge=0, lt=LOOP)]
Tempo = Annotated[int, Interval(ge=1, lt=LOOP)]


@dataclass(frozen=True)
class Weapon:
    name: str
    rating: Rating
    tempo: Tempo
    skill: Skill = Skill.BALLISTICS
    breaker: bool = False

    @property
    def reactions(self) -> tuple[Reaction, ...]:
        """What a target can do about it."""
        return (Reaction.DIVE,) if self.skill is Skill.BALLISTICS else (Reaction.DODGE, Reaction.PARRY)


def armor_against(weapon: Weapon, armor: int, edition: Edition, *, vital: bool) -> int:
    return 0 if vital and edition.vital_strike_ignores_armor else max(armor - weapon.breaker, 0)


def damage(weapon: Weapon, steps: int, armor: int, edition: Edition, *, vital: bool = False) -> int:
    extra = 1 if vital and not edition.vital_strike_ignores_armor else 0
    return max(weapon.rating + steps + extra - armor_against(weapon, armor, edition, vital=vital), 0)


def attack_tempo(weapon: Weapon, modifiers: Iterable[Modifier]) -> int:
    sources, tempo = {each.source for each in modifiers}, weapon.tempo
    if "quick shot" in sources and tempo > FASTEST_QUICK_SHOT:
        tempo -= 1
    if "called shot" in sources:
        tempo += CALLED_SHOT_TEMPO
    return tempo
