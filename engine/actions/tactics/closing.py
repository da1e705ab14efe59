"""How a fighter gets within reach of a target on the line, and what that costs."""

from math import ceil
from typing import NamedTuple

from engine.actions.tactics.choices import Move
from engine.records.character import Character
from engine.rules.combat import moves
from engine.rules.combat.count import CHARGE, RUSH, SHIFT, SPRINT, TEMPOS
from engine.rules.combat.distances import ARMS_LENGTH


class Approach(NamedTuple):
    """The first move toward a place from which to act."""

    gap: int  # in metres, from there to the target
    move: Move | None = None
    ticks: int = 0  # that getting there takes. With none, the action comes in the same turn.


def approach(
    target: Character, gap: int, wanted: int, speed: int, *, may_shift: bool, may_charge: bool
) -> Approach | None:
    """Find the quickest way to be no more than `wanted` metres from a target. Returns None if there is no way."""
    metres = gap - max(wanted, ARMS_LENGTH)
    if metres <= 0:
        return Approach(gap)
    if not speed:
        return None
    end = gap - metres
    if may_shift and metres <= moves.farthest(SHIFT, speed):
        return Approach(end, Move(SHIFT, target, metres=metres))
    if metres <= moves.farthest(RUSH, speed):
        if may_charge:
            return Approach(end, Move(CHARGE, target, metres=metres))
        return Approach(end, Move(RUSH, target, metres=metres), TEMPOS[RUSH])
    most = moves.farthest(SPRINT, speed)
    return Approach(end, Move(SPRINT, target, metres=min(metres, most)), ceil(metres / most) * TEMPOS[SPRINT])
