"""What a character carries. Each thing is stored with its figures, so a change to the tables leaves it as it was."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, Len

from engine import limits
from engine.rules.combat.weapons import Weapon


@dataclass(frozen=True)
class Armor:
    """What armour or a shield does for whoever carries it."""

    rating: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0
    defense: Annotated[int, Interval(ge=-5, le=5)] = 0
    hardened: bool = False


@dataclass(frozen=True)
class Item:
    """All that is carried under one name. With neither a weapon nor armour, it is plain gear."""

    count: Annotated[int, Interval(ge=1, le=limits.ITEM_COUNT)] = 1
    weapon: Weapon | None = None
    armor: Armor | None = None


@dataclass(frozen=True)
class Held:
    """The weapon in hand."""

    name: Annotated[str, Len(1, limits.NAME)]
    weapon: Weapon | None = None  # None: the sheet names something that the bot has no figures for
