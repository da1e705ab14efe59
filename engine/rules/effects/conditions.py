"""A lasting effect: its rules, and when it ends."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, MaxLen

from engine import limits
from engine.rules.combat.weapons import GRIEVOUS_WOUNDS
from engine.rules.effects.amounts import plainly
from engine.rules.effects.durations import Until
from engine.rules.effects.firing import BLANK, modifiers_of
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import Does, Rule
from engine.rules.effects.tags import Tests, hold
from engine.rules.modifiers import Modifier, ModifierTrack, stack
from engine.rules.sheets.sheet import ShortText
from engine.values import cached_property

_FIELDS = {ModifierTrack.POOL: "dice", ModifierTrack.ROLL: "roll", ModifierTrack.TN: "tn"}
_KINDS_OF_ATTACK = ({"attack", "ranged", "ballistics"}, {"attack", "melee attack", "melee", "brawl"})


@dataclass(frozen=True)
class Condition:
    """A named state of a character, such as Prone.

    It is stored whole, so a later change to the tables leaves it as it was given.
    """

    name: ShortText
    rules: Annotated[tuple[Rule, ...], MaxLen(2 * limits.MODIFIERS)] = ()
    ends: Until = Until.REMOVED
    ticks: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0  # how long it lasts, if it is given in the Count
    until_tick: Annotated[int, Interval(ge=0)] | None = None  # when those run out, counted from the fight's start
    turns: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0  # how many more of its bearer's it acts on
    rolls: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0  # how many more it acts on, if that is counted
    ended_by: Annotated[tuple[ShortText, ...], MaxLen(limits.MODIFIERS)] = ()  # its bearer's actions in the Count
    cured_by: Annotated[tuple[ShortText, ...], MaxLen(limits.MODIFIERS)] = ()  # care that its bearer is given
    held_by: Annotated[tuple[int, ...], MaxLen(limits.FIGURE)] = ()  # the other characters in a grapple
    source: ShortText = ""  # the Talent or other effect that gave it
    by: int | None = None  # the character whose effect that was
    chosen: int | None = None  # that effect's target, if one of its rules asks
    actions: Annotated[int, Interval(ge=1, le=limits.FIGURE)] = 1  # how many it has left, if it ends with one

    def has(self, special: Special) -> bool:
        return special in self.specials

    @cached_property
    def specials(self) -> frozenset[Special]:
        """All that its rules call."""
        return frozenset(special for each in self.rules if not each.aura for special in each.do.special)

    @cached_property
    def has_an_aura(self) -> bool:
        return any(each.aura for each in self.rules)

    @cached_property
    def moments(self) -> frozenset[Moment]:
        """The moments at which its rules act."""
        return frozenset(each.on for each in self.rules)

    def standing(self, field: str) -> int:
        """What its standing rules give in one field."""
        if Moment.ALWAYS not in self.moments:
            return 0
        amounts = (each.do.amounts.get(field) for each in self.rules if each.on is Moment.ALWAYS and not each.aura)
        return sum(each.total() for each in amounts if each)

    def acts_at(self, moment: Moment) -> bool:
        return moment in self.moments

    @property
    def counts_toward_the_limit(self) -> bool:
        """Whether it is one of the few that can be put on by hand. Wounds and effects come on top of those."""
        return not self.source and self.name not in GRIEVOUS_WOUNDS

    @cached_property
    def is_nameable(self) -> bool:
        """Whether it has a rule that only a player can judge, who then names it among a roll's modifiers."""
        return any(each.when for each in self.rules)

    @property
    def hinders(self) -> bool:
        """Whether it makes any roll of its bearer's harder."""
        own = (each.do.amounts.items() for each in self.rules if each.on is Moment.ROLL)
        return any(amount.total() * (-1 if field == "tn" else 1) < 0 for amounts in own for field, amount in amounts)


def as_a_rule(modifier: Modifier, on: Moment, tests: Tests = ()) -> Rule:
    """Make the rule that puts this modifier on the rolls that pass these tests."""
    amount = {_FIELDS[modifier.track]: plainly(modifier.value)}
    return Rule(on=on, do=Does(label=modifier.name, group=modifier.source or "").but(**amount)).but(tests=tests)


def require_consistent(conditions: Sequence[Condition]) -> None:
    """Raise `Refusal` if two conditions contradict each other.

    Otherwise every roll by their bearer, or attack on them, would be refused.
    """
    grouped = [
        BLANK.but(source=each.name, rule=rule, how="condition")
        for each in conditions
        for rule in each.rules
        if rule.do.group and not any(amount.of for amount in rule.do.amounts.values())
    ]
    stack(modifiers_of(each for each in grouped if each.rule.on is Moment.ROLL))
    for kind in _KINDS_OF_ATTACK:
        incoming = (each for each in grouped if each.rule.on is Moment.TARGETED)
        stack(modifiers_of(each for each in incoming if hold(each.rule.tests, kind.__contains__)))
