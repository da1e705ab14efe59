"""The kinds of entry that a campaign can write for itself. One more row here is one more kind."""

from collections.abc import Callable, Collection, Mapping
from dataclasses import dataclass
from typing import Any

from engine.content import abilities
from engine.content.conditions import CONDITION_ROWS, ConditionRow
from engine.content.foes import FOES, FoeRow
from engine.content.gear import GEAR_NAMES, GearRow
from engine.content.tables import Row
from engine.content.talents import INNATE, TALENTS, TalentRow


@dataclass(frozen=True, kw_only=True)
class EntryKind:
    name: str  # as `kind` gives it
    label: str
    row: type[Row]
    files: tuple[str, ...]  # that hold the book's own
    names: Mapping[str, str]  # from each name of one of the book's to its usual one
    in_a_book: Callable[[str, Any], dict[str, Any]]  # given a name and a row, what goes in which fields of a `Book`
    offered_by: str = ""  # the field that puts it on offer to players
    secrets: Collection[str] = ()  # those of the book's that are the GMs' secret
    can_be_public: bool = True
    blank: str  # what the form starts a new one with


def _talent(name: str, row: TalentRow) -> dict[str, Any]:
    return {"innate" if name in INNATE else "talents": row.named(name)}


def _condition(name: str, row: ConditionRow) -> dict[str, Any]:
    return {"conditions": row.named(name), "condition_rows": row}


KINDS = {
    each.name: each
    for each in (
        EntryKind(
            name="talent",
            label="Talent",
            row=TalentRow,
            files=("talents/psionic", "talents/callings", "talents/general", "talents/innate", *abilities.FILES),
            names={name: name for name in (*TALENTS, *INNATE, *abilities.ABILITIES)},
            secrets=abilities.ABILITIES,
            in_a_book=_talent,
            offered_by="list",
            blank='mettle = 1\nrules = [{ on = "roll", if = ["attack"], do = { roll = 2 } }]',
        ),
        EntryKind(
            name="condition",
            label="condition",
            row=ConditionRow,
            files=("conditions",),
            names={name: name for name in CONDITION_ROWS},
            in_a_book=_condition,
            blank='ends = "scene"\nrules = [{ on = "roll", do = { dice = -1 } }]',
        ),
        EntryKind(
            name="item",
            label="item",
            row=GearRow,
            files=("gear",),
            names=GEAR_NAMES,
            in_a_book=lambda name, row: {"items": row.named(name)},
            offered_by="price",
            blank='price = 10\nuses = 1\nrules = [{ on = "use", to = "ally", do = { heal = "1d4" } }]',
        ),
        EntryKind(
            name="foe",
            label="foe",
            row=FoeRow,
            files=("foes",),
            names={any_name: name for name, foe in FOES.items() for any_name in (name, *foe.other_names)},
            in_a_book=lambda name, row: {"foes": row.named(name)},
            secrets=FOES,
            can_be_public=False,
            blank='tier = "Soldier"\npool = 5\ndefense = 9\nvitality = 9\nspeed = 7\n'
            'attacks = [{ name = "Claws", rating = 3, tempo = 4 }]\ntalents = []',
        ),
    )
}
"""An entry that gives no `kind` has that of the book's entry with its name, or else the first."""
