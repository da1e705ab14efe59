"""Set some rules out as a list of short points, where a card has room for more than a line."""

from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from engine.errors import listed
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Rule
from engine.text.rule_words import effects


class Point(NamedTuple):
    """A phrase, and those that go beneath it."""

    text: str
    beneath: tuple[str, ...] = ()


def outline(rules: Sequence[Rule]) -> Iterator[Point]:
    """Yield what some rules do. A roll to resist, or a condition with rules of its own, is a point with parts."""
    threats = {() if rule.on is Moment.ROLL else rule.counts_as for rule in rules}
    shared = threats.pop() if len(threats) == 1 else ()
    for option, occasion, same in effects.by_occasion(rule.but(counts_as=()) if shared else rule for rule in rules):
        if plain := [each for each in same if not (each.resist or each.do.rules)]:
            yield Point(effects.phrase_of(plain, option, occasion))
        points: dict[object, Point] = {}
        for position, rule in enumerate(each for each in same if each.resist or each.do.rules):
            point = _with_parts(rule, ", ".join(filter(None, (option or (rule.option and "if picked"), occasion))))
            key = point.text if rule.resist else position  # Rules that are resisted alike share one roll.
            points[key] = Point(point.text, points.get(key, Point("")).beneath + point.beneath)
        yield from points.values()
    if shared:
        yield Point(f"it counts as {listed(shared, 'and')}")


def _with_parts(rule: Rule, lead: str) -> Point:
    do = rule.do
    if rule.resist:
        outcomes = tuple(f"on a {outcome}: {deeds}" for outcome, deeds in effects.outcomes_of(rule))
        return Point(_led(lead, effects.of_resisting(rule)), outcomes)
    besides = effects.deeds_of(rule.but(do=do.but(condition="", rules=()), counts_as=()))
    given = " ".join(filter(None, (f"gives {do.condition}", ", ".join(effects.how_long(do)))))
    parts = tuple(_parts(do.rules))
    return Point(_led(lead, ", ".join((given, *besides)) + effects.as_a_threat(rule)), parts)


def _parts(rules: Iterable[Rule]) -> Iterator[str]:
    """Yield what a condition's rules do, each led by its occasion."""
    for _, occasion, same in effects.by_occasion(rules):
        deeds = [", ".join(effects.deeds_of(rule)) for rule in same]
        if occasion:
            yield _led("each" + occasion[1:] if occasion.startswith("a turn") else occasion, ", ".join(deeds))
        else:
            yield from filter(None, deeds)


def _led(lead: str, text: str) -> str:
    return f"{lead}: {text}" if lead else text
