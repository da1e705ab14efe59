"""What a roll does to the roller and the table."""

from collections import Counter
from enum import StrEnum

from engine.rules.resolve import Backlash, Outcome
from engine.rules.sheets.tracks import Track

BACKLASH_TRACK = {Backlash.FLICKER: Track.STRAIN, Backlash.TEAR: Track.EROSION, Backlash.BREACH: Track.OWED}


class Price(StrEnum):
    """What the GM may ask for turning a near miss into a success."""

    RESOURCE = "Resource"
    TIME = "Time"
    POSITION = "Position"
    COMPLICATION = "Complication"
    STRAIN = "Harm (1 Strain)"
    INJURY = "Harm (an injury)"


def consequences(outcome: Outcome) -> Counter[Track]:
    """The points that an outcome adds to each track, before any cap."""
    points: Counter[Track] = Counter()
    if outcome.tension:
        points[Track.TENSION] = outcome.tension
    if outcome.backlash:
        points[BACKLASH_TRACK[outcome.backlash]] += 1
    return points


def point_names(points: Counter[Track]) -> dict[str, Track]:
    """Name each single point, as in `tension:0`, so that two versions of a roll can be compared point by point."""
    return {f"{track}:{point}": track for track in points for point in range(points[track])}
