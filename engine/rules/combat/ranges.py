"""What distance does to an attack."""

from enum import StrEnum

from engine.errors import Refusal
from engine.rules.combat.guns import is_a_gun
from engine.rules.combat.weapons import Weapon, WeaponKind
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.values import once_for_each


class Band(StrEnum):
    POINT_BLANK = "Point-blank"
    CLOSE = "Close"
    NEAR = "Near"
    FAR = "Far"
    EXTREME = "Extreme"


# What each band adds to the TN, nearest first. A weapon does not reach the bands past its last.
_RIFLE = (2, 0, 0, 0, 2)
_BY_KIND: dict[WeaponKind | None, tuple[int, ...]] = {
    "pistol": (-2, 0, 0, 2, 4),
    "shotgun": (-2, 0, 2, 4),
    "rifle": _RIFLE,
    "heavy": _RIFLE,
    "scoped": (2, 0, 0, 0, 0),
    None: (0, 0, 0, 0, 0),  # a gun given only by its figures
}


@once_for_each
def _shifts(weapon: Weapon) -> dict[Band, int]:
    """What each band that the weapon reaches adds to the TN."""
    shifts = weapon.ranges or (_BY_KIND[weapon.kind] if is_a_gun(weapon) else (0,))
    return dict(zip(Band, shifts, strict=False))


def bands_of(weapon: Weapon) -> list[Band]:
    """The range bands that a weapon reaches, nearest first."""
    return list(_shifts(weapon))


def band_modifiers(weapon: Weapon, band: Band | None) -> list[Modifier]:
    """The modifiers for attacking at this range. Raises `Refusal` if the weapon does not reach it."""
    if band is None:
        return []
    shifts = _shifts(weapon)
    if band not in shifts:
        raise Refusal(f"{weapon.name} reaches {list(shifts)[-1]} range, not {band}. Get closer, or use another weapon.")
    return [Modifier(f"{band} range", ModifierTrack.TN, shifts[band], "range")] if shifts[band] else []
