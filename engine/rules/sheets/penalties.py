"""The effects that a character's tracks bring by themselves."""

from collections.abc import Iterator

from engine.rules.catalog import CATALOG
from engine.rules.checks import Check
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.effects import Checks, Condition, Effect, modifiers_on
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.tracks import Health, Weariness

PHYSICAL = (Attribute.IRON, Attribute.GRIT, Attribute.QUICK)
ERODED_SOCIAL = (Skill.DECEIT, Skill.FORCE, Skill.INSIGHT, Skill.PERSUASION)
TRACK_SOURCES = ("erosion", "fatigued", "depleted")


def _fewer_dice(name: str, dice: int) -> Modifier:
    return Modifier(name, ModifierTrack.POOL, -dice, name.lower())


_WOUNDED = Effect(CATALOG["Wounded"], Checks(attributes=PHYSICAL))
_FATIGUED = Effect(_fewer_dice("Fatigued", 1), Checks((Attribute.QUICK,), (Skill.AWARENESS,)))  # initiative
_DEPLETED = Effect(CATALOG["Depleted"])
_EROSION_FROM = {
    7: Effect(_fewer_dice("Erosion", 3), Checks(skills=(Skill.AWARENESS, *ERODED_SOCIAL))),
    5: Effect(_fewer_dice("Erosion", 2), Checks(skills=(Skill.AWARENESS, *ERODED_SOCIAL))),
    3: Effect(_fewer_dice("Erosion", 2), Checks(skills=(Skill.AWARENESS,))),
}


def _track_effects(health: Health | None, tired: Weariness | None, erosion: int) -> Iterator[Effect]:
    if health:
        yield _WOUNDED
    if tired:
        yield _FATIGUED
    if tired is Weariness.DEPLETED:
        yield _DEPLETED
    for start, effect in _EROSION_FROM.items():
        if erosion >= start:
            yield effect
            return


def track_penalties(check: Check, health: Health | None, tired: Weariness | None, erosion: int) -> list[Modifier]:
    """The penalties that wounds, Strain and Erosion put on a check."""
    return modifiers_on(check, _track_effects(health, tired, erosion))


def condition_penalties(check: Check, condition: Condition, *, attacking: bool = False) -> list[Modifier]:
    """The modifiers that one condition puts on its bearer's check."""
    return modifiers_on(check, condition.effects, attacking=attacking)
