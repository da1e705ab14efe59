"""The sum of the highest few of some alike dice, exactly, for every number of dice at once.

Faces are dealt out from the top. Until the places are filled, the ways to deal them do not depend on how many dice
there are, so they are worked out once. The dice after that matter only for their curses.

Chances are only added and multiplied, never subtracted, so rounding cannot lose a remote possibility.
"""

from array import array
from collections import defaultdict
from collections.abc import Iterator, Sequence
from itertools import accumulate, takewhile
from math import comb
from operator import add, mul
from typing import NamedTuple

from engine import limits
from engine.rules.dice import SIDES
from engine.rules.resolve import BREACH_COUNT

Spread = dict[tuple[int, int], float]
"""The chance of each (sum, count toward Backlash)."""

Kind = tuple[int, int]
"""What matters in a hand besides its sum: its kept 8s, up to two, and its Cursed Dice, up to a Breach."""

ByDice = Sequence[float]
"""A chance for each number of dice, from none."""

_Hands = dict[Kind, dict[int, float]]  # then by sum
_Share = tuple[float, ByDice]  # a hand's chance, and that of the other dice filling its places


class Face(NamedTuple):
    """One value that a die can end on, with its chance."""

    worth: int
    chance: float
    cursed: bool = False


class Ranked:
    """A table of the chances of each sum of the highest dice.

    `faces` run from high to low, and their chances may total less than 1. `counts` says which places are summed.

    Sums above `ceiling` are lumped with it.
    """

    def __init__(
        self, faces: Sequence[Face], counts: tuple[bool, ...], ceiling: int, most_dice: int = limits.DICE
    ) -> None:
        self._counts, self._ceiling, self._most_dice = counts or (False,), ceiling, most_dice
        self._never = _packed([0.0] * (most_dice + 1))
        shares: dict[Kind, list[list[_Share]]] = defaultdict(lambda: [[] for _ in range(ceiling + 1)])
        # When one of the top faces takes the last place, the sum is at the ceiling whichever it is.
        top = list(takewhile(lambda face: face.worth >= SIDES and face.worth * sum(counts) >= ceiling, faces))
        lumped, rest = _lumped(top), faces[len(top) :]
        self._deal_out([*lumped, *rest], range(len(lumped)), shares)
        hands = self._deal_out(faces, range(len(top), len(faces)), shares)
        self._unfilled = [
            {kind: [sums.get(total, 0.0) for total in range(ceiling + 1)] for kind, sums in each.items()}
            for each in hands
        ]
        self._filled = {kind: _Sums([self._added(each) for each in by_sum]) for kind, by_sum in shares.items()}

    def unfilled(self, dice: int, low: int, high: int) -> Iterator[tuple[Kind, float]]:
        """Yield the chance of each kind of hand whose sum is in `range(low, high)`, for fewer dice than places."""
        return ((kind, sum(by_sum[low:high])) for kind, by_sum in self._unfilled[dice].items())

    def filled(self, low: int, high: int) -> Iterator[tuple[Kind, ByDice]]:
        """Yield the chances of each kind of hand whose sum is in `range(low, high)`, for enough dice to fill the
        places.
        """
        return ((kind, sums.between(low, high)) for kind, sums in self._filled.items())

    def spread(self, dice: int) -> Spread:
        """The chance of each sum and count of Cursed Dice, for this many dice."""
        spread: Spread = defaultdict(float)
        for total in range(self._ceiling + 1):
            if dice < len(self._counts):
                chances = list(self.unfilled(dice, total, total + 1))
            else:
                chances = [(kind, by_dice[dice]) for kind, by_dice in self.filled(total, total + 1)]
            for (_, curses), chance in chances:
                if chance:
                    spread[total, curses] += chance
        return spread

    def _deal_out(self, faces: Sequence[Face], last: range, shares: dict[Kind, list[list[_Share]]]) -> list[_Hands]:
        """Note the rolls whose last place goes to one of `faces[last]`. Returns the unfilled hands, by dice dealt."""
        hands = [_no_hands() for _ in self._counts]
        hands[0][0, 0][0] = 1.0
        for place, face in enumerate(faces[: last.stop]):
            if place in last:
                self._fill_places(hands, face, faces[place + 1 :], shares)
            self._deal(hands, face)
        return hands

    def _deal(self, hands: list[_Hands], face: Face) -> None:
        """Add the hands that show this face and still have a place free."""
        for dealt in reversed(range(len(hands))):
            for more in range(1, len(hands) - dealt):
                kept, ways = sum(self._counts[dealt : dealt + more]), comb(dealt + more, more) * face.chance**more
                for (eights, curses), sums in hands[dealt].items():
                    kind = _eights_with(eights, face, kept), min(curses + face.cursed * more, BREACH_COUNT)
                    self._add_raised(hands[dealt + more][kind], sums, face.worth * kept, ways)

    def _fill_places(
        self, hands: list[_Hands], face: Face, lower: Sequence[Face], shares: dict[Kind, list[list[_Share]]]
    ) -> None:
        """Note the rolls in which this face takes the last place."""
        showing = _showing_at_least(len(hands), face, lower, self._most_dice)
        for dealt, hand in enumerate(hands):
            kept, ways = sum(self._counts[dealt:]), [comb(dice, dealt) for dice in range(self._most_dice + 1)]
            others = [list(map(mul, ways, [0.0] * dealt + each)) for each in showing[len(hands) - dealt]]
            for (eights, curses), sums in hand.items():
                raised: dict[int, float] = defaultdict(float)
                self._add_raised(raised, sums, face.worth * kept, 1.0)
                for all_curses, by_dice in _with_curses(others, curses):
                    by_sum = shares[_eights_with(eights, face, kept), all_curses]
                    for total, chance in raised.items():
                        by_sum[total].append((chance, by_dice))

    def _add_raised(self, target: dict[int, float], sums: dict[int, float], worth: int, ways: float) -> None:
        """Add `sums` into `target`, raising each sum by `worth` and multiplying each chance by `ways`."""
        ceiling = self._ceiling
        for total, chance in sums.items():
            target[total + worth if total + worth < ceiling else ceiling] += chance * ways

    def _added(self, shares: list[_Share]) -> ByDice:
        """Total the shares into one chance for each number of dice."""
        if not shares:
            return self._never
        chances, by_dice = zip(*shares, strict=True)
        return _packed([sum(map(mul, chances, column)) for column in zip(*by_dice, strict=True)])


