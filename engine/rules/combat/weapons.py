"""Weapons, and the harm they do."""

from collections.abc import Iterable
from dataclasses import dataclass

from engine.rules.editions import Edition
from engine.rules.modifiers import Modifier
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.sheet import Skill

GRIEVOUS_DAMAGE = 5
GRIEVOUS_WOUNDS = (*["Flesh Wound"] * 2, *["Broken Bone"] * 2, *["Internal Bleeding"] * 2, "Concussion", "Arterial Hit")
FASTEST_QUICK_SHOT = 3
CALLED_SHOT_TEMPO = 2


@dataclass(frozen=True)
class Weapon:
    name: str
    rating: int
    tempo: int
    skill: Skill = Skill.BALLISTICS
    breaker: bool = False

    @property
    def reactions(self) -> tuple[Reaction, ...]:
        """What a target can do about it."""
        return (Reaction.DIVE,) if self.skill is Skill.BALLISTICS else (Reaction.DODGE, Reaction.PARRY)


WEAPONS = (
    Weapon("Derringer", 2, 3),
    Weapon("Peacemaker", 3, 4),
    Weapon("Volcanic", 3, 4),
    Weapon("LeMat", 3, 5),
    Weapon("Dragoon", 4, 5, breaker=True),
    Weapon("Carbine", 3, 5),
    Weapon("Repeater", 4, 5),
    Weapon("Buffalo Rifle", 5, 6, breaker=True),
    Weapon("Sniper Rifle", 5, 6),
    Weapon("Sawed-Off", 4, 3),
    Weapon("Coach Gun", 4, 4),
    Weapon("Pump-Action", 4, 5),
    Weapon("Gatling", 5, 7),
    Weapon("Brass Knuckles", 1, 2, Skill.BRAWL),
    Weapon("Bowie Knife", 2, 3, Skill.MELEE),
    Weapon("Hatchet", 2, 4, Skill.MELEE),
    Weapon("Saber", 3, 5, Skill.MELEE),
    Weapon("Sledgehammer", 4, 6, Skill.MELEE, breaker=True),
    Weapon("Cavalry Lance", 4, 5, Skill.MELEE),
)


def armor_against(weapon: Weapon, armor: int, edition: Edition, *, vital: bool) -> int:
    return 0 if vital and edition.vital_strike_ignores_armor else max(armor - weapon.breaker, 0)


def damage(weapon: Weapon, steps: int, armor: int, edition: Edition, *, vital: bool = False) -> int:
    extra = vital and not edition.vital_strike_ignores_armor
    return max(weapon.rating + steps + extra - armor_against(weapon, armor, edition, vital=vital), 0)


def attack_tempo(weapon: Weapon, modifiers: Iterable[Modifier]) -> int:
    sources, tempo = {each.source for each in modifiers}, weapon.tempo
    if "quick shot" in sources and tempo > FASTEST_QUICK_SHOT:
        tempo -= 1
    return tempo + CALLED_SHOT_TEMPO * ("called shot" in sources)
