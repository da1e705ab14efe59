"""The damage that rules with dice of their own do on average."""

from collections import defaultdict
from collections.abc import Iterable, Mapping
from functools import lru_cache

from engine.rules.effects.amounts import Amount
from engine.rules.effects.fields import TRACK_FIELDS
from engine.rules.effects.firing import Fired
from engine.rules.effects.happenings import Occasion, due

Chances = Mapping[int, float]


def mean_damage(fired: Iterable[Fired], occasion: Occasion, armor: int) -> float:
    """Work out the average damage that these rules do to the occasion's target, apart from any that is resisted."""
    mean, that_by_source = 0.0, dict[str, Chances]()
    for each in due(fired, occasion):
        if each.rule.resist:
            continue
        amounts, before = each.rule.do.amounts, that_by_source.get(each.source, {occasion.dealt: 1.0})
        for field, less in (("damage", 0), ("rating", armor)):
            if field in amounts and each.rule.recipient != "self" and each.among(occasion.targets):
                chances = _chances(amounts[field], occasion, before)
                mean += sum(max(value - less, 0) * chance for value, chance in chances.items())
        if first := next((amounts[name] for name in TRACK_FIELDS if name in amounts), None):
            that: dict[int, float] = defaultdict(float)
            for value, chance in _chances(first, occasion, before).items():
                that[abs(value)] += chance
            that_by_source[each.source] = that
    return mean


def _chances(amount: Amount, occasion: Occasion, that: Chances) -> Chances:
    """Return the chance of each value of an amount, given those of what the rule before it came to."""
    found: dict[int, float] = defaultdict(float)
    for before, chance in that.items() if "that" in amount.of else [(0, 1.0)]:
        for value, share in _of_its_dice(amount.after(occasion.steps, occasion.margin, before)).items():
            found[value] += chance * share
    return found


@lru_cache(maxsize=1024)
def _of_its_dice(amount: Amount) -> Chances:
    found: dict[int, float] = defaultdict(float)
    for total, chance in enumerate(_sums(*amount.dice_for(0))):
        if chance:
            found[amount.total([total])] += chance
    return found


@lru_cache(maxsize=256)
def _sums(count: int, sides: int) -> tuple[float, ...]:
    """The chance of each sum of these dice, from 0 up."""
    if not count:
        return (1.0,)
    fewer = _sums(count - 1, sides)
    return tuple(sum(fewer[max(total - sides, 0) : total]) / sides for total in range(count * sides + 1))
