"""How far each move goes, and where on the line it ends."""

from enum import StrEnum

from engine.rules.combat.count import CHARGE, CRAWL, DISENGAGE, RUSH, SCRAMBLE, SHIFT, SPRINT
from engine.rules.combat.distances import ARMS_LENGTH, LONGEST

SCRAMBLE_GAINS = 4
CRAWL_METRES = 2
ALONG_THE_LINE = (SHIFT, SCRAMBLE, RUSH, CHARGE, SPRINT, DISENGAGE, CRAWL)
RETREATS = (DISENGAGE, CRAWL)  # These go away from someone, unless told otherwise.
ONLY_ON_A_LINE = (SHIFT, CHARGE)
LEAVES = {SCRAMBLE: "Scrambling", CHARGE: "Charging"}
"""The condition that a move on the line gives whoever makes it."""


class Way(StrEnum):
    """Which way a move goes, as seen from someone else."""

    TOWARD = "toward"
    AWAY = "away"
    PAST = "past"


def farthest(action: str, speed: int) -> int:
    """The most metres that a move covers at this Speed."""
    if not speed:
        return 0
    return {
        SHIFT: speed // 2,
        SCRAMBLE: speed + SCRAMBLE_GAINS,
        RUSH: 2 * speed,
        CHARGE: 2 * speed,
        SPRINT: 3 * speed,
        DISENGAGE: speed,
        CRAWL: CRAWL_METRES,
    }[action]


def heading(start: int, mark: int, way: Way, *, foe: bool) -> int:
    """1 if a move goes up the line, or −1. From the very same spot, away is back toward the mover's own end."""
    is_ahead = mark > start if mark != start else not foe
    return 1 if is_ahead == (way is not Way.AWAY) else -1


def wanted(gap: int, way: Way) -> int:
    """How far a move would go with no limit: to arm's length on the near side or the far, or clean away."""
    return {Way.TOWARD: max(gap - ARMS_LENGTH, 0), Way.PAST: gap + ARMS_LENGTH, Way.AWAY: 2 * LONGEST}[way]


def on_the_line(place: int) -> int:
    """The nearest place to this one that the line has."""
    return max(-LONGEST, min(place, LONGEST))
