"""Say whom a rule brings into a fight, and how it moves someone."""

from collections.abc import Iterator, Mapping

from engine.rules.effects.amounts import plainly
from engine.rules.effects.rule import Does
from engine.text.rule_words.amounts import measured, of_amount

FIELDS = ("push", "count", "delay", "minutes")


def deeds_of(do: Does) -> Iterator[str]:
    """Yield each of those things that a rule does."""
    if push := do.push:
        is_a_pull = push.total() < 0 or push.minus
        size = push.but(minus=False) if push.minus or push.dice or push.of or push.step else plainly(abs(push.total()))
        yield measured("is pulled up to {} m nearer" if is_a_pull else "is pushed {} m back", size)
    count = of_amount(do.count) if do.count else "1"
    if do.brings:
        waits = [
            measured(phrase, each) for phrase, each in (("{} minutes", do.minutes), ("{} Ticks", do.delay)) if each
        ]
        yield f"brings in {count} × {do.brings}" + (f" after {' and '.join(waits)}" if waits else "")
    elif part := do.part:
        shields = ", to be destroyed first" if part.shields else ""
        yield f"has {count} × {part.name} (Vitality {part.vitality}, Armor {part.armor}{shields})"
    elif do.delay:
        yield measured("loses {} Ticks", do.delay)


def as_done(do: Does, amounts: Mapping[str, int]) -> list[str]:
    """List the same, given what the rule's amounts came to. Those who take time to come are hidden, so are not told."""
    if do.brings and (do.delay or do.minutes):
        return ["sends for help"]
    known = {field: plainly(amounts[field]) for field in FIELDS if field in amounts}
    return list(deeds_of(do.but(**known))) if known or do.brings or do.part else []
