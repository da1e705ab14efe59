"""The bestiary."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Self

from annotated_types import Interval, MaxLen
from frozendict import frozendict
from pydantic import model_validator

from engine import limits
from engine.content.abilities import ABILITIES
from engine.content.qualities import with_its_ranges
from engine.content.tables import Row, read_table
from engine.content.talents import TALENTS
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.frozen import Frozen
from engine.rules.combat.weapons import Dice, Grade, Quality, Rating, Tempo, Weapon
from engine.rules.sheets.sheet import MAX_ATTRIBUTE, ShortText
from engine.rules.sheets.skills import Skill
from engine.rules.sheets.talents import Talent

_Positive = Annotated[int, Interval(ge=1, le=limits.FIGURE)]
_Count = Annotated[int, Interval(ge=0, le=limits.FIGURE)]


class Tier(StrEnum):
    MINION = "Minion"
    SOLDIER = "Soldier"
    ELITE = "Elite"
    BOSS = "Boss"


TIER_POINTS = {Tier.MINION: 1, Tier.SOLDIER: 2, Tier.ELITE: 3, Tier.BOSS: 5}
POINTS_WITH_NO_TIER = 2
LEAST_POOLS = {Tier.MINION: 3, Tier.SOLDIER: 5, Tier.ELITE: 6, Tier.BOSS: 8}  # for a foe that is given none
USUAL_TEMPO = 4  # for an attack that is given none
MOST_ATTACKS = 10


@dataclass(frozen=True, kw_only=True)
class Foe:
    """One stat block. A figure that is None follows the sheet's formula."""

    name: str
    gist: str = ""
    ruling: str = ""
    other_names: tuple[str, ...] = ()
    tier: Tier | None
    pool: int
    defense: int | None
    vitality: int | None
    armor: int
    mettle: int
    speed: int | None = None
    echo: int = 1
    attacks: tuple[Weapon, ...]
    tags: tuple[str, ...] = ()  # what it is; rules test for one as they do for a condition
    talents: tuple[str, ...] = ()  # its abilities, and any psionic Talents that it casts
    casts: str = ""  # a discipline, all of whose Talents it has too
    ranks: Frozen[str, int] = field(default_factory=frozendict)  # all of those, by name, as `knowing` finds them

    def knowing(self, talents: Mapping[str, Talent]) -> "Foe":
        """The foe with the Rank of each of its Talents, as a book with these has them."""
        cast = [name for name, each in talents.items() if each.list == self.casts] if self.casts else []
        ranks = {name: talents[name].rank if name in talents else 0 for name in (*self.talents, *cast)}
        return replace(self, ranks=frozendict(ranks))

    @property
    def points(self) -> int:
        """The XP that it adds to an encounter's budget."""
        return TIER_POINTS[self.tier] if self.tier else POINTS_WITH_NO_TIER


class AttackRow(Row):
    """A foe's attack. With neither a `rating` nor a `tempo`, it is the weapon table's."""

    name: ShortText
    rating: Rating | None = None
    tempo: Tempo | None = None
    ranged: bool = False
    breaker: bool = False
    qualities: tuple[Quality, ...] = ()
    grade: Grade | None = None
    pool: Dice | None = None

    @property
    def has_figures(self) -> bool:
        return self.rating is not None or self.tempo is not None

    @model_validator(mode="after")
    def _is_known_or_has_figures(self) -> Self:
        if not self.has_figures and self.name not in WEAPONS_BY_ANY_NAME:
            raise ValueError("that is not in the weapon table, so give its rating and tempo")
        if not self.has_figures and (self.ranged or self.breaker or self.qualities):
            raise ValueError("a weapon from the table takes only a grade and a pool, unless you give its rating")
        return self

    def weapon(self) -> Weapon:
        if not self.has_figures:
            return replace(WEAPONS_BY_ANY_NAME[self.name], grade=self.grade, pool=self.pool)
        rest = self.model_dump(exclude={"ranged", "rating", "tempo"})
        weapon = Weapon(rating=self.rating or 0, tempo=self.tempo or USUAL_TEMPO, **rest)
        return weapon if self.ranged else with_its_ranges(replace(weapon, skill=Skill.MELEE, kind="melee"))


class FoeRow(Row):
    gist: str = ""
    ruling: str = ""
    other_names: tuple[ShortText, ...] = ()
    tier: Tier | None = None
    pool: Dice | None = None
    defense: _Positive | None = None
    vitality: _Positive | None = None
    armor: _Count = 0
    mettle: _Count = 0
    speed: _Count | None = None
    echo: Annotated[int, Interval(ge=1, le=MAX_ATTRIBUTE)] = 1
    attacks: Annotated[tuple[AttackRow, ...], MaxLen(MOST_ATTACKS)] = ()
    tags: tuple[ShortText, ...] = ()
    talents: Annotated[tuple[ShortText, ...], MaxLen(limits.TALENTS)] = ()
    casts: ShortText = ""

    def named(self, name: str) -> Foe:
        """Make the foe that this row describes."""
        return Foe(
            name=name,
            pool=self.pool or LEAST_POOLS[self.tier or Tier.MINION],
            attacks=tuple(each.weapon() for each in self.attacks),
            **self.model_dump(exclude={"attacks", "pool"}),
        )


FOES = {name: row.named(name).knowing(TALENTS | ABILITIES) for name, row in read_table("foes", FoeRow).items()}
FOES_BY_ANY_NAME = FOES | {other: foe for foe in FOES.values() for other in foe.other_names}
