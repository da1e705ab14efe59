"""The Count. Ticks are stored counted from the start of the fight, and shown on the loop."""

from enum import StrEnum

LOOP = 20
TENSION_EVERY = 10
TICKS_IN_A_MINUTE = 60
INITIATIVE_TN = 11
STABILIZE_TN = 11
FIRST_AID_HEALS = 1
BLEEDING_OUT_LOSS = 1  # of Vitality, as each turn starts
SURPRISED_TICK = 6
FOREWARNED_TICK = 2
EXPOSING_TEMPO = 3
STUNNED_TICKS = 3
START_BY_MARGIN = {10: 0, 7: 2, 4: 3}
SLOWEST_START = 4

AIM, TAKE_COVER, STABILIZE, DRAW, GRAPPLE = "Aim", "Take Cover", "Stabilize", "Draw", "Grapple"
SPEED_RELOAD, MANUAL_RELOAD, CLEAR_A_JAM = "Speed Reload", "Manual Reload", "Clear a Jam"
WAIT, HOLD = "Wait", "Hold"
SHIFT, SCRAMBLE, RUSH, CHARGE, SPRINT = "Shift", "Scramble", "Rush", "Charge", "Sprint"
DISENGAGE, CRAWL = "Disengage", "Crawl"
BREAK_FREE = "Break Free"
INTIMIDATE, RALLY = "Intimidate", "Rally"
TEMPOS = {
    SHIFT: 0,
    WAIT: 1,
    DRAW: 2,
    AIM: 2,
    SCRAMBLE: 3,
    TAKE_COVER: 3,
    "Stand Up": 3,
    "Interact": 4,
    DISENGAGE: 4,
    RUSH: 4,
    SPRINT: 4,
    SPEED_RELOAD: 4,
    CLEAR_A_JAM: 4,
    INTIMIDATE: 4,
    RALLY: 4,
    GRAPPLE: 5,
    BREAK_FREE: 5,
    CHARGE: 5,
    MANUAL_RELOAD: 6,
    "Recover": 6,
    STABILIZE: 6,
    CRAWL: 6,
}
MOVES = (SCRAMBLE, TAKE_COVER, "Stand Up", CRAWL, DISENGAGE, RUSH, CHARGE, SPRINT)  # Each loses a banked Aim.
WHILE_DOWNED = (CRAWL, WAIT)
DOWNED_TEMPO = 6  # of either, since each of their turns costs them blood


class Cover(StrEnum):
    LIGHT = "light"
    HARD = "hard"
    FORTIFIED = "fortified"


COVER_CONDITIONS = {Cover.LIGHT: "Light Cover", Cover.HARD: "Hard Cover", Cover.FORTIFIED: "Fortified"}


def starting_tick(margin: int, *, success: bool) -> int:
    """The Tick that an initiative roll starts its fighter on."""
    if not success:
        return SURPRISED_TICK
    return next((tick for least, tick in START_BY_MARGIN.items() if margin >= least), SLOWEST_START)


def on_loop(tick: int) -> int:
    """Where a stored Tick falls on the loop that players see."""
    return tick % LOOP


def tension_between(earlier: int, later: int) -> int:
    """The Tension that the clock adds as it moves from one Tick to another."""
    return later // TENSION_EVERY - earlier // TENSION_EVERY


def next_time_at(loop_tick: int, clock: int) -> int:
    """The first moment, from now on, that falls on this Tick of the loop."""
    return clock + (loop_tick - clock) % LOOP
