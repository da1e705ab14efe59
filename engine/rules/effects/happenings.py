"""Work out what fired rules do at an event, to whom, and with which dice. Nothing here changes anything."""

from collections import Counter
from collections.abc import Collection, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from typing import Annotated

from annotated_types import Interval, MaxLen

from engine import limits
from engine.frozen import Frozen
from engine.rules.declaration import DEFAULT_TN
from engine.rules.dice import Roller
from engine.rules.effects import defences
from engine.rules.effects.amounts import plainly
from engine.rules.effects.fields import TRACK_FIELDS
from engine.rules.effects.firing import Fired, Immunity, total
from engine.rules.effects.kinds import Kind
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import NOTHING, Does, Rule
from engine.values import quickly_made

EffectDice = Frozen[str, Annotated[tuple[Annotated[int, Interval(ge=1, le=20)], ...], MaxLen(limits.AMOUNT)]]
"""The faces thrown for each amount, by its rule and field. They are thrown once, whatever revisions follow."""


@quickly_made
@dataclass(frozen=True, kw_only=True)
class Occasion:
    """Some moments that have come about, with the people and the result that their rules read."""

    moments: Collection[Moment]
    targets: Sequence[int] = ()
    steps: int = 0
    margin: int = 0
    dealt: int = 0  # by the hit
    final_sum: int = DEFAULT_TN  # which is the TN to resist, where a rule states none
    is_channeled: bool = False
    kinds: Collection[Kind] = ()  # that its roll counts as
    attacked: int | None = None  # whom an attack was meant for, even if an ally took the hit

    @property
    def chosen(self) -> int | None:
        """The one whom its user picked."""
        return self.attacked or next(iter(self.targets), None)


@quickly_made
@dataclass(frozen=True)
class Happening:
    """What one rule does to one character."""

    fired: Fired
    target: int | None  # None: the rule's own bearer
    does: Does  # with the roll's result worked in
    amounts: Mapping[str, int]  # by field
    faces: Mapping[str, tuple[int, ...]] = field(default_factory=dict)
    chosen: int | None = field(default=None, kw_only=True)  # the occasion's
    result: int = field(default=0, compare=False)  # the Final Sum of the roll behind it
    met: tuple[Fired, ...] = field(default=(), kw_only=True)  # its victim's defences, which `amounts` allows for
    unmet: Mapping[str, int] = field(default_factory=dict, kw_only=True)  # the amounts that those changed, as they were

    def past(self, armor: int) -> int:
        """The damage that its `rating` deals to a victim with this much Armor."""
        stopped = max(armor - total(self.met, "pierce"), 0)
        return min(defences.multiplied(self.amounts["rating"] - stopped, defences.factor_of(self.met)), limits.FIGURE)


def due(fired: Iterable[Fired], occasion: Occasion) -> Iterator[Fired]:
    """Yield the rules that act on this occasion, and have someone to act on."""
    for each in fired:
        has_someone = each.among(occasion.targets) or not (each.rule.recipient == "target" or each.immune)
        if has_someone and _has_come(each, occasion):
            yield each


def _has_come(fired: Fired, occasion: Occasion) -> bool:
    rule = fired.rule
    if rule.fails_by and not rule.resist and occasion.margin > -rule.fails_by:
        return False
    return rule.on in occasion.moments and not fired.left_out and occasion.steps >= rule.steps


def immunities(fired: Iterable[Fired], occasion: Occasion) -> list[Immunity]:
    """List the immunities that keep something off a target on this occasion."""
    come = (each for each in fired if each.immune and _has_come(each, occasion))
    return [one for each in come for one in each.immune if one.character in occasion.targets]


def _unresisted(fired: Iterable[Fired], occasion: Occasion) -> Iterator[Fired]:
    """Yield the rules that act at once. What the others do waits for a roll to resist."""
    return (each for each in due(fired, occasion) if not each.rule.resist)


def worked_in(does: Does, occasion: Occasion, that: int) -> Does:
    """What a rule does, with the roll's result worked in. A condition that can be resisted keeps this roll's terms."""

    def kept(rule: Rule) -> Rule:
        if rule.aura and rule.aura.step:
            rule = rule.but(aura=rule.aura.after(occasion.steps))
        if rule.resist is None:
            return rule
        counts_as = (*rule.counts_as, "psionic") if occasion.is_channeled else rule.counts_as
        tn = rule.resist.tn or plainly(occasion.final_sum)
        return rule.but(resist=rule.resist.but(tn=tn), counts_as=tuple(dict.fromkeys(counts_as)))

    does = does.with_amounts(lambda amount: amount.after(occasion.steps, occasion.margin, that))
    return does.but(rules=tuple(map(kept, does.rules))) if does.rules else does


