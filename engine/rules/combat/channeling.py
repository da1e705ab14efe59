"""The cost, TN, Tempo and Tension of each Rank of psionic Talent."""

from typing import NamedTuple

from engine.rules.declaration import Declaration
from engine.rules.modifiers import Modifier, ModifierTrack, stack
from engine.rules.sheets.tracks import Track
from engine.values import replace

Cost = tuple[Track, int]


class Rank(NamedTuple):
    cost: Cost
    resonant_cost: Cost
    tn: int
    tempo: int
    tension: int


RANKS = {
    1: Rank((Track.STRAIN, 1), (Track.STRAIN, 0), tn=9, tempo=4, tension=0),
    2: Rank((Track.STRAIN, 2), (Track.STRAIN, 1), tn=11, tempo=5, tension=1),
    3: Rank((Track.EROSION, 1), (Track.STRAIN, 2), tn=13, tempo=6, tension=1),
    4: Rank((Track.EROSION, 2), (Track.EROSION, 1), tn=15, tempo=7, tension=2),
    5: Rank((Track.OWED, 1), (Track.OWED, 1), tn=16, tempo=9, tension=2),
}
FAILURE_STRAIN = 1
_RAISED = "rank"


def at_least(tn: int, declaration: Declaration) -> Declaration:
    """Raise a psionic shot's TN to its Rank's `tn`, if the attack's own TN with its modifiers is lower."""
    modifiers = tuple(each for each in declaration.modifiers if each.source != _RAISED)
    attack_tn = declaration.tn + sum(each.value for each in stack(modifiers) if each.track is ModifierTrack.TN)
    if tn and attack_tn < tn:
        modifiers += (Modifier("Up to the Rank's TN", ModifierTrack.TN, tn - attack_tn, _RAISED, automatic=True),)
    return replace(declaration, modifiers=modifiers)
