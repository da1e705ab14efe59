"""Boosts: the Talents and gear that a player adds to a roll by naming them among its modifiers."""

from collections.abc import Iterable, Mapping, Sequence

from engine.actions.effects import gear_sources, supplies
from engine.actions.effects.situations import Situation
from engine.content.book import Book, once_for_each_value
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.effects.firing import OF_ONES_OWN_ROLL, Fired, How, fire, modifiers_of
from engine.rules.effects.moments import Moment
from engine.rules.modifiers import CLAIMED, Modifier, claim
from engine.rules.sheets.claims import KINDS_OF_DAMAGE
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.talents import Talent, Timing
from engine.table.table import Table
from engine.text.rule_words import effects, occasions


def owned(table: Table, character: Character) -> Mapping[str, Talent]:
    """Return the Talents, gear, conditions and kinds of damage that a character can name in a roll, by name."""
    given = [
        Talent(name=each.name, timing=Timing.PASSIVE, rules=each.rules)
        for each in character.conditions
        if each.is_nameable
    ]
    return _nameable(table.book, character.sheet, given) if given else _on_the_sheet(table.book, character.sheet)


def _nameable(book: Book, sheet: Sheet, given: Sequence[Talent]) -> Mapping[str, Talent]:
    own = {each.name: each for each in (*given, *book.talents_of(sheet), *book.innate.values()) if each.is_a_boost}
    return KINDS_OF_DAMAGE | own | {each.name: each for each in gear_sources.nameable(book, sheet)}


@once_for_each_value
def _on_the_sheet(book: Book, sheet: Sheet) -> Mapping[str, Talent]:
    return _nameable(book, sheet, ())


def rules_of(situation: Situation, talent: Talent, how: How = "named") -> list[Fired]:
    """List the rules of a Talent that would act on this roll. Only an attack has a use for damage and hits."""
    if situation.check and not gear_sources.goes_with(situation.table.book, talent.name, situation.weapon):
        return []
    fired = list(fire(talent.in_an_attack, OF_ONES_OWN_ROLL, situation.judge, situation.figure, how))
    if situation.weapon or situation.check is None:
        return fired
    if talent.is_an_attack:
        return []
    return [
        each for each in fired if each.rule.on not in (Moment.ATTACK, Moment.HIT) and not each.rule.only_changes_a_hit
    ]


def fits(situation: Situation, talent: Talent) -> bool:
    """Whether a Talent could be named in this roll."""
    return bool(rules_of(situation, talent))


def gain(situation: Situation, talent: Talent) -> str:
    """Say what naming a Talent would add to this roll."""
    return effects.of_fired(rules_of(situation, talent))


def offered(situation: Situation) -> dict[str, str]:
    """Describe each boost that would add something to this roll, by name. With no check, describe them all."""
    found, book = {}, situation.table.book
    for name, talent in owned(situation.table, situation.bearer).items():
        if talent is KINDS_OF_DAMAGE.get(name):  # Everyone has these, and few attacks want one.
            continue
        fired = rules_of(situation, talent)
        if talent.applies_by_itself and situation.check and len(rules_of(situation, talent, "passive")) == len(fired):
            continue
        if (does := effects.of_fired(fired)) and not (situation.bearer.npc and name in book.innate):
            does += supplies.what_is_left(situation.table, situation.bearer, name)
            found[name] = does + (f", for {talent.mettle} Mettle" if talent.mettle and not talent.lasts else "")
    return found


