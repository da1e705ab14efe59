"""What rules are worth to whoever they happen to, in points of Vitality. It reads their fields, and never a name.

The weights are rough. They only have to rank one action against another.
"""

from collections.abc import Iterable, Iterator
from typing import Literal, NamedTuple

from engine.content.book import Book, once_for_each_book
from engine.rules.effects import tags
from engine.rules.effects.amounts import Amount
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import Does, Rule
from engine.rules.sheets.tracks import Track

PRICES = {Track.METTLE: 0.5, Track.STRAIN: 0.4, Track.EROSION: 1.5}
AN_ACTION = 3.0
USUAL_TEMPO = 5
A_NEWCOMER = 2 * AN_ACTION
ACTIONS_AHEAD = 3  # Whatever lasts longer is counted for this many, since fights are short.

_AT_ONCE = {
    "damage": -1,
    "strain": -0.5,
    "erosion": -PRICES[Track.EROSION],
    "mettle": PRICES[Track.METTLE],
    "sunder": -1,
}
_ON_A_ROLL = {"dice": 0.45, "roll": 0.4, "tn": -0.4, "damage": 0.7, "rating": 0.7, "pierce": 0.2}
_STANDING = {"armor": 0.7, "least_armor": 0.5, "defense": 0.4, "ranks": 0.45}
_SPECIALS = {
    Special.HELPLESS: -AN_ACTION,
    Special.LOSES_A_TURN: -AN_ACTION * 0.6,
    Special.FLEES: -AN_ACTION,
    Special.ONLY_WAITS: -AN_ACTION,
    Special.CANNOT_MOVE: -0.5,
    Special.BLEEDING_OUT: -1,
}
_OF_A_FIGHT = {"attack", "ranged", "melee attack", "ballistics", "melee", "brawl", "quick", "iron", "self:fighting"}


class Gain(NamedTuple):
    """One part of what an action does for someone. Its `kind` says when it counts."""

    kind: Literal["always", "heals", "gives", "ends", "brings"]
    worth: float  # to whoever it happens to; for "heals", the Vitality
    name: str = ""  # of the condition that it gives or ends
    is_on_the_user: bool = False
    rule: Rule | None = None  # if that has tags that only the moment can judge


def mean(amount: Amount, steps: int = 0, margin: int = 0, that: int = 0) -> float:
    """Work out what an amount comes to on average, for a roll with this result."""
    known = amount.after(steps, margin, that)
    count, sides = known.dice_for(0)
    doubled = count * (sides + 1)
    return (known.total([doubled // 2]) + known.total([doubled - doubled // 2])) / 2


def gains_of(book: Book, does: Does, means: dict[str, float]) -> Iterator[Gain]:
    """Yield what a rule does for its recipient, given the mean of each of its amounts."""
    yield Gain("always", sum(weight * means.get(field, 0) for field, weight in _AT_ONCE.items()))
    yield Gain("heals", means.get("heal", 0))
    if Special.DRAINS in does.special:
        yield Gain("heals", means.get("damage", 0) / 2, is_on_the_user=True)
    if does.brings and not does.minutes:  # Those who take minutes seldom come in time.
        yield Gain("brings", A_NEWCOMER * means.get("count", 1))
    elif not does.brings:
        yield Gain("always", -means.get("delay", 0) * AN_ACTION / USUAL_TEMPO)
    if does.condition:
        yield Gain("gives", _of_what_it_gives(book, does, means.get("ticks", 0)), does.condition)
    for name in does.remove:
        yield Gain("ends", -of_the_books_conditions(book).get(name, 0), name)


def _of_what_it_gives(book: Book, does: Does, ticks: float) -> float:
    base = book.conditions.get(does.condition) or Condition(does.condition)
    ticks = ticks or (0 if does.until else base.ticks)
    return _over_time((*base.rules, *does.rules), does.until or base.ends, ticks, does.rolls or does.actions)


@once_for_each_book
def of_the_books_conditions(book: Book) -> dict[str, float]:
    """Weigh each of a book's conditions, by its name."""
    return {name: of_a_condition(each) for name, each in book.conditions.items()}


def of_a_condition(condition: Condition) -> float:
    """Weigh having a condition, for as long as it is likely to matter."""
    return _over_time(condition.rules, condition.ends, condition.ticks, condition.rolls or condition.actions)


def _over_time(rules: Iterable[Rule], ends: Until, ticks: float, count: int) -> float:
    actions: float = ACTIONS_AHEAD
    if ends in (Until.ROLL, Until.ACTION, Until.TURN, Until.UNDISTURBED):
        actions = min(count, actions)
    elif ticks:
        actions = min(ticks / USUAL_TEMPO, actions)
    return sum(_for_one_action(each) * (1 if _acts_once(each) else actions) for each in rules)


def _acts_once(rule: Rule) -> bool:
    return rule.on is Moment.END or Special.LOSES_A_TURN in rule.do.special


def _for_one_action(rule: Rule) -> float:
    """Weigh one of a condition's rules. One that has no bearing on a fight is worth nothing."""
    if rule.when or tags.hold(rule.tests, _in_a_fight) is False:
        return 0
    means = {field: mean(amount.for_owner(lambda _: 1)) for field, amount in rule.do.amounts.items()}

    def by(weights: dict[str, float]) -> float:
        return sum(weight * means.get(field, 0) for field, weight in weights.items())

    match rule.on:
        case Moment.ROLL:
            return by(_ON_A_ROLL)
        case Moment.TARGETED:
            return max(min(-by(_ON_A_ROLL), AN_ACTION), -AN_ACTION)
        case Moment.ALWAYS:
            return by(_STANDING) + sum(_SPECIALS.get(each, 0) for each in rule.do.special)
        case Moment.TURN | Moment.ACTED | Moment.END if rule.recipient == "self":
            return (by(_AT_ONCE) + means.get("heal", 0) / 2) / (2 if rule.resist else 1)
    return 0


def _in_a_fight(tag: str) -> bool | None:
    """Judge a tag for a usual roll of a fight. Who is involved, and with what, is left unknown."""
    return tag in _OF_A_FIGHT or (None if ":" in tag else False)
