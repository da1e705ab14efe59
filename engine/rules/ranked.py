"""The sum of the highest few of some alike dice, exactly."""

from collections import defaultdict
from collections.abc import Sequence
from math import comb
from typing import NamedTuple

from engine.rules.resolve import BREACH_COUNT

Spread = dict[tuple[int, int], float]
"""The chance of each (sum, count toward Backlash)."""


class Face(NamedTuple):
    worth: int
    chance: float
    cursed: bool = False


class Ranked:
    """`faces` run from high to low, and their chances may total less than 1. `counts` says which places are summed.

    Faces are dealt out from the top. Until the places are filled, the ways to deal them do not depend on how many
    dice there are, so they are worked out once. The dice after that matter only for their curses.
    """

    def __init__(self, faces: Sequence[Face], counts: tuple[bool, ...], ceiling: int) -> None:
        self._places = len(counts)
        self._spreads: dict[int, Spread] = {}
        # Each face with the hands it could complete: by dice dealt before it, the spread once it fills the rest.
        self._finishes: list[tuple[Face, int, Spread, float, float]] = []
        self._hands: list[Spread] = [defaultdict(float) for _ in counts]  # by dice dealt
        self._clean = sum(face.chance for face in faces if not face.cursed)
        self._cursed = sum(face.chance for face in faces if face.cursed)
        if counts:
            self._hands[0][0, 0] = 1.0
            self._deal(faces, counts, ceiling)

    def _deal(self, faces: Sequence[Face], counts: tuple[bool, ...], ceiling: int) -> None:
        clean, cursed = self._clean, self._cursed
        for face in faces:
            clean, cursed = (clean, cursed - face.chance) if face.cursed else (clean - face.chance, cursed)
            for dealt in reversed(range(self._places)):
                hand = self._hands[dealt].items()
                for more in range(1, self._places - dealt + 1 if hand else 0):
                    worth, full = face.worth * sum(counts[dealt : dealt + more]), dealt + more == self._places
                    weight = 1.0 if full else comb(dealt + more, more) * face.chance**more
                    grown: Spread = defaultdict(float) if full else self._hands[dealt + more]
                    for (total, curses), chance in hand:
                        grown[min(total + worth, ceiling), curses + (face.cursed and not full) * more] += (
                            chance * weight
                        )
                    if full:
                        self._finishes.append((face, dealt, grown, max(clean, 0.0), max(cursed, 0.0)))

    def spread(self, dice: int) -> Spread:
        if dice not in self._spreads:
            self._spreads[dice] = self._hands[dice] if dice < self._places else self._with_places_filled(dice)
        return self._spreads[dice]

    def _with_places_filled(self, dice: int) -> Spread:
        spread: Spread = defaultdict(float)
        if not self._places:
            return {(0, curses): chance for curses, chance in enumerate(_by_curses(dice, self._clean, self._cursed))}
        for face, dealt, hands, clean, cursed in self._finishes:
            # The other dice are all at most this face: every such roll, less those that show it too seldom.
            left, more_clean = dice - dealt, 0 if face.cursed else face.chance
            by_curses = _by_curses(left, clean + more_clean, cursed + face.chance - more_clean)
            for showing in range(self._places - dealt):
                ways = comb(left, showing) * face.chance**showing
                for curses, chance in enumerate(_by_curses(left - showing, clean, cursed)):
                    by_curses[min(curses + face.cursed * showing, len(by_curses) - 1)] -= ways * chance
            ways = comb(dice, dealt)
            for more, rest_chance in enumerate(by_curses):
                for (total, curses), chance in hands.items() if rest_chance > 0 else ():
                    spread[total, min(curses + more, BREACH_COUNT)] += ways * chance * rest_chance
        return spread


def _by_curses(dice: int, clean: float, cursed: float) -> list[float]:
    """The chance that these dice all fall among some faces, by how many are Cursed. The last is that many or more."""
    if not cursed:
        return [clean**dice]
    few = [comb(dice, n) * cursed**n * clean ** (dice - n) for n in range(min(dice, BREACH_COUNT))]
    return [*few, max(0.0, (clean + cursed) ** dice - sum(few))]
