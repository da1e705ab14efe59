"""Put the condition that an effect gives on a character, and set when it ends."""

from contextlib import suppress
from math import inf

from engine import limits
from engine.actions.effects import rule_sources
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.effects.conditions import Condition, require_consistent
from engine.rules.effects.durations import Until
from engine.rules.effects.happenings import Happening
from engine.table.table import Table
from engine.text.gear import equipment
from engine.text.tidy import key
from engine.values import replace

_SHORTEST_FIRST = list(Until)


def given_by(table: Table, happening: Happening, by: Character | None) -> Condition:
    """Make the condition that a rule gives. It is the book's of that name, if any, with what the rule adds."""
    does = happening.does
    base = table.book.conditions.get(does.condition) or Condition(does.condition, ends=Until.SCENE)
    return replace(
        base,
        rules=(*base.rules, *does.rules),
        ends=does.until or base.ends,
        ticks=max(happening.amounts["ticks"], 1) if does.ticks else (0 if does.until else base.ticks),
        rolls=does.rolls,
        source=happening.fired.source,
        by=by.number if by else None,
        chosen=happening.chosen if any("other:chosen" in str(each.tests) for each in does.rules) else None,
        actions=does.actions,
    )


def timed(table: Table, bearer: Character, condition: Condition, since: int | None = None) -> Condition:
    """Turn a condition's Ticks or minutes into an end. `since` is the Tick that they run from, if not the present."""
    if condition.ends is Until.TURN and condition.hinders:  # It would otherwise end just before its bearer rolls.
        condition = replace(condition, ends=Until.ACTION)
    if not condition.ticks and condition.ends is not Until.MINUTES:
        return condition
    fight = fights.fight_of(table, bearer)
    if fight is None:
        return replace(condition, ends=Until.SCENE, ticks=0)
    start = fight.state.clock if since is None else since
    return replace(condition, ends=Until.FIGHT, until_tick=start + condition.ticks if condition.ticks else None)


def afflict(
    table: Table, victim: Character, condition: Condition, since: int | None = None, *, stacks: bool = False
) -> None:
    """Put an effect's condition on a character, unless they are immune. Of two with one name, the longer stays.

    One that `stacks` adds its rules to the other's. It never refuses, since the dice have already fallen.
    """
    giver = table.person(condition.by)
    if milder := rule_sources.instead_of(table, victim, condition.name, giver):
        base = table.book.conditions.get(milder) or Condition(milder, ends=Until.SCENE)
        condition = replace(base, source=condition.source, by=condition.by)
    if rule_sources.is_immune(table, victim, condition.name, giver):
        return
    condition = timed(table, victim, condition, since)
    twin = next((each for each in victim.conditions if key(each.name) == key(condition.name)), None)
    if twin and stacks:
        condition = replace(condition, rules=(*twin.rules, *condition.rules)[: 2 * limits.MODIFIERS])
    others = [each for each in victim.conditions if each is not twin]
    if len(others) >= limits.ALL_CONDITIONS or (twin and not _replaces(condition, twin)):
        return
    with suppress(Refusal):  # One that contradicts another would stop its bearer from rolling at all.
        require_consistent([*others, condition])
        if twin and twin.name != condition.name:
            table.ledger.set_condition(victim, twin.name, None)
        table.ledger.set_condition(victim, condition.name, condition)


def take_from_the_others(table: Table, bearer: Character, condition: Condition) -> None:
    """End a condition on everyone else in this character's fight who has it from the same giver."""
    fight = fights.fight_of(table, bearer)
    for other in fight.people.values() if fight else ():
        if other is not bearer and (twin := other.condition(condition.name)) and twin.by == condition.by:
            table.ledger.set_condition(other, twin.name, None)


def put_on_the_weapon(table: Table, owner: Character, condition: Condition) -> None:
    """Give a character a condition that acts only with the weapon now in their hand, in place of any earlier one."""
    if weapon := equipment.in_hand(owner.sheet):
        name = f"{condition.name} {weapon.name}"[: limits.NAME].strip()
        rules = tuple(each.but(tests=(*each.tests, f"with:{weapon.name}")[-limits.TAGS :]) for each in condition.rules)
        table.ledger.set_condition(owner, name, None)
        afflict(table, owner, replace(condition, name=name, rules=rules))


def _replaces(new: Condition, old: Condition) -> bool:
    """Whether a condition lasts longer than its twin, or as long with other figures."""
    differs = (new.rules, new.chosen, new.actions) != (old.rules, old.chosen, old.actions)
    return _length(new) > _length(old) or (_length(new) == _length(old) and differs)


def _length(condition: Condition) -> tuple[int, float]:
    return _SHORTEST_FIRST.index(condition.ends), inf if condition.until_tick is None else condition.until_tick
