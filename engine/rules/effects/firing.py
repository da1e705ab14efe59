"""Pick the rules that fit a moment, and read what they add to a roll."""

from collections.abc import Callable, Collection, Iterable, Mapping
from typing import Annotated, Literal, Protocol

from annotated_types import Interval, MaxLen

from engine import limits
from engine.rules.effects.amounts import OwnFigure
from engine.rules.effects.data import Data
from engine.rules.effects.fields import MODIFIER_FIELDS
from engine.rules.effects.kinds import Kind
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import Rule
from engine.rules.effects.tags import Judge
from engine.rules.modifiers import FROM_THE_SHEET, Modifier, ModifierTrack
from engine.rules.sheets.sheet import ShortText
from engine.values import once_for_each

OF_ONES_OWN_ROLL = frozenset(
    (Moment.ROLL, Moment.ATTACK, Moment.HIT, Moment.CRITICAL, Moment.SUCCESS, Moment.FAILURE, Moment.FUMBLE)
)
"""The moments whose rules are picked as their bearer declares a roll, and are stored with it."""

_OF_ITS_FIGURES = (Moment.ROLL, Moment.TARGETED)
_MOST_KEPT = 32  # ways that each rule has fired
_TRACKS = dict(zip(MODIFIER_FIELDS, (ModifierTrack.POOL, ModifierTrack.ROLL, ModifierTrack.TN), strict=True))

How = Literal["passive", "condition", "named", "used", "stake", "answer"]
"""Why a rule is in play: it applies by itself, is named among the modifiers, is the action itself, is at stake in a
request, or answers the roll."""


class Source(Protocol):
    """Anything that is made of rules."""

    @property
    def name(self) -> str: ...

    @property
    def rules(self) -> tuple[Rule, ...]: ...


class Immunity(Data):
    """What a rule's target is immune to: something that the rule counts as, or the condition that it gives."""

    character: int
    to: ShortText
    wholly: bool = False  # to the psionic Talent that the rule belongs to


class Fired(Data):
    """A rule whose circumstances held, with its owner's figures filled in.

    It is stored whole, so that a later change to the book or the sheet rewrites no roll.
    """

    source: ShortText
    rule: Rule
    how: How = "passive"
    position: Annotated[int, Interval(ge=0)] = 0  # among its source's rules
    whose: int | None = None  # a character other than the roller
    by: int | None = None  # whose effect a stake or an aura is
    only: Annotated[tuple[int, ...], MaxLen(limits.TARGETS)] = ()  # the targets that it was picked for, if not all
    caught: Annotated[tuple[int, ...], MaxLen(limits.TARGETS)] | None = None  # by its area, in place of any targets
    left_out: bool = False  # with `without`
    against: Annotated[tuple[int, ...], MaxLen(limits.TARGETS)] = ()  # the targets that it holds for, if not all
    immune: Annotated[tuple[Immunity, ...], MaxLen(limits.TARGETS)] = ()
    kinds: Annotated[tuple[Kind, ...], MaxLen(2 * limits.TAGS)] = ()  # that its damage has from where it came

    @property
    def key(self) -> str:
        """What tells it from the other rules of a roll, however that roll is revised."""
        return f"{self.source}:{self.position}" + (f":{self.whose}" if self.whose else "")

    def among(self, targets: Iterable[int]) -> tuple[int, ...]:
        """Those of these targets that it acts on."""
        spared = [each.character for each in self.immune if each.wholly or each.to in self.rule.counts_as]
        targets = targets if self.caught is None else self.caught
        return tuple(each for each in targets if (not self.only or each in self.only) and each not in spared)

    @property
    def is_automatic(self) -> bool:
        return self.how in ("passive", "condition")


BLANK = Fired.model_construct(source="", rule=Rule(on=Moment.ROLL))  # Copying one is far quicker than making one.


def fire(
    source: Source,
    moments: Collection[Moment],
    judge: Judge,
    figure: Callable[[OwnFigure], int],
    how: How,
    whose: int | None = None,
) -> list[Fired]:
    """List those of a source's rules that fit these moments.

    One that applies by itself must be known to hold. For one that a player chose, their word is taken.
    """
    found = []
    for on, rule, ready in _ready_to_fire(source):
        if on in moments and ((holds := rule.holds(judge)) or (holds is None and how in ("named", "used", "answer"))):
            found.append(ready.fired(how, whose, figure))
    return found


class _Ready:
    """One rule of a source. It fires the same way again and again, so it keeps what that came to."""

    def __init__(self, passive: Fired) -> None:
        self._passive, self._figures = passive, _figures_read_by(passive.rule)
        self._kept: dict[tuple[object, ...], Fired] = {}

    def fired(self, how: How, whose: int | None, figure: Callable[[OwnFigure], int]) -> Fired:
        key = how, whose, *map(figure, self._figures)
        if (fired := self._kept.get(key)) is None:
            if len(self._kept) >= _MOST_KEPT:
                self._kept.clear()
            rule = self._passive.rule
            filled_in = rule.with_amounts(lambda amount: amount.for_owner(figure)) if self._figures else rule
            fired = self._kept[key] = self._passive.but(rule=filled_in, how=how, whose=whose)
        return fired


