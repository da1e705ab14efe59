"""The numbers that rise and fall in play. Each is declared once, here, and all else reads its declaration."""

from collections.abc import Callable
from dataclasses import dataclass
from enum import StrEnum
from typing import Self

from engine import limits
from engine.rules.sheets.sheet import Sheet

EROSION_STAGES = {7: "Threshold", 5: "Scarring", 3: "Flicker", 1: "Tremor"}


class Health(StrEnum):
    WOUNDED = "Wounded"
    DOWNED = "Downed"
    DEAD = "Dead"


class Weariness(StrEnum):
    FATIGUED = "Fatigued"
    DEPLETED = "Depleted"


@dataclass(frozen=True, kw_only=True)
class TrackRules:
    """How one track behaves: its bounds, where it starts, and the words for its values."""

    label: str
    maximum: int | Callable[[Sheet], int]  # one from the sheet reads `Strain 1/6`; a fixed one just `Fame 4`
    minimum: int | Callable[[Sheet], int] = 0
    starts_full: bool = False
    breaks: bool = False  # it never rests at its maximum
    is_spent: bool = False  # taking more than there is must be refused, where other tracks stop at their minimum
    on_sheet: bool = True
    state: Callable[[int, int, Sheet], str | None] | None = None  # the word for a value, given its maximum


class Track(StrEnum):
    rules: TrackRules

    METTLE = "mettle", TrackRules(label="Mettle", maximum=lambda sheet: sheet.mettle, starts_full=True, is_spent=True)
    STRAIN = (
        "strain",
        TrackRules(
            label="Strain",
            maximum=lambda sheet: sheet.strain_cap,
            state=lambda value, cap, sheet: weariness(value, cap),
        ),
    )
    EROSION = (
        "erosion",
        TrackRules(
            label="Erosion",
            maximum=lambda sheet: sheet.erosion_cap,
            breaks=True,
            state=lambda value, cap, sheet: erosion_stage(value),
        ),
    )
    VITALITY = (
        "vitality",
        TrackRules(
            label="Vitality",
            maximum=lambda sheet: sheet.vitality,
            minimum=lambda sheet: sheet.dead_at,
            starts_full=True,
            state=lambda value, full, sheet: health(value, full, sheet.dead_at),
        ),
    )
    XP = "xp", TrackRules(label="XP", maximum=limits.XP, is_spent=True)
    SCRIP = "scrip", TrackRules(label="Scrip", maximum=limits.SCRIP, is_spent=True)
    LEGEND = "legend", TrackRules(label="Legend", maximum=10)
    OWED = "owed", TrackRules(label="Memories owed", maximum=limits.FIGURE, on_sheet=False)
    TENSION = "tension", TrackRules(label="Tension", maximum=limits.TENSION, on_sheet=False)  # the campaign's

    def __new__(cls, value: str, rules: TrackRules | None = None) -> Self:
        track = str.__new__(cls, value)
        track._value_ = value
        if rules:
            track.rules = rules
        return track

    @property
    def label(self) -> str:
        return self.rules.label

    @property
    def is_gauge(self) -> bool:
        """Whether its maximum comes from the sheet, so that it is shown as `1/6`."""
        return callable(self.rules.maximum)


SHEET_TRACKS = tuple(track for track in Track if track.rules.on_sheet)


def _on(sheet: Sheet, bound: int | Callable[[Sheet], int]) -> int:
    return bound(sheet) if callable(bound) else bound


def maximum(track: Track, sheet: Sheet) -> int:
    return _on(sheet, track.rules.maximum)


def minimum(track: Track, sheet: Sheet) -> int:
    return _on(sheet, track.rules.minimum)


def starting_value(track: Track, sheet: Sheet) -> int:
    return maximum(track, sheet) if track.rules.starts_full else 0


def within_bounds(track: Track, value: int, sheet: Sheet) -> int:
    """The nearest value at which the track can rest. Scrip's maximum only limits what someone asks to add."""
    if track is Track.SCRIP:
        return max(0, min(value, limits.AMOUNT_STORED))
    highest = maximum(track, sheet) - 1 if track.rules.breaks else maximum(track, sheet)
    return max(minimum(track, sheet), min(value, highest))


def state_of(track: Track, value: int, top: int, sheet: Sheet) -> str | None:
    """The word for a track's value, such as `Wounded`, if it has one.

    `top` is the maximum as it was when the track held this value.
    """
    return track.rules.state(value, top, sheet) if track.rules.state else None


FALLEN = (Health.DOWNED, Health.DEAD)


def health(vitality: int, full: int, dead_at: int) -> Health | None:
    """Wounded, Downed or Dead, or None above half Vitality. A Horde, which alone is gone at 0, is never Wounded."""
    if vitality <= 0:
        return Health.DEAD if vitality <= dead_at else Health.DOWNED
    return Health.WOUNDED if 2 * vitality <= full and dead_at else None


def weariness(strain: int, cap: int) -> Weariness | None:
    """Fatigued or Depleted, or None below half the Strain cap."""
    if strain >= cap:
        return Weariness.DEPLETED
    return Weariness.FATIGUED if 2 * strain >= cap else None


def erosion_stage(erosion: int) -> str | None:
    """The name of the stage that this much Erosion has reached, or None for none."""
    return next((name for start, name in EROSION_STAGES.items() if erosion >= start), None)
