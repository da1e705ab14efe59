"""What is being rolled, and how many dice a sheet brings to it."""

from dataclasses import dataclass
from functools import cache
from typing import NamedTuple

from engine.errors import NoCharacter
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import USUAL_ATTRIBUTE, Attribute, Skill


@dataclass(frozen=True)
class Check:
    """An attribute with or without a skill, or a bare number of dice."""

    attribute: Attribute | None = None
    skill: Skill | None = None
    dice: int = 0

    @property
    def name(self) -> str:
        """The shortest text that reads back as this check."""
        if self.attribute is None:
            return dice_count(self.dice)
        if self.skill is None:
            return self.attribute
        if USUAL_ATTRIBUTE[self.skill] is self.attribute:
            return self.skill
        if self == FEAR:
            return "Fear"
        return "Initiative" if self == INITIATIVE else f"{self.attribute} + {self.skill}"


@cache
def skill_check(skill: Skill) -> Check:
    """The check of a skill with its usual attribute."""
    return Check(USUAL_ATTRIBUTE[skill], skill)


FEAR = Check(Attribute.ECHO, Skill.RESILIENCE)
INITIATIVE = Check(Attribute.QUICK, Skill.AWARENESS)
COMMON_CHECKS = (*map(skill_check, Skill), FEAR, INITIATIVE)


class Pool(NamedTuple):
    """The dice that a sheet brings to a check, before modifiers."""

    size: int
    unskilled: bool
    ranks: str  # "QUICK 3 + Ballistics 3"; empty when the dice do not come from ranks

    @property
    def dice(self) -> int:
        """The dice to throw. An unskilled roll has one more, and discards its highest."""
        return self.size + self.unskilled


def pool_for(check: Check, sheet: Sheet | None) -> Pool:
    """Work out a sheet's pool for a check. Only a bare number of dice needs no sheet."""
    if check.attribute is None:
        return Pool(check.dice, False, "")
    if sheet is None:
        raise NoCharacter(
            f"{check.name} needs a sheet, and you have no character here. "
            "Build one, or roll a number of dice, such as 6."
        )
    attribute, skill = sheet.attribute(check.attribute), sheet.skill(check.skill)
    if not skill and Figure.POOL in sheet.overrides:
        return Pool(sheet.overrides[Figure.POOL], False, "")
    ranks = f"{check.attribute} {attribute}" + (f" + {check.skill} {skill}" if check.skill else "")
    return Pool(attribute + skill, not skill, ranks)


def dice_count(count: int) -> str:
    """Write a number of dice: `1 die`, `6 dice`."""
    return f"{count} {'die' if count == 1 else 'dice'}"


def read_check(text: str) -> Check:
    """Read `GRIT`, `Focus` or `ECHO + Resilience`."""
    words = [each.strip().lower() for each in text.split("+")]
    attribute = next((each for each in Attribute if each.lower() == words[0]), None)
    skill = next((each for each in Skill if each.lower() == words[-1]), None)
    if len(words) != bool(attribute) + bool(skill):
        raise ValueError(f'"{text}" is not a check; give an attribute, a skill or both, as in "GRIT + Resilience"')
    return skill_check(skill) if skill and not attribute else Check(attribute, skill)
