"""The bestiary."""

from dataclasses import dataclass, replace
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MinLen

from engine import limits
from engine.content.qualities import with_its_ranges
from engine.content.tables import Row, read_table
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.rules.combat.weapons import Dice, Grade, Quality, Rating, Tempo, Weapon
from engine.rules.sheets.sheet import ShortText
from engine.rules.sheets.skills import Skill

_Positive = Annotated[int, Interval(ge=1, le=limits.FIGURE)]
_Count = Annotated[int, Interval(ge=0, le=limits.FIGURE)]


class Tier(StrEnum):
    MINION = "Minion"
    SOLDIER = "Soldier"
    ELITE = "Elite"
    BOSS = "Boss"


TIER_POINTS = {Tier.MINION: 1, Tier.SOLDIER: 2, Tier.ELITE: 3, Tier.BOSS: 5}
POINTS_WITH_NO_TIER = 2


@dataclass(frozen=True)
class Foe:
    """One stat block from the bestiary."""

    name: str
    tier: Tier | None
    pool: int
    defense: int
    vitality: int
    armor: int
    mettle: int
    attacks: tuple[Weapon, ...]
    tags: tuple[str, ...] = ()  # what it is; rules test for one as they do for a condition
    talents: tuple[str, ...] = ()  # its abilities, and any psionic Talents that it casts

    @property
    def points(self) -> int:
        """The XP that it adds to an encounter's budget."""
        return TIER_POINTS[self.tier] if self.tier else POINTS_WITH_NO_TIER


class _ListedAttack(Row):
    """A foe's attack with a weapon from the weapon table."""

    name: ShortText
    grade: Grade | None = None
    pool: Dice | None = None

    def weapon(self) -> Weapon:
        return replace(WEAPONS_BY_ANY_NAME[self.name], grade=self.grade, pool=self.pool)


class _OwnAttack(Row):
    """A foe's attack that has figures of its own."""

    name: ShortText
    rating: Rating
    tempo: Tempo
    ranged: bool = False
    breaker: bool = False
    qualities: tuple[Quality, ...] = ()
    pool: Dice | None = None

    def weapon(self) -> Weapon:
        weapon = Weapon(**self.model_dump(exclude={"ranged"}))
        return weapon if self.ranged else with_its_ranges(replace(weapon, skill=Skill.MELEE, kind="melee"))


class _FoeRow(Row):
    tier: Tier | None = None
    pool: Dice
    defense: _Positive
    vitality: _Positive
    armor: _Count = 0
    mettle: _Count = 0
    attacks: Annotated[tuple[_OwnAttack | _ListedAttack, ...], MinLen(1)]
    other_names: tuple[str, ...] = ()
    tags: tuple[ShortText, ...] = ()
    talents: tuple[ShortText, ...] = ()

    def foe(self, name: str) -> Foe:
        figures = self.model_dump(exclude={"attacks", "other_names"})
        return Foe(name, **figures, attacks=tuple(each.weapon() for each in self.attacks))


_ROWS = read_table("foes", _FoeRow)
FOES = {name: row.foe(name) for name, row in _ROWS.items()}
FOES_BY_ANY_NAME = FOES | {other: FOES[name] for name, row in _ROWS.items() for other in row.other_names}
