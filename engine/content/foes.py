"""The bestiary."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from enum import StrEnum
from typing import Annotated, Self

from annotated_types import Interval, MaxLen
from frozendict import frozendict
from pydantic import BeforeValidator, model_validator

from engine import limits
from engine.content.abilities import ABILITIES
from engine.content.qualities import with_its_ranges
from engine.content.tables import Row, read_table
from engine.content.talents import TALENTS
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.frozen import Frozen
from engine.rules.combat.weapons import Dice, Grade, Quality, Rating, Tempo, Weapon
from engine.rules.effects.moments import Special
from engine.rules.effects.rule import Names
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
PSIONIC = "psionic"  # a tag
_OF_EVERY_PSIONIC = [
    name for name, each in ABILITIES.items() if any(Special.CHANNELS_FREELY in rule.do.special for rule in each.rules)
]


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
    echo: int | None = None
    attacks: tuple[Weapon, ...]
    tags: tuple[str, ...] = ()  # what it is; rules test for one as they do for a condition
    talents: tuple[str, ...] = ()  # its abilities, and any psionic Talents that it casts
    casts: str = ""  # a discipline, all of whose Talents it has too
    ranks: Frozen[str, int] = field(default_factory=frozendict)  # all of those, by name, as `knowing` finds them

    def knowing(self, talents: Mapping[str, Talent]) -> "Foe":
        """The foe with the Rank of each of its Talents, as a book with these has them."""
        cast = [name for name, each in talents.items() if each.list == self.casts] if self.casts else []
        found = (talents.get(name) or Talent(name=name) for name in (*self.talents, *cast))
        ranks = {each.name: each.rank for each in found}
        if PSIONIC in self.tags or any(ranks.values()):
            ranks = dict.fromkeys(_OF_EVERY_PSIONIC, 0) | ranks
        return replace(self, ranks=frozendict(list(ranks.items())[: limits.TALENTS]))

    @property
    def its_echo(self) -> int:
        """Its ECHO. A psionic foe that is given none has half its Pool, as those in the book do, or its best Rank."""
        is_psionic = PSIONIC in self.tags or any(self.ranks.values())
        return self.echo or (min(max((self.pool + 1) // 2, *self.ranks.values()), MAX_ATTRIBUTE) if is_psionic else 1)

    @property
    def points(self) -> int:
        """The XP that it adds to an encounter's budget."""
        return TIER_POINTS[self.tier] if self.tier else POINTS_WITH_NO_TIER


class AttackRow(Row):
    """A foe's attack. One with the name of a weapon in the table is that weapon, with any figures that are given."""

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
        listed = WEAPONS_BY_ANY_NAME.get(self.name)
        if listed and listed.name == self.name:
            return replace(
                listed,
                rating=listed.rating if self.rating is None else self.rating,
                tempo=self.tempo or listed.tempo,
                breaker=listed.breaker or self.breaker,
                qualities=tuple(dict.fromkeys((*listed.qualities, *self.qualities))),
                grade=self.grade,
                pool=self.pool,
            )
        rest = self.model_dump(exclude={"ranged", "rating", "tempo"})
        weapon = Weapon(rating=self.rating or 0, tempo=self.tempo or USUAL_TEMPO, **rest)
        return weapon if self.ranged else with_its_ranges(replace(weapon, skill=Skill.MELEE, kind="melee"))


_Attack = Annotated[AttackRow, BeforeValidator(lambda value: {"name": value} if isinstance(value, str) else value)]


class FoeRow(Row):
    gist: str = ""
    ruling: str = ""
    other_names: Names = ()
    tier: Tier | None = None
    pool: Dice | None = None
    defense: _Positive | None = None
    vitality: _Positive | None = None
    armor: _Count = 0
    mettle: _Count = 0
    speed: _Count | None = None
    echo: Annotated[int, Interval(ge=1, le=MAX_ATTRIBUTE)] | None = None
    attacks: Annotated[tuple[_Attack, ...], MaxLen(MOST_ATTACKS)] = ()
    tags: Names = ()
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
