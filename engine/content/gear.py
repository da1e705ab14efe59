"""Armour, and everything else that is not a weapon."""

from typing import Annotated, Any

from annotated_types import Interval, MaxLen
from pydantic import AfterValidator

from engine import limits
from engine.content.qualities import QUALITIES
from engine.content.tables import Count, Row, read_table
from engine.errors import listed
from engine.rules.combat.weapons import Ranges, Rating, Tempo, Weapon
from engine.rules.effects.areas import Area, Span
from engine.rules.effects.durations import Until
from engine.rules.effects.moments import Special
from engine.rules.effects.rule import Names, Rules
from engine.rules.sheets.goods import Gear

_OF_ARMOUR = [name for name, each in QUALITIES.items() if each.of == "armour"]


def _of_armour(name: str) -> str:
    if name not in _OF_ARMOUR:
        raise ValueError(f"an item's qualities are {listed(_OF_ARMOUR, 'and')}")
    return name


class _Blast(Row):
    """The attack that an explosive makes."""

    rating: Rating
    tempo: Tempo
    ranges: Ranges = (0, 0, 0)


class GearRow(Row):
    gist: str = ""
    price: Annotated[int, Interval(ge=1, le=limits.SCRIP)] | None = None
    armor: Count = 0
    defense: Annotated[int, Interval(ge=-5, le=5)] = 0
    qualities: Annotated[tuple[Annotated[str, AfterValidator(_of_armour)], ...], MaxLen(len(_OF_ARMOUR))] = ()
    other_names: Names = ()
    in_a_roll: Annotated[str, MaxLen(limits.NAME)] = ""
    blast: _Blast | None = None
    bundle: Count = 0
    rules: Rules = ()
    targets: Annotated[int, Interval(ge=1, le=limits.TARGETS)] = 1
    range: Span | None = None
    area: Area | None = None
    uses: Count = 0
    rounds: bool = False
    tempo: Annotated[int, Interval(ge=0, le=19)] = 0
    limit: Count = 0
    per: Until = Until.SCENE
    left: Annotated[str, MaxLen(limits.NOTE)] = ""
    story: bool = False
    ruling: str = ""

    def named(self, name: str) -> Gear:
        """Make the item that this row describes."""
        fields: dict[str, Any] = {field: getattr(self, field) for field in GearRow.model_fields if field != "blast"}
        rules = (rule for each in self.qualities for rule in QUALITIES[each].rules)
        fields["hardened"] = any(Special.STOPS_A_WOUND in rule.do.special for rule in rules)
        if self.area and "targets" not in self.model_fields_set:
            fields["targets"] = limits.TARGETS
        if self.blast or self.rounds:
            fields["uses"] = self.uses or 1
        weapon = Weapon(name, kind="explosive", **dict(self.blast)) if self.blast else None
        return Gear(name=name, weapon=weapon, **fields)


GEAR = {name: row.named(name) for name, row in read_table("gear", GearRow).items()}
# From each name that finds an item to the name that it is carried under.
GEAR_NAMES = {other: name for name, item in GEAR.items() for other in (name, *item.other_names)}
