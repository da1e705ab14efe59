"""Everything that is settled before the dice are rolled."""

from dataclasses import dataclass
from typing import Annotated, NamedTuple

from annotated_types import Interval

from engine import limits
from engine.errors import Refusal
from engine.rules.editions import EDITIONS, Edition, EditionName
from engine.rules.modifiers import ASSIST, ASSIST_CAP, Modifier, ModifierTrack, stack
from engine.values import cached_property, quickly_made

LADDER = {"Trivial": 5, "Easy": 7, "Routine": 9, "Moderate": 11, "Standard": 13, "Hard": 15, "Legendary": 17}
DEFAULT_TN = LADDER["Standard"]
MIN_TN = LADDER["Trivial"]
MAX_BLEED = 3
ROLL_CAP = 10
KEPT_DICE = 2


class Cap(NamedTuple):
    """A limit that changed this roll, kept so that its card can say so."""

    what: str
    limit: int
    uncapped: int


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
    margin: int | None = None


@quickly_made
@dataclass(frozen=True, kw_only=True)
class Declaration:
    """A roll before its dice: the pool, the TN, the modifiers and the stakes."""

    pool: Annotated[int, Interval(ge=1, le=limits.DICE)]  # attribute + skill
    edition: EditionName = "full"
    unskilled: bool = False
    tn: int = DEFAULT_TN
    modifiers: tuple[Modifier, ...] = ()
    bleed: int = 0
    desperation: bool = False
    blaze: bool = False
    margin: Annotated[int, Interval(ge=-limits.FIGURE, le=limits.FIGURE)] | None = None  # if a rule fixes it

    @cached_property
    def terms(self) -> Terms:
        """Stack the modifiers and apply the caps. Raises `Refusal` for a roll that cannot be made."""
        if not 0 <= self.bleed <= MAX_BLEED:
            raise Refusal(f"A roll takes 0 to {MAX_BLEED} Bleed Dice, not {self.bleed}.")
        edition, modifiers = EDITIONS[self.edition], stack(self.modifiers)
        helpers, more_dice, fewer_dice, bonuses, penalties, tn_shift = _totals(modifiers)
        caps: list[Cap] = []
        pool = self.pool + self.unskilled + more_dice + (edition.blaze_dice if self.blaze else 0)
        pool += _at_most(helpers, ASSIST_CAP, "Assist", caps)
        pool += _at_least(fewer_dice, -edition.pool_penalty_cap, "Pool penalties", caps)
        dice = _at_least(pool, 1, "Pool", caps) + self.bleed
        bonus = _at_most(bonuses, ROLL_CAP, "Roll bonuses", caps)
        bonus += _at_least(penalties, -ROLL_CAP, "Roll penalties", caps)
        tn = _at_least(self.tn + tn_shift, MIN_TN, "TN", caps)
        if dice > limits.DICE:
            raise Refusal(f"That comes to {dice} dice, and the most in one roll is {limits.DICE}.")
        if tn > limits.TN:
            raise Refusal(f"That comes to TN {tn}, and the highest is {limits.TN}.")
        discard = int(self.unskilled and dice > KEPT_DICE)
        keep = edition.blaze_keeps if self.blaze else KEPT_DICE
        return Terms(
            edition, dice, self.bleed, self.desperation, discard, keep, bonus, tn, modifiers, tuple(caps), self.margin
        )


def _totals(modifiers: tuple[Modifier, ...]) -> tuple[int, int, int, int, int, int]:
    """Add up the modifiers into the six totals that are capped separately."""
    helpers = more_dice = fewer_dice = bonuses = penalties = tn_shift = 0
    for each in modifiers:
        if each.source == ASSIST:
            helpers += each.value
        elif each.track is ModifierTrack.TN:
            tn_shift += each.value
        elif each.track is ModifierTrack.POOL:
            more_dice, fewer_dice = more_dice + max(each.value, 0), fewer_dice + min(each.value, 0)
        else:
            bonuses, penalties = bonuses + max(each.value, 0), penalties + min(each.value, 0)
    return helpers, more_dice, fewer_dice, bonuses, penalties, tn_shift


def _at_most(total: int, limit: int, what: str, caps: list[Cap]) -> int:
    """Cap a total from above, and add to `caps` if that changed it."""
    if total <= limit:
        return total
    caps.append(Cap(what, limit, total))
    return limit


def _at_least(total: int, limit: int, what: str, caps: list[Cap]) -> int:
    """Cap a total from below, and add to `caps` if that changed it."""
    if total >= limit:
        return total
    caps.append(Cap(what, limit, total))
    return limit
