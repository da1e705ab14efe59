"""Hold a rule to those of its targets who fit it."""

from collections.abc import Sequence

from engine.actions.effects.situations import Situation
from engine.rules.effects import tags
from engine.rules.effects.firing import Fired


def narrowed(situation: Situation, fired: Sequence[Fired], targets: Sequence[int]) -> Sequence[Fired]:
    """Judge each rule's `those` for every target, as the `self`. A rule that fits none of them is dropped."""
    if not any(each.rule.those for each in fired):
        return fired
    table, kept = situation.table, []
    for each in fired:
        if not each.rule.those:
            kept.append(each)
        elif only := tuple(
            who.number
            for who in table.people(each.among(targets)).values()
            if tags.hold(each.rule.those, Situation(table, who, other=situation.bearer, blind=situation.blind).judge)
        ):
            kept.append(each.but(only=only))
    return kept
