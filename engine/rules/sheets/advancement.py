"""What earns XP, what it buys, and what a day of Downtime gives."""

from collections.abc import Iterable
from dataclasses import dataclass, replace
from enum import StrEnum

from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.talents import Need, Talent
from engine.rules.sheets.tracks import Track

AWARDS = {
    "Survival": 1,
    "The Struggle": 1,
    "The Discovery": 1,
    "The Flaw": 1,
    "The Lesson": 1,
    "Burden": 1,
    "Memory Forged": 2,
    "Faction Shift": 2,
    "Nemesis Defeated": 3,
    "Arc Completion": 5,
}

# By the rank that is bought. A mundane Talent's is 0.
ATTRIBUTE_PRICES = {2: 10, 3: 15, 4: 20, 5: 30}
SKILL_PRICES = {1: 4, 2: 6, 3: 9, 4: 15}
TALENT_PRICES = {0: 4, 1: 4, 2: 4, 3: 6, 4: 6, 5: 8}
SPECIALIZATION_PRICE = 5
METTLE_PRICE = 8
EROSION_PRICE = 2
HARDENING_PRICE = 8

RANK_TO_SPECIALIZE = 3
HIGHEST_RANK_NEEDING_CHANNEL = 2


class Downtime(StrEnum):
    RECOVER = "Recover"
    VICE = "Vice"
    ANCHORING = "Anchoring"
    WORK = "Work"


EROSION_EASED = {Downtime.VICE: 1, Downtime.ANCHORING: 2}
WAGE_DIE = 10


@dataclass(frozen=True)
class Specialization:
    skill: Skill
    name: str


Purchase = Attribute | Skill | Specialization | Talent | Pillar | Figure | Track
"""The one `Figure` for sale is Mettle, and the one `Track` is Erosion."""


def price(purchase: Purchase, sheet: Sheet) -> int:
    """The XP that a purchase costs this sheet. An attribute or skill must have a rank left to buy."""
    match purchase:
        case Attribute():
            return ATTRIBUTE_PRICES[sheet.attribute(purchase) + 1]
        case Skill():
            return SKILL_PRICES[sheet.skill(purchase) + 1]
        case Talent():
            return TALENT_PRICES[purchase.rank]
        case Specialization():
            return SPECIALIZATION_PRICE
        case Pillar():
            return HARDENING_PRICE
    return METTLE_PRICE if purchase is Figure.METTLE else EROSION_PRICE


def label(purchase: Purchase, sheet: Sheet) -> str:
    """A purchase's name, as it is offered and as it may be typed."""
    match purchase:
        case Attribute():
            return f"{purchase} {sheet.attribute(purchase) + 1}"
        case Skill():
            return f"{purchase} {sheet.skill(purchase) + 1}"
        case Talent(rank=0):
            return purchase.name if purchase.list else f"{purchase.name} (Talent)"
        case Talent():
            return f"{purchase.name} (Rank {purchase.rank})"
        case Specialization():
            return f"{purchase.skill} ({purchase.name})"
        case Pillar():
            return f"Harden {purchase}"
    return "Mettle +1" if purchase is Figure.METTLE else "Erosion −1"


def improved(sheet: Sheet, purchase: Purchase) -> Sheet:
    """The sheet with a purchase made. Hardening a Memory and easing Erosion leave the sheet as it is."""
    match purchase:
        case Attribute():
            return replace(sheet, attributes=sheet.attributes.set(purchase, sheet.attribute(purchase) + 1))
        case Skill():
            return replace(sheet, skills=sheet.skills.set(purchase, sheet.skill(purchase) + 1))
        case Talent():
            return replace(sheet, talents=sheet.talents.set(purchase.name, purchase.rank))
        case Specialization():
            return replace(sheet, specializations=sheet.specializations.set(purchase.skill, purchase.name))
        case Figure.METTLE:
            return replace(sheet, extra_mettle=sheet.extra_mettle + 1)
    return sheet


def unmet_needs(talent: Talent, sheet: Sheet, owned: Iterable[Talent]) -> list[str]:
    """List, in words, what the sheet lacks for a Talent.

    A table's own psionic Talent counts as being in every discipline.
    """
    needs = list(talent.needs)
    if talent.rank:
        needs.append(Need(((Attribute.ECHO, talent.rank),)))
    if 0 < talent.rank <= HIGHEST_RANK_NEEDING_CHANNEL:
        needs.append(Need(((Skill.CHANNEL, 1),)))
    unmet = [str(need) for need in needs if not need.is_met(sheet)]
    kindred = (each for each in owned if not talent.list or each.list in ("", talent.list))
    if talent.rank > 1 and not any(each.rank == talent.rank - 1 for each in kindred):
        unmet.append(f"a Rank {talent.rank - 1} {talent.list or 'psionic'} Talent")
    return unmet


def shares(scrip: int, people: int) -> tuple[int, int]:
    """Split Scrip evenly. Returns what each gets, and what is left over for the stash."""
    return divmod(scrip, people)