class _Sums:
    """The chances of each sum, with running totals from both ends."""

    def __init__(self, exactly: list[ByDice]) -> None:
        self._exactly = exactly
        self._at_most = list(accumulate(exactly, _plus))
        self._at_least = list(accumulate(reversed(exactly), _plus))[::-1]

    def between(self, low: int, high: int) -> ByDice:
        """The chances of a sum in `range(low, high)`."""
        if high >= len(self._exactly):
            return self._at_least[low]
        if low == 0:
            return self._at_most[high - 1]
        return list(map(sum, zip(*self._exactly[low:high], strict=True)))


def _no_hands() -> _Hands:
    return defaultdict(lambda: defaultdict(float))


def _lumped(faces: list[Face]) -> list[Face]:
    """Merge the faces into one clean face and one Cursed face, each worth the least of them."""
    chances = {cursed: sum(each.chance for each in faces if each.cursed == cursed) for cursed in (False, True)}
    return [Face(faces[-1].worth, chance, cursed) for cursed, chance in chances.items() if chance]


def _packed(chances: list[float]) -> ByDice:
    """Store chances in an array, which takes a quarter of a list's memory."""
    return array("d", chances)


def _plus(first: ByDice, second: ByDice) -> ByDice:
    return _packed(list(map(add, first, second))) if any(second) else first


def _eights_with(eights: int, face: Face, kept: int) -> int:
    """The count of kept 8s, up to two, once `kept` dice with this face are added."""
    return min(eights + kept, 2) if face.worth >= SIDES else eights


def _with_curses(by_curses: Sequence[ByDice], more: int) -> list[tuple[int, ByDice]]:
    """Each count of curses that can come about once `more` are added, with its chances."""
    short_of_a_breach = by_curses[: BREACH_COUNT - more]
    breach = list(map(sum, zip(*by_curses[BREACH_COUNT - more :], strict=True)))
    return [(curses, each) for curses, each in enumerate([*short_of_a_breach, breach], more) if any(each)]


def _showing_at_least(most: int, face: Face, lower: Sequence[Face], most_dice: int) -> list[list[list[float]]]:
    """The chance that no die is above `face`: by how many at least show it, then by curses, then by dice."""
    clean = sum(each.chance for each in lower if not each.cursed)
    cursed = sum(each.chance for each in lower if each.cursed)
    shown_clean, shown_cursed = (0.0, face.chance) if face.cursed else (face.chance, 0.0)
    showing = [_die_by_die(1.0, clean + shown_clean, cursed + shown_cursed, [[0.0] * most_dice] * (BREACH_COUNT + 1))]
    for _ in range(most):
        # The newest die either shows the face, so that the others need one fewer, or is lower.
        fewer = _one_more_curse(showing[-1]) if face.cursed else showing[-1]
        shown = [[face.chance * chance for chance in each[:most_dice]] for each in fewer]
        showing.append(_die_by_die(0.0, clean, cursed, shown))
    return showing


def _one_more_curse(by_curses: list[list[float]]) -> list[list[float]]:
    *few, nearly, breach = by_curses
    return [[0.0] * len(breach), *few, list(map(add, nearly, breach))]


def _die_by_die(with_no_dice: float, clean: float, cursed: float, besides: list[list[float]]) -> list[list[float]]:
    """Build chances one die at a time, indexed by curses and then by dice.

    Each new die is clean or Cursed, and adds the chances in `besides`.
    """
    by_curses: list[list[float]] = []
    for curses, extras in enumerate(besides):
        stays = clean + cursed if curses == BREACH_COUNT else clean
        chance = 0.0 if curses else with_no_dice
        by_dice = [chance]
        for one_fewer, extra in zip(by_curses[-1] if curses else [0.0] * len(extras), extras, strict=False):
            chance = chance * stays + one_fewer * cursed + extra
            by_dice.append(chance)
        by_curses.append(by_dice)
    return by_curses
