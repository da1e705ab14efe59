"""Distances on a line, in metres."""

from functools import lru_cache
from typing import Annotated

from annotated_types import Interval

from engine.rules.combat.ranges import Band

LONGEST = 999  # from the party's starting place, either way
ARMS_LENGTH = 2
FORCED_MOVEMENT = "forced movement"  # what `immune` calls being pushed, pulled or swapped
ENDS_OF_BANDS = {Band.POINT_BLANK: ARMS_LENGTH, Band.CLOSE: 5, Band.NEAR: 20, Band.FAR: 50, Band.EXTREME: 2 * LONGEST}

Place = Annotated[int, Interval(ge=-LONGEST, le=LONGEST)]
Distance = Annotated[int, Interval(ge=0, le=LONGEST)]


@lru_cache(maxsize=256)
def band_at(metres: int) -> Band:
    """The range band that a distance falls in."""
    return next(band for band, end in ENDS_OF_BANDS.items() if metres <= end)


def pushed(place: int, origin: int, metres: int, back: int) -> int:
    """Where someone ends up who is pushed away from `origin`, or with negative metres pulled to beside it.

    `back` is the way that they go, 1 or -1, if they stand on that very spot.
    """
    gap = abs(place - origin)
    away = (place - origin) // gap if gap else back
    return max(-LONGEST, min(origin + away * max(gap + metres, min(gap, 1)), LONGEST))
