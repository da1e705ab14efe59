"""What a character's state adds to a roll by itself."""

from collections.abc import Iterator
from dataclasses import dataclass, replace

from engine.rules.catalog import CATALOG
from engine.rules.checks import INITIATIVE, Check
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.sheet import Attribute, ShortText, Skill
from engine.rules.sheets.tracks import Health, Weariness

PHYSICAL = (Attribute.IRON, Attribute.GRIT, Attribute.QUICK)
CHILLED = (Attribute.ECHO, Attribute.SAVVY)
ERODED_SOCIAL = (Skill.DECEIT, Skill.FORCE, Skill.INSIGHT, Skill.PERSUASION)
TRACK_SOURCES = ("erosion", "fatigued", "depleted")


@dataclass(frozen=True)
class Condition:
    name: ShortText
    modifiers: tuple[Modifier, ...] = ()


SUPPRESSED = Condition("Suppressed", (CATALOG["Suppressed"],))
BLINDED = Condition("Blinded", (CATALOG["Blinded"],))
SHIVER = Condition("Shiver", (Modifier("Shiver", ModifierTrack.POOL, -1, "shiver"),))
BOOK_CONDITIONS = (SUPPRESSED, BLINDED, SHIVER)


def track_penalties(check: Check, health: Health | None, tired: Weariness | None, erosion: int) -> Iterator[Modifier]:
    if health and check.attribute in PHYSICAL:
        yield CATALOG["Wounded"]
    if tired and check == INITIATIVE:
        yield Modifier("Fatigued", ModifierTrack.POOL, -1, "fatigued")
    if tired is Weariness.DEPLETED:
        yield CATALOG["Depleted"]
    if (erosion >= 3 and check.skill is Skill.AWARENESS) or (erosion >= 5 and check.skill in ERODED_SOCIAL):
        yield Modifier("Erosion", ModifierTrack.POOL, -3 if erosion >= 7 else -2, "erosion")


def condition_penalties(check: Check, condition: Condition) -> list[Modifier]:
    if condition == SHIVER and check.attribute not in CHILLED:
        return []
    return [replace(modifier, name=modifier.name or condition.name) for modifier in condition.modifiers]
