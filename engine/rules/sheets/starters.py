"""The points that a new character has to spend, and whether a sheet matches them."""

from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute

ATTRIBUTE_POINTS = 10
SKILL_POINTS = 11
HIGHEST_ATTRIBUTE = 4
HIGHEST_SKILL = 2


def starter_remark(sheet: Sheet) -> str:
    """One line on how the points compare with a starter's. A stat block, which has a Pool, gets none."""
    if Figure.POOL in sheet.overrides:
        return ""
    if differences := _differences(sheet):
        return f"Not a starter's points: {'; '.join(differences)}."
    return "These points match a starter's."


def _differences(sheet: Sheet) -> list[str]:
    attributes = [sheet.attribute(attribute) for attribute in Attribute]
    return [
        *_compare("attribute", attributes, ATTRIBUTE_POINTS, HIGHEST_ATTRIBUTE),
        *_compare("skill", list(sheet.skills.values()), SKILL_POINTS, HIGHEST_SKILL),
    ]


def _compare(kind: str, ranks: list[int], points: int, highest: int) -> list[str]:
    differences = []
    if sum(ranks) != points:
        differences.append(f"{kind}s total {sum(ranks)}, not {points}")
    if max(ranks, default=0) > highest:
        differences.append(f"the highest {kind} is {max(ranks)}, over {highest}")
    return differences
