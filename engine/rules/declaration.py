"""Everything that is settled before the dice are rolled."""

from dataclasses import dataclass
from functools import cached_property
from typing import Annotated, NamedTuple

from annotated_types import Interval

from engine import limits
from engine.errors import Refusal
from engine.rules.editions import EDITIONS, Edition, EditionName
from engine.rules.modifiers import ASSIST, ASSIST_CAP, Modifier, ModifierTrack, stack

LADDER = {"Trivial": 5, "Easy": 7, "Routine": 9, "Moderate": 11, "Standard": 13, "Hard": 15, "Legendary": 17}
DEFAULT_TN = LADDER["Standard"]
MIN_TN = LADDER["Trivial"]
MAX_BLEED = 3
ROLL_CAP = 10
KEPT_DICE = 2


class Cap(NamedTuple):
    """A limit that bit."""

    what: str
    limit: int


class Terms(NamedTuple):
    """A declaration after stacking and caps: all that the dice are judged by."""

    edition: Edition
    dice: int  # Bleed Dice included
    bleed: int
    explode: bool
    discard: int
    keep: int
    bonus: int
    tn: int
    modifiers: tuple[Modifier, ...]
    caps: tuple[Cap, ...]


@dataclass(frozen=True, kw_only=True)
class Declaration:
    pool: Annotated[int, Interval(ge=1, le=limits.DICE)]  # attribute + skill
    edition: EditionName = "full"
    unskilled: bool = False
    tn: int = DEFAULT_TN
    modifiers: tuple[Modifier, ...] = ()
    bleed: int = 0
    desperation: bool = False
    blaze: bool = False

    @cached_property
    def terms(self) -> Terms:
        """Raises `Refusal` for a roll that cannot be made."""
        if not 0 <= self.bleed <= MAX_BLEED:
            raise Refusal(f"A roll takes 0 to {MAX_BLEED} Bleed Dice, not {self.bleed}.")
        edition, modifiers, caps = EDITIONS[self.edition], stack(self.modifiers), []

        def capped(what: str, total: int, limit: int) -> int:
            if abs(total) <= abs(limit):
                return total
            caps.append(Cap(what, limit))
            return limit

        def floored(what: str, total: int, limit: int) -> int:
            if total < limit:
                caps.append(Cap(what, limit))
            return max(total, limit)

        helpers = sum(each.value for each in modifiers if each.source == ASSIST)
        values: dict[ModifierTrack, list[int]] = {track: [] for track in ModifierTrack}
        for each in modifiers:
            if each.source != ASSIST:
                values[each.track].append(each.value)

        more_dice, fewer_dice = _bonuses_and_penalties(values[ModifierTrack.POOL])
        pool = self.pool + self.unskilled + more_dice + (edition.blaze_dice if self.blaze else 0)
        pool += capped("Assist", helpers, ASSIST_CAP) + capped("Pool penalties", fewer_dice, -edition.pool_penalty_cap)
        dice = floored("Pool", pool, 1) + self.bleed
        bonuses, penalties = _bonuses_and_penalties(values[ModifierTrack.ROLL])
        bonus = capped("Roll bonuses", bonuses, ROLL_CAP) + capped("Roll penalties", penalties, -ROLL_CAP)
        tn = floored("TN", self.tn + sum(values[ModifierTrack.TN]), MIN_TN)
        if dice > limits.DICE:
            raise Refusal(f"That comes to {dice} dice, and the most in one roll is {limits.DICE}.")
        if tn > limits.TN:
            raise Refusal(f"That comes to TN {tn}, and the highest is {limits.TN}.")
        discard = int(self.unskilled and dice > KEPT_DICE)
        keep = edition.blaze_keeps if self.blaze else KEPT_DICE
        return Terms(edition, dice, self.bleed, self.desperation, discard, keep, bonus, tn, modifiers, tuple(caps))


def _bonuses_and_penalties(values: list[int]) -> tuple[int, int]:
    bonuses = sum(value for value in values if value > 0)
    return bonuses, sum(values) - bonuses