@once_for_each
def _ready_to_fire(source: Source) -> list[tuple[Moment, Rule, _Ready]]:
    """List a source's own rules, each with its moment."""
    return [
        (rule.on, rule, _Ready(BLANK.but(source=source.name, rule=rule, position=position)))
        for position, rule in enumerate(source.rules)
        if not rule.aura
    ]


def _figures_read_by(rule: Rule) -> list[OwnFigure]:
    read: list[OwnFigure] = []

    def note(figure: OwnFigure) -> int:
        read.append(figure)
        return 0

    rule.with_amounts(lambda amount: amount.for_owner(note))
    return read


def kept_for(fired: Iterable[Fired], picks: Mapping[int, str]) -> tuple[Fired, ...]:
    """Keep each option's rules for the targets that it was picked for. With no picks, all stay as they are."""
    if not picks:
        return tuple(fired)
    chosen = (each.but(only=tuple(who for who in picks if picks[who] == each.rule.option)) for each in fired)
    return tuple(each for each in chosen if each.only or not each.rule.option)


def named_sources(fired: Iterable[Fired]) -> tuple[str, ...]:
    """List the sources that a player named."""
    return tuple(dict.fromkeys(each.source for each in fired if each.how == "named"))


def on_the_roll(fired: Iterable[Fired]) -> list[Fired]:
    """List the rules that change a roll's own figures."""
    return [each for each in fired if each.rule.on in _OF_ITS_FIGURES and not each.left_out] if fired else []


def figures(fired: Iterable[Fired], field: str, steps: int = 0, margin: int = 0) -> list[tuple[str, int]]:
    """List what each of these rules gives in one field, by its source. Those that give nothing are left out."""
    found = []
    for each in fired:
        if (amount := each.rule.do.amounts.get(field)) and (value := amount.after(steps, margin).total()):
            found.append((each.source, value))
    return found


def giving(fired: Iterable[Fired], field: str) -> list[tuple[str, int]]:
    """List what a roll's rules set one field to before its dice, by their source. Unlike `figures`, it keeps a 0."""
    found = []
    for each in fired:
        if (amount := each.rule.do.amounts.get(field)) and on_the_roll([each]):
            found.append((each.source, max(amount.after(0).total(), 0)))
    return found


def total(fired: Iterable[Fired], field: str, steps: int = 0, margin: int = 0) -> int:
    """Add up what these rules give in one field."""
    found = figures(fired, field, steps, margin)
    return sum(value for _, value in found) if found else 0


def kinds_of(fired: Iterable[Fired]) -> frozenset[Kind]:
    """What these rules make an attack count as."""
    return frozenset(kind for each in on_the_roll(fired) for kind in each.rule.counts_as)


def fixed_margin(fired: Iterable[Fired]) -> int | None:
    """The Margin that these rules fix a roll at, if any does. A failure outweighs a success."""
    margins = [total([each], "margin") for each in on_the_roll(fired) if each.rule.do.margin]
    return (max(margins) if min(margins) >= 0 else min(margins)) if margins else None


def has_special(fired: Iterable[Fired], special: Special) -> bool:
    for each in fired:  # noqa: SIM110 (each roll asks dozens of times, and `any` takes three times as long)
        if special in each.rule.do.special and not each.left_out:
            return True
    return False


def modifiers_of(fired: Iterable[Fired]) -> list[Modifier]:
    """List the modifiers that these rules put on the pool, the sum and the TN."""
    return [modifier for each in fired for modifier in _modifiers_of_one(each)]


@once_for_each
def _modifiers_of_one(fired: Fired) -> list[Modifier]:
    amounts = fired.rule.do.amounts if on_the_roll([fired]) else {}
    return [
        _modifier(fired, track, value)
        for field, track in _TRACKS.items()
        if field in amounts and (value := amounts[field].after(0).total())
    ]


def _modifier(fired: Fired, track: ModifierTrack, value: int) -> Modifier:
    do, is_a_conditions = fired.rule.do, fired.how == "condition"
    own_group = f"{FROM_THE_SHEET}{fired.source}:{track}" + (f":{fired.position}" if fired.position else "")
    if fired.how == "named":  # A repeat or a fix finds it again by this name and mark.
        return Modifier(fired.source, track, value, own_group)
    group = do.group or (None if is_a_conditions else own_group)
    return Modifier(do.label or fired.source, track, value, group, automatic=True, via=fired.source)


def split_off_the_ignored(
    modifiers: Iterable[Modifier], fired: Iterable[Fired]
) -> tuple[tuple[Modifier, ...], tuple[Modifier, ...]]:
    """Split modifiers into those that count and those that a rule ignores."""
    names = {name.lower() for each in on_the_roll(fired) for name in each.rule.do.ignore}
    if not names:
        return tuple(modifiers), ()
    split: tuple[list[Modifier], list[Modifier]] = [], []
    for each in modifiers:
        split[bool(names & {each.name.lower(), each.via.lower(), each.source})].append(each)
    return tuple(split[0]), tuple(split[1])