def with_dice(thrown: EffectDice, fired: Iterable[Fired], occasion: Occasion, roller: Roller) -> EffectDice:
    """Throw the dice that these rules want on this occasion, beyond those already thrown."""
    for each in _unresisted(fired, occasion):
        for name, amount in each.rule.do.amounts.items():
            count, sides = amount.dice_for(occasion.steps)
            had = thrown.get(f"{each.key}:{name}", ())
            if count > len(had):
                thrown = thrown.set(f"{each.key}:{name}", (*had, *roller(count - len(had), sides)))
    return thrown


def happenings(fired: Sequence[Fired], occasion: Occasion, thrown: EffectDice) -> list[Happening]:
    """List what these rules do on this occasion, in their order. One throw of the dice serves every target."""
    found: list[Happening] = []
    that: dict[str, int] = {}
    moved = Counter[object]()
    for each in _unresisted(fired, occasion):
        before = that.get(each.source, occasion.dealt)
        does = worked_in(each.rule.do, occasion, before)
        faces = {
            name: thrown.get(f"{each.key}:{name}", ())[: amount.dice_for(0)[0]] for name, amount in does.amounts.items()
        }
        amounts = {name: amount.total(faces[name]) for name, amount in does.amounts.items()}
        # Each point is applied singly, so all the rules together are held to what one of them could do.
        for name in amounts.keys() & TRACK_FIELDS:
            place = name, each.rule.recipient, amounts[name] > 0
            room = limits.FIGURE - moved[place]
            amounts[name] = max(-room, min(amounts[name], room))
            moved[place] += abs(amounts[name])
        that[each.source] = next((abs(amounts[name]) for name in TRACK_FIELDS if name in amounts), before)
        targets: Sequence[int | None] = () if each.rule.recipient == "self" else each.among(occasion.targets)
        found += [
            Happening(each, target, does, amounts, faces, result=occasion.final_sum, chosen=occasion.chosen)
            for target in targets or [None]
        ]
    if any(each.rule.on is Moment.HARMED for each in fired):
        return list(_as_defended(found, fired, occasion))
    return found


def kinds_in(fired: Fired, occasion: Occasion) -> tuple[Kind, ...]:
    """What a rule's damage counts as on this occasion. Another character's rule takes no kind from the roll."""
    return tuple(sorted({*fired.rule.counts_as, *fired.kinds, *(() if fired.whose else occasion.kinds)}))


def _as_defended(found: Iterable[Happening], fired: Sequence[Fired], occasion: Occasion) -> Iterator[Happening]:
    """Yield each happening as its victim's defences leave it, and the conditions that those defences bring."""
    if Moment.HIT in occasion.moments and occasion.dealt:
        yield from _marks(defences.meeting(fired, occasion.targets[0], occasion.kinds))
    for each in found:
        fitting, amounts = defences.meeting(fired, each.target, kinds_in(each.fired, occasion)), dict(each.amounts)
        harms = [name for name in ("damage", "rating") if amounts.get(name, 0) > 0]
        met = [one for one in fitting if not (one.rule.do.immune or one.rule.do.miss)] if harms else []
        factor = defences.factor_of(met)
        if "damage" in harms:
            amounts["damage"] = min(
                defences.multiplied(amounts["damage"] + total(met, "damage"), factor), limits.FIGURE
            )
        if "rating" in harms:
            amounts["rating"] += total(met, "damage") + total(met, "rating")
        for track in defences.RESISTED_TRACKS:
            if amounts.get(track, 0) > 0 and (immunity := defences.sparing(fitting, track)):
                amounts[track] = 0
                met.append(immunity)
        unmet = {name: was for name, was in each.amounts.items() if was != amounts[name]}
        yield replace(each, amounts=amounts, met=tuple(met), unmet=unmet)
        if not factor or factor.times:
            yield from _marks(met)


def _marks(met: Iterable[Fired]) -> Iterator[Happening]:
    """Yield the condition that each of these defences leaves on its bearer."""
    for each in met:
        if (do := each.rule.do).condition:
            does = NOTHING.but(condition=do.condition, rules=do.rules, until=do.until, ticks=do.ticks)
            yield Happening(each, each.whose, does, {"ticks": do.ticks.total()} if do.ticks else {})
