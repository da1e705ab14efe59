"""Rounds, reloads, jams and Suppression, which a gritty campaign counts."""

from dataclasses import dataclass

from engine.rules.combat.count import Fighter
from engine.rules.combat.weapons import Grade, Quality, Weapon
from engine.rules.sheets.sheet import Skill

SLOW_RELOAD_TEMPO = 8


@dataclass(frozen=True)
class Gun:
    """A gun as it stands in a fight."""

    name: str
    left: int | None  # None: its rounds are not counted
    capacity: int | None
    jammed: bool
    reloads_slowly: bool

    @property
    def is_empty(self) -> bool:
        return self.left == 0

    @property
    def is_full(self) -> bool:
        return self.left == self.capacity

    def reload_tempo(self, usual: int) -> int:
        return SLOW_RELOAD_TEMPO if self.reloads_slowly else usual


def is_a_gun(weapon: Weapon) -> bool:
    return weapon.skill is Skill.BALLISTICS


def gun_of(fighter: Fighter, weapon: Weapon, *, carried: bool = True) -> Gun:
    capacity = weapon.capacity if carried else None
    fired = sum(each == weapon.name for each in fighter.shots.values())
    left = None if capacity is None else max(capacity - fired, 0)
    return Gun(weapon.name, left, capacity, weapon.name in fighter.jams, Quality.SLOW_RELOAD in weapon.qualities)


def always_jams(weapon: Weapon) -> bool:
    """On a Fumble."""
    return weapon.grade is Grade.POOR or Quality.VOLATILE in weapon.qualities


def may_jam(weapon: Weapon) -> bool:
    """On a Fumble, if the GM says so."""
    return not always_jams(weapon) and Quality.RELIABLE not in weapon.qualities
