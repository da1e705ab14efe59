"""Mettle, Strain, Erosion and Vitality: their bounds, and the states they put a character in."""

from enum import StrEnum

from engine import limits
from engine.rules.sheets.sheet import Sheet

EROSION_STAGES = {7: "Threshold", 5: "Scarring", 3: "Flicker", 1: "Tremor"}


class Track(StrEnum):
    METTLE = "mettle"
    STRAIN = "strain"
    EROSION = "erosion"
    VITALITY = "vitality"
    OWED = "owed"  # Memories that must burn
    TENSION = "tension"  # the campaign's, not a character's


SHEET_TRACKS = (Track.METTLE, Track.STRAIN, Track.EROSION, Track.VITALITY)


class Health(StrEnum):
    WOUNDED = "Wounded"
    DOWNED = "Downed"
    DEAD = "Dead"


class Weariness(StrEnum):
    FATIGUED = "Fatigued"
    DEPLETED = "Depleted"


def maximum(track: Track, sheet: Sheet) -> int:
    """The figure after the slash in `Strain 1/6`."""
    match track:
        case Track.METTLE:
            return sheet.mettle
        case Track.STRAIN:
            return sheet.strain_cap
        case Track.EROSION:
            return sheet.erosion_cap
        case Track.VITALITY:
            return sheet.vitality
    return limits.FIGURE


def within_bounds(track: Track, value: int, sheet: Sheet) -> int:
    """The nearest value at which the track can rest. Erosion never rests at its cap: that is a Break."""
    lowest = sheet.dead_at if track is Track.VITALITY else 0
    return max(lowest, min(value, maximum(track, sheet) - (track is Track.EROSION)))


def health(vitality: int, full: int, dead_at: int) -> Health | None:
    if vitality <= 0:
        return Health.DEAD if vitality <= dead_at else Health.DOWNED
    return Health.WOUNDED if 2 * vitality <= full else None


def weariness(strain: int, cap: int) -> Weariness | None:
    if strain >= cap:
        return Weariness.DEPLETED
    return Weariness.FATIGUED if 2 * strain >= cap else None


def erosion_stage(erosion: int) -> str | None:
    return next((name for start, name in EROSION_STAGES.items() if erosion >= start), None)
