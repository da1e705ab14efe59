"""Settle which modifiers and rules count on a roll, when it is declared and when it is fixed."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from engine.actions.effects import boosts
from engine.actions.effects.situations import Situation
from engine.errors import Refusal, listed, quoted
from engine.rules.effects.firing import Fired, modifiers_of, split_off_the_ignored
from engine.rules.modifiers import Modifier
from engine.text.modifier_syntax.names import MODIFIER_NAMES
from engine.text.modifiers import Mods
from engine.text.tidy import key
from engine.values import replace


class Weighed(NamedTuple):
    modifiers: tuple[Modifier, ...]  # those that count
    left_out: tuple[Modifier, ...]  # with `without`
    ignored: tuple[Modifier, ...]  # by a rule
    fired: tuple[Fired, ...]


def weigh(
    situation: Situation | None,
    added: Sequence[Modifier],
    fired: Sequence[Fired],
    mods: Mods,
    as_before: Sequence[Fired] = (),
) -> Weighed:
    """Join what the bot `added`, and the rules that `fired` unasked, to the modifiers that were typed.

    The situation has been through `with_evidence`.
    """
    kept, left_out, rules = _leave_out(added, fired, mods.without)
    if situation and mods.modifiers:
        situation = replace(situation, modifiers=(*kept, *mods.modifiers))
    for each in boosts.named(situation, mods.modifiers, rules, as_before) if mods.modifiers else ():
        if isinstance(each, Fired):
            rules.append(each)
            kept += modifiers_of([each])
        else:
            kept.append(each)
    counted, ignored = split_off_the_ignored(kept, rules)
    return Weighed(counted, left_out, ignored, tuple(rules))


def with_evidence(situation: Situation, mods: Mods) -> Situation:
    """Take typed modifiers as word of how the target stands: `exposed` says that they are Exposed."""
    if not mods.modifiers:
        return situation
    return replace(situation, given=situation.given | {f"other:{each.name.lower()}" for each in mods.modifiers})


def _leave_out(
    added: Sequence[Modifier], fired: Sequence[Fired], names: Iterable[str]
) -> tuple[list[Modifier], tuple[Modifier, ...], list[Fired]]:
    """Split modifiers into those kept and those that `names` leaves out, and mark the rules that it leaves out.

    Refuses a name that fits nothing.
    """
    kept, left_out, rules = list(added), [], list(fired)
    for name in dict.fromkeys(names):
        other_name = MODIFIER_NAMES.exact(name)
        wanted = {key(name), key(other_name.name if other_name else name)}
        matching = [each for each in kept if wanted & {key(each.name), key(each.via)}]
        unwanted = [each for each in rules if each.is_automatic and key(each.source) in wanted]
        if not matching and not unwanted:
            sources = [each.source for each in rules if each.is_automatic and not modifiers_of([each])]
            there = dict.fromkeys([*(each.name for each in kept), *sources])
            lent = {each.source for each in rules if each.by}  # A refusal must not tell of an aura.
            there = dict.fromkeys(each for each in there if each not in lent)
            offer = f"It adds {listed(there, 'and')}." if there else "It adds nothing."
            raise Refusal(f"The sheet does not add {quoted(name)} to this roll, so it can't be left out. {offer}")
        left_out += matching
        kept = [each for each in kept if each not in matching]
        rules = [each.but(left_out=True) if each in unwanted else each for each in rules]
    return kept, tuple(left_out), rules
