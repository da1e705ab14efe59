"""Talents as the log keeps them."""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen
from frozendict import frozendict

from engine import limits
from engine.records.bounds import EntryNumber
from engine.rules.effects.durations import Until
from engine.rules.effects.firing import Fired
from engine.rules.effects.happenings import EffectDice, Happening, Occasion, happenings
from engine.rules.effects.moments import Moment
from engine.rules.sheets.sheet import ShortText
from engine.rules.sheets.talents import Timing

LONGEST_SUMMARY = 2200


@dataclass(frozen=True)
class Channeling:
    """The purpose of a roll that channels a psionic Talent."""

    rank: Annotated[int, Interval(ge=1, le=5)]
    resonant: bool
    type: Literal["channeling"] = "channeling"
    talent: ShortText = ""
    target: int | None = None
    answers: EntryNumber | None = None  # the roll that it is used on
    free: bool = False  # it is one of the Talent's uses that cost nothing
    spared: bool = False  # its maker channels freely, so a failure costs no Strain either


@dataclass(frozen=True, kw_only=True)
class Shot:
    """What makes an attack a psionic Talent."""

    cast: Channeling
    least_tn: Annotated[int, Interval(ge=0, le=limits.TN)]
    tempo: Annotated[int, Interval(ge=0, le=limits.FIGURE)]  # on top of the weapon's


@dataclass(frozen=True)
class Terms:
    """What the card of a Talent says of the Talent itself."""

    timing: Timing
    per: Until
    also: Annotated[str, MaxLen(limits.NOTE)]
    summary: Annotated[str, MaxLen(LONGEST_SUMMARY)]  # of a passive or a boost


@dataclass(frozen=True, kw_only=True)
class TalentUse:
    """A Talent that needs no roll. Its name is its entry's note."""

    target: int | None = None
    also: Annotated[tuple[int, ...], MaxLen(limits.TARGETS)] = ()  # its targets after the first
    tempo: int = 0  # as taken in the Count
    uses_left: int | None = None
    fired: Annotated[tuple[Fired, ...], MaxLen(limits.FIRED)] = ()
    effect_dice: EffectDice = field(default_factory=frozendict)
    left: Annotated[str, MaxLen(limits.NOTE)] = ""  # to the GM
    terms: Terms | None = None  # given for one of the campaign's own
    type: Literal["talent"] = "talent"

    @property
    def occasion(self) -> Occasion:
        return Occasion(moments=(Moment.USE,), targets=[each for each in self.others if each])

    @property
    def happenings(self) -> list[Happening]:
        """What its rules did."""
        return happenings(self.fired, self.occasion, self.effect_dice)

    @property
    def others(self) -> tuple[int | None, ...]:
        return (self.target, *self.also)
