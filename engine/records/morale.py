"""The purposes of the rolls that test, break and restore a side's nerve."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Len, MaxLen

from engine import limits
from engine.rules.combat.morale import Failing, failing

_Traits = Annotated[str, MaxLen(limits.NOTE)]


@dataclass(frozen=True)
class Nerve:
    """One of those who check, and what their traits add to the side's roll."""

    character: int
    bonus: int = 0
    traits: _Traits = ""


@dataclass(frozen=True)
class MoraleCheck:
    """The purpose of a side's one roll for morale. The first of them makes it, so their bonus is in its sum."""

    nerves: Annotated[tuple[Nerve, ...], Len(1, limits.FIGURE)]
    type: Literal["morale"] = "morale"

    @property
    def who(self) -> tuple[int, ...]:
        return tuple(each.character for each in self.nerves)

    def results(self, margin: int, *, success: bool) -> dict[Nerve, Failing | None]:
        """What the roll leaves each of them, with their own bonus in place of the roller's."""
        margin = max(margin, 0) if success else min(margin, -1)  # A cost can buy a success, and a Fumble spoil one.
        return {each: failing(margin + each.bonus - self.nerves[0].bonus) for each in self.nerves}


@dataclass(frozen=True, kw_only=True)
class ForcedCheck:
    """The morale check that an Intimidate forces if it succeeds. It is thrown once, whatever Pushes follow."""

    faces: Annotated[tuple[int, ...], MaxLen(limits.DICE)]
    final_sum: int
    tn: int
    traits: _Traits = ""
    result: Failing | None


@dataclass(frozen=True)
class Intimidation:
    """The purpose of a roll to Intimidate."""

    target: int
    check: ForcedCheck | None  # None: the target never checks, or cannot be intimidated
    type: Literal["intimidation"] = "intimidation"

    @property
    def who(self) -> tuple[int, ...]:
        return (self.target,)

    def result(self, *, success: bool, critical: bool) -> Failing | None:
        """What it leaves its target. A Critical breaks them with no check."""
        if not (success and self.check):
            return None
        return Failing.BROKEN if critical else self.check.result


@dataclass(frozen=True)
class Rallying:
    """The purpose of a roll to Rally."""

    who: Annotated[tuple[int, ...], Len(1, limits.FIGURE)]
    type: Literal["rallying"] = "rallying"


OfMorale = MoraleCheck | Intimidation | Rallying
