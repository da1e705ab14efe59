"""Rounds, reloads, jams and Suppression, which a gritty campaign counts."""

import zlib
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval

from engine import limits
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.skills import Skill
from engine.values import quickly_made

SLOW_RELOAD_TEMPO = 8
JAMS_UP_TO = 2  # on the jam die


@dataclass(frozen=True, kw_only=True)
class UsedGun:
    """One gun that has been fired in a fight. Any other is full, and works."""

    holder: int | None  # 0: the stash; None: it was dropped
    item: int  # `mark_of` the name that it is carried under
    fired: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0  # since it was last full
    jammed: bool = False
    drawn: bool = True  # it is the one in use, of its holder's guns of that name


def mark_of(name: str) -> int:
    """A checksum of an item's name, so that a fight keeps no word of a player who asks to be forgotten."""
    return zlib.crc32(name.encode())


@quickly_made
@dataclass(frozen=True)
class Gun:
    """A gun as it stands in a fight."""

    name: str
    left: int | None  # None: its rounds are not counted
    capacity: int | None
    jammed: bool
    reloads_slowly: bool
    number: int = 0  # among the fight's used guns; 0 if it is not one of them yet

    @property
    def is_empty(self) -> bool:
        return self.left == 0

    @property
    def is_full(self) -> bool:
        return self.left == self.capacity

    def reload_tempo(self, usual: int) -> int:
        """The Tempo of reloading this gun, given the reload action's usual one."""
        return SLOW_RELOAD_TEMPO if self.reloads_slowly else usual


def is_a_gun(weapon: Weapon) -> bool:
    return weapon.skill is Skill.BALLISTICS and weapon.kind != "explosive"


def gun_of(weapon: Weapon, number: int, used: UsedGun | None, *, carried: bool, reloads_slowly: bool) -> Gun:
    """A gun's state, from its figures and its use so far. Rounds are counted only for one that is carried."""
    capacity = weapon.capacity if carried else None
    left = None if capacity is None else max(capacity - (used.fired if used else 0), 0)
    return Gun(weapon.name, left, capacity, bool(used and used.jammed), reloads_slowly, number)
