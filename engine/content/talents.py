"""The book's Talents."""

from typing import Annotated, Any, Literal, Self

from annotated_types import Interval, MaxLen, MinLen
from pydantic import model_validator

from engine import limits
from engine.content.tables import Count, Row, read_table
from engine.rules.checks import read_check
from engine.rules.combat.count import LOOP
from engine.rules.declaration import DEFAULT_TN, MIN_TN
from engine.rules.effects.areas import Area, Span
from engine.rules.effects.durations import Until
from engine.rules.effects.fields import OF_A_CONDITION
from engine.rules.effects.moments import ANSWERS, CRISES
from engine.rules.effects.rule import Rules
from engine.rules.effects.targets import ALL, ONE, Reach
from engine.rules.sheets.sheet import ShortText
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.talents import Need, Talent, Timing

_Needed = Attribute | Skill | Literal["Combat", "Social", "Technical"]


class TalentRow(Row):
    gist: str = ""
    list: str = ""
    rank: Annotated[int, Interval(ge=0, le=5)] = 0
    needs: tuple[Annotated[dict[_Needed, Count], MinLen(1)], ...] = ()
    mettle: Count = 0
    all_mettle: bool = False
    strain: Count = 0
    tempo: Annotated[int, Interval(ge=0, le=LOOP - 1)] = 0
    weapon_tempo: bool = False
    timing: Timing = Timing.ACTION
    limit: Count = 0
    per: Until = Until.SCENE
    free: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0
    hurried: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0
    also: str = ""
    when_dead: bool = False
    rules: Rules = ()
    targets: Reach = ONE
    range: Span | None = None
    area: Area | None = None
    picks: Reach = ONE
    spends: Annotated[str, MaxLen(limits.NAME)] = ""
    keeps: Count = 0
    picks_for_each: bool = False
    check: ShortText = ""
    tn: Annotated[int, Interval(ge=MIN_TN, le=limits.TN)] = DEFAULT_TN
    lasts: bool = False
    left: str = ""
    story: bool = False
    ruling: str = ""

    @model_validator(mode="after")
    def _can_be_played(self) -> Self:
        if any(each.do.ranks for each in self.rules):
            raise ValueError("ranks goes in the rules of a condition")
        if self.picks.of:
            raise ValueError("picks takes no figure, only a base with more for Steps")
        return self

    @model_validator(mode="after")
    def _keeps_each_field_in_its_place(self) -> Self:
        if field := next((name for each in self.rules for name in OF_A_CONDITION if name in each.do.amounts), None):
            raise ValueError(f"{field} goes in the rules of a condition")
        if self.free and not self.rank:
            raise ValueError("free waives the price of a Rank, so it needs a rank")
        if (self.tempo or self.weapon_tempo) and any(each.on in (*ANSWERS, *CRISES) for each in self.rules):
            raise ValueError("a Talent that answers a roll, or waits for an event, takes no tempo")
        return self

    @model_validator(mode="after")
    def _has_one_kind_of_roll(self) -> Self:
        if self.check and read_check(self.check) and self.rank:
            raise ValueError("a Talent with a rank rolls Channel, so it takes no check")
        if self.tn != DEFAULT_TN and not self.check:
            raise ValueError("tn is the TN of its check, so give that too")
        return self

    def named(self, name: str) -> Talent:
        """Make the Talent that this row describes."""
        fields: dict[str, Any] = dict(self) | {"needs": tuple(Need(tuple(each.items())) for each in self.needs)}
        if self.area and "targets" not in self.model_fields_set:
            fields["targets"] = ALL
        return Talent(name=name, **fields)


def _read(*files: str) -> dict[str, Talent]:
    return {name: row.named(name) for file in files for name, row in read_table(f"talents/{file}", TalentRow).items()}


TALENTS = _read("psionic", "callings", "general")
INNATE = _read("innate")
