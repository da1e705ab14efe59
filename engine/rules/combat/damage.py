"""A hit's damage, and the parts that it adds up from."""

from collections.abc import Collection, Iterable
from math import prod
from typing import NamedTuple

from engine.rules.combat.weapons import VITAL_STRIKE_DAMAGE, Weapon
from engine.rules.editions import Edition
from engine.rules.effects import defences
from engine.rules.effects.defences import Factor
from engine.rules.effects.firing import Fired, figures, on_the_roll, total
from engine.rules.effects.moments import Special


class Damage(NamedTuple):
    rating: int  # the weapon's WR, as the rules leave it
    steps: int
    extras: list[tuple[str, int]]  # by their source
    armor: int  # as much of it as counts
    more_hits: int = 0  # by other rounds of the same attack
    factor: Factor | None = None  # what one of the victim's defences multiplies it by
    met: tuple[Fired, ...] = ()  # those of the victim's defences that it set off
    rules: tuple[Fired, ...] = ()  # the others that count in it

    @property
    def is_void(self) -> bool:
        """Whether a defence leaves nothing of the hit: neither damage, nor anything else that it would do."""
        return self.factor is not None and not self.factor.times

    @property
    def total(self) -> int:
        return self.first + self.more_hits * self.each_other

    @property
    def each_other(self) -> int:
        """The damage of each hit after the first, which has none of the extras."""
        return defences.multiplied(self.rating + self.steps - self.armor, self.factor)

    @property
    def first(self) -> int:
        extra = sum(amount for _, amount in self.extras)
        return defences.multiplied(self.rating + self.steps + extra - self.armor, self.factor)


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
    met: Collection[Fired] = (),
    miss_face: int | None = None,
) -> Damage:
    """Work out a hit's damage: the weapon's rating, plus Steps and extras, less Armor, and then times any factor.

    `met` holds the victim's defences that it sets off, and `miss_face` the die of any that may make it miss.
    """
    own, rating = on_the_roll(fired), weapon.rating
    if ignored := {name.lower() for each in met for name in each.rule.do.ignore}:
        own = [each for each in own if ignored.isdisjoint((each.rule.do.group.lower(), each.source.lower()))]
    rules = [*own, *met]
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
    hit = Damage(rating, steps, extras, armor, more_hits, None, tuple(met), tuple(own))
    halving = next((each.source for each in rules if Special.HALVES_THE_HIT in each.rule.do.special), None)
    if halving and hit.first:
        hit = hit._replace(extras=[*extras, (halving, hit.first // 2 - hit.first)])
    return hit._replace(factor=_factor(met, miss_face)) if met else hit


def _factor(met: Collection[Fired], miss_face: int | None) -> Factor | None:
    """What a hit is multiplied by. An immunity is among `met` only if the hit would be dealt as Strain."""
    voiding = (each for each in met if each.rule.do.immune or 0 < (miss_face or 0) <= each.rule.do.miss)
    return next((Factor(each.source, 0) for each in voiding), None) or defences.factor_of(met)
