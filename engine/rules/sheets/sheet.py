"""A character's ranks, and the figures that follow from them."""

from dataclasses import dataclass, field
from enum import StrEnum
from typing import Annotated

from annotated_types import Interval, MaxLen
from frozendict import frozendict

from engine import limits
from engine.frozen import Frozen
from engine.rules.sheets.gear import Held, Item
from engine.rules.sheets.skills import Attribute, Skill
from engine.values import cached_property, fields_of

MAX_ATTRIBUTE = 5
MAX_SKILL = 4
MOST_EXTRA_METTLE = 2
LARGEST_HORDE = 10
# What each figure's formula adds to the ranks in it.
BASE_STRAIN_CAP, BASE_EROSION_CAP, BASE_VITALITY, BASE_DEFENSE, BASE_SPEED, BASE_DEATH = 3, 5, 8, 8, 3, 2


class Figure(StrEnum):
    """A number that a sheet may set outright."""

    METTLE = "Mettle"
    STRAIN_CAP = "Strain cap"
    EROSION_CAP = "Erosion cap"
    VITALITY = "Vitality"
    DEFENSE = "Defense"
    ARMOR = "Armor"
    POOL = "Pool"  # a stat block's dice for every skill it does not list
    SPEED = "Speed"


FIGURE_RANGES = {figure: range(1, limits.FIGURE + 1) for figure in Figure} | {
    Figure.METTLE: range(limits.FIGURE + 1),
    Figure.ARMOR: range(limits.FIGURE + 1),
    Figure.SPEED: range(limits.FIGURE + 1),
    Figure.POOL: range(1, limits.DICE + 1),
}

ShortText = Annotated[str, MaxLen(limits.NAME)]


@dataclass(frozen=True)
class Sheet:
    """A character's ranks, Talents and gear. Each figure follows its formula, unless `overrides` sets it."""

    attributes: Frozen[Attribute, Annotated[int, Interval(ge=1, le=MAX_ATTRIBUTE)]] = field(default_factory=frozendict)
    skills: Frozen[Skill, Annotated[int, Interval(ge=1, le=MAX_SKILL)]] = field(default_factory=frozendict)
    specializations: Frozen[Skill, ShortText] = field(default_factory=frozendict)
    overrides: Frozen[Figure, Annotated[int, Interval(ge=0, le=limits.FIGURE)]] = field(default_factory=frozendict)
    held: Held | None = None  # the weapon in hand, which is carried whether or not `items` has it
    origin: ShortText = ""
    tragedy: ShortText = ""
    calling: ShortText = ""
    # Each with its Rank, or 0 if it is mundane.
    talents: Annotated[Frozen[ShortText, Annotated[int, Interval(ge=0, le=5)]], MaxLen(limits.TALENTS)] = field(
        default_factory=frozendict
    )
    # Weapons, armour and all else, by the names that they are carried under.
    items: Annotated[Frozen[ShortText, Item], MaxLen(limits.ITEMS_STORED)] = field(default_factory=frozendict)
    extra_mettle: Annotated[int, Interval(ge=0, le=MOST_EXTRA_METTLE)] = 0  # bought with XP
    foe: ShortText = ""  # the bestiary's entry that it was made from, whatever it is called now
    # The Size that a Horde starts with. Its Vitality then counts its members, and all else here is one member's.
    horde: Annotated[int, Interval(ge=0, le=LARGEST_HORDE)] = 0

    def __getstate__(self) -> dict[str, object]:
        """Leave what has been worked out from it out of a copy."""
        return fields_of(self)

    @property
    def weapon(self) -> str:
        """The name of the weapon in hand, as a written sheet gives it. Empty if there is none."""
        return self.held.name if self.held else ""

    @property
    def gear(self) -> dict[str, int]:
        """Each item's count, as a written sheet lists them."""
        return {name: item.count for name, item in self.items.items()}

    def attribute(self, attribute: Attribute) -> int:
        return self.attributes.get(attribute, 1)

    def skill(self, skill: Skill | None) -> int:
        return self.skills.get(skill, 0) if skill else 0

    @cached_property
    def mettle(self) -> int:
        halved_up = (self.attribute(Attribute.SAVVY) + self.attribute(Attribute.GRIT) + 1) // 2
        return self.overrides.get(Figure.METTLE, halved_up + self.extra_mettle)

    @cached_property
    def strain_cap(self) -> int:
        return self.overrides.get(Figure.STRAIN_CAP, self.attribute(Attribute.GRIT) + BASE_STRAIN_CAP)

    @property
    def erosion_cap(self) -> int:
        return self.overrides.get(Figure.EROSION_CAP, self.attribute(Attribute.ECHO) + BASE_EROSION_CAP)

    @cached_property
    def vitality(self) -> int:
        return self.horde or self.overrides.get(Figure.VITALITY, self.attribute(Attribute.IRON) + BASE_VITALITY)

    @cached_property
    def defense(self) -> int:
        """Defense before gear. `engine.text.gear.equipment.defense_of` adds the gear."""
        best = max(self.attribute(Attribute.QUICK), self.attribute(Attribute.SAVVY))
        return self.overrides.get(Figure.DEFENSE, BASE_DEFENSE + best)

    @property
    def armor(self) -> int:
        """Armor before gear. `engine.text.gear.equipment.armor_of` counts the gear."""
        return self.overrides.get(Figure.ARMOR, 0)

    @property
    def speed(self) -> int:
        return self.overrides.get(
            Figure.SPEED, self.attribute(Attribute.QUICK) + self.skill(Skill.ATHLETICS) + BASE_SPEED
        )

    @cached_property
    def dead_at(self) -> int:
        """The Vitality at which the character dies."""
        return 0 if self.horde else -(self.attribute(Attribute.IRON) + BASE_DEATH)
