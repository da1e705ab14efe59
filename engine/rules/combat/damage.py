"""A hit's damage, and the parts that it adds up from."""

from collections.abc import Iterable
from math import prod
from typing import NamedTuple

from engine.rules.combat.weapons import VITAL_STRIKE_DAMAGE, Weapon
from engine.rules.editions import Edition
from engine.rules.effects.firing import Fired, figures, on_the_roll, total
from engine.rules.effects.moments import Special


class Damage(NamedTuple):
    rating: int  # the weapon's WR, as the rules leave it
    steps: int
    extras: list[tuple[str, int]]  # by their source
    armor: int  # as much of it as counts
    more_hits: int = 0  # by other rounds of the same attack

    @property
    def total(self) -> int:
        return self.first + self.more_hits * self.each_other

    @property
    def each_other(self) -> int:
        """The damage of each hit after the first, which has none of the extras."""
        return max(self.rating + self.steps - self.armor, 0)

    @property
    def first(self) -> int:
        return max(self.rating + self.steps + sum(amount for _, amount in self.extras) - self.armor, 0)


def damage(
    weapon: Weapon,
    steps: int,
    armor: int,
    edition: Edition,
    *,
    vital: bool = False,
    fired: Iterable[Fired] = (),
    margin: int = 0,
    rounds: int = 1,
) -> Damage:
    """Work out a hit's damage: the weapon's rating, plus Steps and extras, less Armor."""
    rules, rating = list(on_the_roll(fired)), weapon.rating
    if rules and rating:
        scaled = int(rating * prod(each.rule.do.rating_times for each in rules))
        rating = max(scaled + total(rules, "rating", steps, margin), 1)
    extras = figures(rules, "damage", steps, margin)
    if vital and edition.vital_strike_ignores_armor:
        armor = 0
    elif vital:
        extras.append(("Vital Strike", VITAL_STRIKE_DAMAGE))
    armor = max(armor - total(rules, "pierce", steps, margin), 0)
    more_hits = max(min(total(rules, "hits", steps, margin), rounds - 1), 0) if rounds > 1 else 0
    hit = Damage(rating, steps, extras, armor, more_hits)
    halving = next((each.source for each in rules if Special.HALVES_THE_HIT in each.rule.do.special), None)
    return hit._replace(extras=[*extras, (halving, hit.first // 2 - hit.first)]) if halving and hit.first else hit
