"""Every named modifier."""

from functools import lru_cache

from engine.rules.editions import Edition
from engine.rules.modifiers import ASSIST, Modifier, ModifierTrack
from engine.values import replace

AIM = "aim"
AIM_BONUSES = (2, 3, 4)  # for one, two, and three or more actions


def _family(track: ModifierTrack, group: str | None, values: dict[str, int]) -> dict[str, Modifier]:
    """Build modifiers on one track. Those in a `group` share a source, and so do not stack with each other."""
    return {name: Modifier(name, track, value, group or name.lower()) for name, value in values.items()}


_POOL, _ROLL, _TN = ModifierTrack.POOL, ModifierTrack.ROLL, ModifierTrack.TN

CATALOG: dict[str, Modifier] = {
    **_family(_ROLL, AIM, {"Aim": AIM_BONUSES[0]}),
    **_family(_POOL, ASSIST, {"Assist": 1}),
    **_family(_TN, "cover", {"Light Cover": 2, "Hard Cover": 4, "Fortified": 6}),
    **_family(_POOL, "wounds", {"Wounded": -1}),
    **_family(_POOL, None, {"Suppressed": -2, "Called Shot": -2, "Quick Shot": -2, "Off-hand": -2, "Engaged": -2}),
    **_family(_POOL, None, {"Firing into Melee": -2, "Blinded": -4, "Depleted": -1, "No Focus": -2}),
    **_family(_POOL, None, {"Moving Mount": -2}),
    **_family(_ROLL, "quality", {"Poor Quality": -1, "Superior": 1, "Masterwork": 2}),
    **_family(_ROLL, "visibility", {"Dim Light": -2, "Darkness": -2, "Obscured": -2, "Total Darkness": -4}),
    **_family(_ROLL, None, {"Specialization": 1, "Braced": 1, "Specialized Ammo": 1, "Signature Weapon": 1}),
    **_family(_ROLL, None, {"Bonded Focus": 1, "Thin Place": 1, "Set Defense": 2, "Scope": 2, "Ambush": 2}),
    **_family(_ROLL, None, {"Difficult Terrain": -1, "Rushed": -2, "Mounted Untrained": -2}),
    **_family(_ROLL, None, {"Unfamiliar Equipment": -2, "Off Guard": -2}),
    **_family(_TN, "range", {"Point-Blank Pistol": -2, "Point-Blank Shotgun": -2, "Point-Blank Rifle": 2}),
    **_family(_TN, "range", {"Far Pistol": 2, "Extreme Rifle": 2, "Extreme Pistol": 4}),
    **_family(_TN, "size", {"Massive": -4, "Large": -2, "Small": 2, "Tiny": 4}),
    **_family(_TN, "prone", {"Prone Melee": -2, "Prone Ranged": 2}),
    **_family(_TN, None, {"Flanking": -2, "Higher Ground": -1, "Exposed": -1, "Surprised": -2, "Unaware": -2}),
    **_family(_TN, None, {"Grappled": -2, "Rear Attack": -3, "Scrambling": 1, "Fast-Moving": 2}),
}

COUNTED = ("Aim", "Assist", "Wounded")
"""Names that take a number: actions spent, helpers, wound thresholds."""


def priced(modifier: Modifier, edition: Edition) -> Modifier:
    """The modifier at its value in this edition."""
    if modifier.name == "Dim Light" and modifier.source:
        return replace(modifier, value=edition.dim_light)
    return modifier


def counted(name: str, count: int) -> Modifier:
    """The named modifier for this many actions of Aim, helpers or wound thresholds."""
    modifier = CATALOG[name]
    if modifier.source == AIM:
        return replace(modifier, value=AIM_BONUSES[min(count, len(AIM_BONUSES)) - 1])
    return replace(modifier, value=modifier.value * count)


def bulwark(intact_memories: int) -> int:
    """The bonus that Bulwark gives for this many intact Memories."""
    if intact_memories >= 5:
        return 2
    return 1 if intact_memories >= 3 else 0


@lru_cache(maxsize=256)
def automatic(modifier: Modifier) -> Modifier:
    """The modifier, marked as one that the bot added and nobody typed."""
    return replace(modifier, automatic=True)
