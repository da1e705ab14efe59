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
    takes_a_hand: bool | None = None  # None: as the book has it for an item of this name


@dataclass(frozen=True)
class Opened:
    """The one of an item that has been partly used, such as a box of rounds."""

    used: Annotated[int, Interval(ge=1, le=limits.FIGURE)]
    of: Annotated[int, Interval(ge=2, le=limits.FIGURE)]  # the uses in a whole one


@dataclass(frozen=True)
class Item:
    """All that is carried under one name. With neither a weapon nor armour, it is plain gear."""

    count: Annotated[int, Interval(ge=1, le=limits.AMOUNT_STORED)] = 1
    weapon: Weapon | None = None
    armor: Armor | None = None
    opened: Opened | None = None  # it is among the `count`

    def uses_left(self, each: int) -> int:
        """The uses that are left in all of them, if a whole one has `each`. An opened one has at least one."""
        return self.count * each - (min(self.opened.used, each - 1) if self.opened else 0)


@dataclass(frozen=True)
class Held:
    """The weapon in hand."""

    name: Annotated[str, Len(1, limits.NAME)]
    weapon: Weapon | None = None  # None: the sheet names something that the bot has no figures for
