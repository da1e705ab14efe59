"""Auras: rules that a fighter lends to those around them.

On a line an aura holds within its distance, and with none for everyone in the fight. It is off while its owner is
fallen or hidden. Auras of one name do not stack.
"""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from engine.actions.effects import gear_sources
from engine.actions.effects.situations import Situation
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.content.book import Book, once_for_each_value
from engine.records.character import Character
from engine.rules.effects.areas import Area
from engine.rules.effects.conditions import Condition
from engine.rules.effects.firing import BLANK, Fired, Source
from engine.rules.effects.moments import Moment
from engine.rules.effects.rule import Rule
from engine.rules.sheets.sheet import Sheet
from engine.store.log import history
from engine.table.table import Table

ROLLS_REMEMBERED = 30  # of a character's, in which a forecast looks for an aura that has acted


class Aura(NamedTuple):
    """One rule that a fighter lends."""

    owner: Character
    source: str
    position: int  # among its source's rules
    area: Area
    rule: Rule  # as those in the area have it
    is_a_conditions: bool  # which the table can see on its owner


class _Gathered(NamedTuple):
    """A fight's auras, and all that they were worked out from."""

    refits: int
    by_moment: dict[Moment, list[Aura]]


def in_the_fight(fight: ActiveFight) -> dict[Moment, list[Aura]]:
    """Return the auras of a fight's fighters, on or off, by their moment.

    Each roll asks several times, so they are gathered again only when a fighter, a sheet or a condition has changed.
    """
    table = fight.table
    kept: _Gathered | None = table.auras.get(fight.board.number)
    if kept and kept.refits == table.rows.refits:
        return kept.by_moment
    by_moment: dict[Moment, list[Aura]] = {}
    book = table.book
    for owner in fight.people.values():
        for source in (*_passives(book, owner.sheet), *(each for each in owner.conditions if each.has_an_aura)):
            for position, rule in enumerate(source.rules):
                if rule.aura:
                    is_seen = any(source is each for each in owner.conditions)
                    aura = Aura(owner, source.name, position, rule.aura, rule.as_lent, is_seen)
                    by_moment.setdefault(rule.on, []).append(aura)
    table.auras[fight.board.number] = _Gathered(table.rows.refits, by_moment)
    return by_moment


@once_for_each_value
def _passives(book: Book, sheet: Sheet) -> list[Source]:
    """List the Talents and gear on a sheet that apply by themselves, and have an aura."""
    owned = (*map(book.talents.get, sheet.talents), *gear_sources.effects_of(book, sheet))
    return [each for each in owned if each and each.applies_by_itself and any(rule.aura for rule in each.rules)]


def is_on(fight: ActiveFight, aura: Aura) -> bool:
    """Whether an aura's owner is standing, in sight, and has not fled."""
    owner = aura.owner
    return fights.is_standing(owner) and not (owner.deleted or fight.fighter(owner).hidden)


def holds_for(fight: ActiveFight, aura: Aura, character: Character) -> bool:
    """Whether a fighter is one of those whom an aura is for, and is within it."""
    owner, state = aura.owner, fight.state
    if not aura.area.takes(is_the_user=owner is character, is_an_ally=owner.is_a_foe == character.is_a_foe):
        return False
    centre = state.fighters[owner.number].place
    return state.distance is None or aura.area.covers(
        state.fighters[character.number].place, user=centre, target=centre
    )


def around(table: Table, character: Character, moments: Collection[Moment]) -> Sequence[Aura]:
    """List the auras with these moments that a character is within, one of each name.

    One is left out if the character has a condition of its name.
    """
    fight = fights.fight_of(table, character)
    if fight is None or (by_moment := in_the_fight(fight)).keys().isdisjoint(moments):
        return ()
    found: dict[tuple[str, int], Aura] = {}
    for moment, auras in by_moment.items():
        for each in auras if moment in moments else ():
            key = each.source, each.position
            is_had = each.owner is not character and character.condition(each.source) is not None
            if not (key in found or is_had) and holds_for(fight, each, character) and is_on(fight, each):
                found[key] = each
    return list(found.values())


def with_those_lent(table: Table, character: Character) -> Sequence[Condition]:
    """List a character's conditions, and as more of them the standing rules that others' conditions lend."""
    found = [each for each in around(table, character, (Moment.ALWAYS,)) if each.is_a_conditions]
    return (
        [*character.conditions, *(Condition(each.source, (each.rule,)) for each in found)]
        if found
        else character.conditions
    )


def lent(situation: Situation, near: Sequence[Aura], whose: int | None) -> list[Fired]:
    """List the rules that these auras lend the bearer. A player's forecast has none that is a secret."""
    table, found = situation.table, []
    for aura in near:
        if aura.rule.holds(situation.judge):
            is_a_forecast = situation.blind or not (table.is_gm or table.rows.writable)
            if not (is_a_forecast and _is_a_secret(table, aura, situation.bearer)):
                found.append(as_fired(table, aura, whose))
    return found


def as_fired(table: Table, aura: Aura, whose: int | None) -> Fired:
    """Fill an aura's rule in with its owner's figures."""
    figure = Situation(table, aura.owner).figure
    rule = aura.rule.with_amounts(lambda amount: amount.for_owner(figure))
    return BLANK.but(source=aura.source, rule=rule, position=aura.position, whose=whose, by=aura.owner.number)


def _is_a_secret(table: Table, aura: Aura, bearer: Character) -> bool:
    """Whether an aura is an NPC's own, and the actor has not seen it act on this character."""
    if aura.is_a_conditions or not aura.owner.npc:
        return False
    as_a_player = table.viewer._replace(is_gm=False)
    for roll in history.recent_rolls(table.rows, as_a_player, bearer.number, ROLLS_REMEMBERED):
        its_own = (each for each in roll.fired if (each.by, each.source) == (aura.owner.number, aura.source))
        if any(each.position == aura.position and each not in roll.yet_to_act for each in its_own):
            return False
    return True
