"""Settle by dice which of some rules act, and on whom."""

from collections.abc import Iterable, Sequence

from engine.rules.dice import Roller
from engine.rules.effects.firing import Fired
from engine.rules.effects.happenings import EffectDice

FACES = 6
LARGEST_DIE = 20


def drawn(
    fired: Iterable[Fired], targets: Sequence[int], standing: Sequence[int], thrown: EffectDice, roller: Roller
) -> tuple[list[Fired], EffectDice]:
    """Keep the rules whose face comes up, and hold each that picks at random to the `standing` targets that it picks.

    Dice that are in `thrown` are not thrown again.
    """

    def die(name: str, sides: int) -> int:
        nonlocal thrown
        if name not in thrown:
            thrown = thrown.set(name, tuple(roller(1, sides)))
        return thrown[name][0]

    def picked(one: Fired) -> tuple[int, ...]:
        left, count = [each for each in one.among(targets) if each in standing][:LARGEST_DIE], one.rule.at_random
        if len(left) <= count:
            return tuple(left)
        return tuple(left.pop((die(f"{one.key}:pick {each}", len(left)) - 1) % len(left)) for each in range(count))

    kept = []
    for each in fired:
        if each.rule.face and each.rule.face != die(f"{each.source}:face", FACES):
            continue
        if not each.rule.at_random:
            kept.append(each)
        elif only := picked(each):
            kept.append(each.but(only=only))
    return kept, thrown
