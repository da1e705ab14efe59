"""Morale: how hard a check is, and what failing it does."""

from enum import StrEnum

from engine.rules.checks import Check
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.skills import Attribute, Skill

LOSING, OUTMATCHED, HOPELESS = 9, 11, 13
PLIGHTS = {LOSING: "Losing", OUTMATCHED: "Outmatched", HOPELESS: "Hopeless", 15: "Certain death"}  # by TN
ALLY_FLED = Modifier("Ally fled", ModifierTrack.TN, 2, "ally fled")
INTIMIDATED = Modifier("Intimidated", ModifierTrack.TN, 2, "intimidated")

INTIMIDATE_CHECKS = (Check(Attribute.IRON, Skill.FORCE), Check(Attribute.SWAY, Skill.FORCE))
INTIMIDATE_BASE_TN = 8  # to which the target's ECHO is added
RALLY_CHECKS = (Check(Attribute.SWAY, Skill.FORCE), Check(Attribute.SWAY, Skill.PERSUASION))
RALLY_TN = 11
RALLIED = "Rallied"  # the condition that a Critical gives


class Failing(StrEnum):
    """What a failed check leaves. Each is the name of a condition."""

    SHAKEN = "Shaken"
    BROKEN = "Broken"
    ROUTED = "Routed"


CAN_BE_RALLIED = (Failing.SHAKEN, Failing.BROKEN)
FAILED_BY = {7: Failing.ROUTED, 4: Failing.BROKEN, 1: Failing.SHAKEN}


def failing(margin: int) -> Failing | None:
    """What a check with this Margin leaves, or None if it holds."""
    return next((result for least, result in FAILED_BY.items() if -margin >= least), None)


def is_desperate(vitality: int, full: int) -> bool:
    """Whether someone who still stands is down to a quarter of their Vitality."""
    return 0 < 4 * vitality <= full
