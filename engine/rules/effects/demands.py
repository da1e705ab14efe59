"""Work out the rolls to resist that fired rules demand, and what is at stake on each. Nothing here changes anything."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from engine import limits
from engine.rules.checks import Check
from engine.rules.declaration import MIN_TN
from engine.rules.effects.firing import BLANK, Fired
from engine.rules.effects.happenings import Occasion, due, kinds_in, worked_in
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import MOST_CHECKS, NOTHING, Does, Names, Resist
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.sheet import ShortText

RESISTING = "resisting"  # the source of the modifier that an effect puts on the roll against it

AtStake = Annotated[tuple[Fired, ...], MaxLen(2 * limits.RULES)]
"""Rules that a requested roll takes on, and that act on its failure or its success."""


@dataclass(frozen=True, kw_only=True)
class Demand:
    """An effect's call for some characters to resist it."""

    key: Annotated[str, MaxLen(limits.NOTE)]  # what tells it from its entry's other demands, through any revision
    source: ShortText
    by: int | None  # whose effect it is
    who: Annotated[tuple[int, ...], MaxLen(limits.TARGETS)]
    checks: Annotated[tuple[Check, ...], Len(1, MOST_CHECKS)]  # the roller picks
    tn: Annotated[int, Interval(ge=MIN_TN, le=limits.TN)]
    dice: Annotated[int, Interval(ge=-limits.FIGURE, le=limits.FIGURE)] = 0
    tags: Names = ()
    at_stake: AtStake = ()
    since: Annotated[int, Interval(ge=0)] | None = None  # the Tick that its effects run from
    at_a_turns_start: bool = False

    @property
    def given(self) -> frozenset[str]:
        """The tags that hold for each roll against it."""
        return frozenset((*self.tags, f"resisting:{self.source.lower()}"))

    @property
    def modifiers(self) -> tuple[Modifier, ...]:
        """What it puts on each roll against it."""
        return (Modifier(self.source, ModifierTrack.POOL, self.dice, RESISTING, automatic=True),) if self.dice else ()


def stake(source: str, on: Moment, does: Does, position: int = 0, by: int | None = None, fails_by: int = 0) -> Fired:
    """Make the rule that does this to whoever rolls, on their failure or their success."""
    rule = BLANK.rule.but(on=on, do=does, fails_by=fails_by if on is Moment.FAILURE else 0)
    return BLANK.but(source=source, rule=rule, how="stake", position=position, by=by)


def demands(
    fired: Iterable[Fired], occasion: Occasion, bearer: int | None, scope: str, since: int | None = None
) -> list[Demand]:
    """List what these rules demand on this occasion. Those of one source that are resisted alike share a roll.

    `scope` begins each key, and tells this occasion from others in the same entry.
    """
    groups: dict[tuple[str, int | None, str, tuple[int, ...], Resist], list[Fired]] = {}
    for each in due(fired, occasion):
        if resist := each.rule.resist:
            alike = each.source, each.whose, each.rule.recipient, each.only, resist.but(success=NOTHING)
            groups.setdefault(alike, []).append(each)
    found = []
    for (source, whose, recipient, _, resist), group in groups.items():
        # A target's rule for being attacked is stored as the attack's own, so its self is the attacker.
        own = bearer if group[0].rule.on is Moment.ATTACK else whose or bearer
        by = group[0].by or own
        targets = () if recipient == "self" else group[0].among(occasion.targets)
        tn = resist.tn.after(occasion.steps, occasion.margin).total() if resist.tn else occasion.final_sum
        tags = [
            *(tag for each in group for tag in each.rule.counts_as),
            *(["psionic"] if occasion.is_channeled else []),
        ]
        found.append(
            Demand(
                key=f"{scope}:{group[0].key}",
                source=source,
                by=by,
                who=targets or ((own,) if own else ()),
                checks=resist.checks,
                tn=max(MIN_TN, min(tn, limits.TN)),
                dice=resist.dice.after(occasion.steps, occasion.margin).total() if resist.dice else 0,
                tags=tuple(dict.fromkeys(tags)),
                at_stake=tuple(_at_stake(group, occasion, by)),
                since=since,
            )
        )
    return found


def _at_stake(group: Iterable[Fired], occasion: Occasion, by: int | None) -> Iterator[Fired]:
    for each in group:
        assert each.rule.resist
        for side, (on, does) in enumerate(((Moment.FAILURE, each.rule.do), (Moment.SUCCESS, each.rule.resist.success))):
            if does.given():
                does = worked_in(does, occasion, occasion.dealt)
                found = stake(each.source, on, does, 2 * each.position + side, by, each.rule.fails_by)
                yield found.but(kinds=kinds_in(each, occasion)) if does.damage or does.rating else found