def named(
    situation: Situation | None, typed: Iterable[Modifier], already: Sequence[Fired], as_before: Sequence[Fired] = ()
) -> list[Modifier | Fired]:
    """Swap each Talent among the typed modifiers for its rules. Those that have fired `already` count once.

    Refuses one that is not owned, is misquoted or does not fit this roll. Gear that was named in it `as_before` keeps
    those rules, since it may be used up by now.
    """
    own = owned(situation.table, situation.bearer) if situation else {}
    found: list[Modifier | Fired] = []
    counted = {each.key for each in already}
    lasting = {each.source for each in already if each.how == "condition" and not each.whose}
    for each in typed:
        is_gear = situation is not None and each.name in own and not _is_a_talent(situation.table, each.name)
        if kept := [rule for rule in as_before if rule.source == each.name and rule.key not in counted]:
            counted |= {rule.key for rule in kept}
            found += kept
        elif each.is_a_boost and each.name in lasting and each.name in own and own[each.name].mettle:
            continue  # It is in force already, and is not paid for again.
        elif not (each.is_a_boost or (each.source is None and each.name in own)):
            found.append(each)
        elif (
            situation
            and is_gear
            and not each.is_a_boost
            and not _is_its_value(each, rules_of(situation, own[each.name]))
        ):
            found.append(each)  # Beside any other number, an item's name is only a label.
        elif situation is None:
            raise Refusal(f"{each.name} needs a sheet. Without one, give its value, such as +2.")
        else:
            fresh = [rule for rule in _usable(situation, each, own.get(each.name)) if rule.key not in counted]
            counted |= {rule.key for rule in fresh}
            found += fresh
    if situation:
        supplies.require_one_kind_of_rounds(situation.table, (each.source for each in found if isinstance(each, Fired)))
    return found


def _is_a_talent(table: Table, name: str) -> bool:
    return name in table.book.talents or name in table.book.innate


def _is_its_value(typed: Modifier, fired: Iterable[Fired]) -> bool:
    return (typed.track, typed.value) in [(each.track, each.value) for each in modifiers_of(fired)]


def _usable(situation: Situation, typed: Modifier, talent: Talent | None) -> list[Fired]:
    """Return the rules that a typed modifier names, or refuse it."""
    name, who = typed.name, situation.bearer.name
    book = situation.table.book
    if talent is None and (item := book.gear(name)):
        raise supplies.none_left(situation.bearer, item)
    if talent is None and name in book.qualities:
        raise Refusal(f"{who} carries nothing that has the quality {name}. For a bonus anyway, give its value: +2.")
    if not gear_sources.goes_with(book, name, situation.weapon):
        raise Refusal(f"{name} goes only in an /attack with {'that weapon' if name in book.weapons else 'a gun'}.")
    if talent is None:
        raise Refusal(f"{who} does not have the Talent {name}. For a bonus anyway, give its value: +2.")
    fired = rules_of(situation, talent)
    if not fired:
        rules = [each for each in talent.rules if each.on in OF_ONES_OWN_ROLL]
        needs_one = situation.weapon is None and all(each.needs_an_attack for each in rules)
        way_out = "Add it to an /attack" if needs_one else "For a bonus anyway, give just its value"
        if situation.weapon and talent.is_an_attack:
            raise Refusal(f"{name} is for {occasions.rolls_of(rules[:1])}, and this is with {situation.weapon.name}.")
        raise Refusal(f"{name} is for {occasions.rolls_of(rules)}. {way_out}.")
    if typed.source != CLAIMED and not _is_its_value(typed, fired):
        does = effects.of_fired(fired) or "+0"
        raise Refusal(f"{name} is {does}. Type just its name, with a comma before any other modifier.")
    return fired


def is_free(table: Table, character: Character | None, name: str) -> bool:
    """Whether the character can add it to another roll at no cost."""
    talent = owned(table, character).get(name) if character else None
    return talent is not None and not talent.is_paid_with_a_roll


def paid_for(table: Table, who: Character | None, used: Sequence[str], besides: Iterable[Modifier]) -> list[Modifier]:
    """Return, as typed modifiers, those of a roll's Talents that had a price and are not in `besides`."""
    typed, own = {each.name for each in besides}, dict(owned(table, who)) if who else {}
    own |= {name: item.effect for name in used if (item := table.book.gear(name))}  # It may be used up by now.
    return [claim(name) for name in used if name in own and own[name].is_paid_with_a_roll and name not in typed]
