"""The Count. Ticks are stored counted from the start of the fight, and shown on the loop."""

from dataclasses import dataclass, replace

LOOP = 20
TENSION_EVERY = 10
INITIATIVE_TN = 11
STABILIZE_TN = 11
SURPRISED_TICK = 6
EXPOSING_TEMPO = 3
STUNNED_TICKS = 3
_START_BY_MARGIN = {10: 0, 7: 2, 4: 3}
_SLOWEST_START = 4

AIM, TAKE_COVER, STABILIZE = "Aim", "Take Cover", "Stabilize"
TEMPOS = {
    "Wait": 1,
    "Draw": 2,
    AIM: 2,
    "Scramble": 3,
    TAKE_COVER: 3,
    "Stand Up": 3,
    "Interact": 4,
    "Speed Reload": 4,
    "Clear a Jam": 4,
    "Grapple": 5,
    "Manual Reload": 6,
    "Recover": 6,
    STABILIZE: 6,
    "Crawl": 6,
}
MOVES = ("Scramble", TAKE_COVER, "Stand Up", "Crawl")


@dataclass(frozen=True, kw_only=True)
class Fighter:
    tick: int
    npc: bool
    margin: int  # of initiative
    quick: int
    surprised: bool = False
    exposed: bool = False
    aim: int = 0  # actions banked
    stable: bool = False
    turn_started: bool = False
    has_acted: bool = False

    @property
    def precedence(self) -> tuple[int, bool, int, int]:
        return self.tick, self.npc, -self.margin, -self.quick

    def after(self, action: str, tempo: int, *, attack: bool = False) -> "Fighter":
        return replace(
            self,
            tick=self.tick + tempo,
            exposed=tempo <= EXPOSING_TEMPO and action != TAKE_COVER,
            aim=0 if attack or action in MOVES else self.aim + (action == AIM),
            turn_started=False,
            has_acted=True,
        )


def starting_tick(margin: int, *, success: bool) -> int:
    if not success:
        return SURPRISED_TICK
    return next((tick for least, tick in _START_BY_MARGIN.items() if margin >= least), _SLOWEST_START)


def on_loop(tick: int) -> int:
    return tick % LOOP


def tension_between(earlier: int, later: int) -> int:
    return later // TENSION_EVERY - earlier // TENSION_EVERY


def next_time_at(loop_tick: int, clock: int) -> int:
    """The first moment, from now on, that falls on this Tick of the loop."""
    return clock + (loop_tick - clock) % LOOP
