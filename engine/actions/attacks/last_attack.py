"""A character's last attack, less what was spent on it: what Again repeats and the attack panel starts from."""

from dataclasses import dataclass

from engine.actions.attacks import planning, positions
from engine.actions.effects import boosts, supplies, talent_costs
from engine.actions.rolls import repeating
from engine.actions.turns import fights, street, turns
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.board import PendingAttack
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Attack
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.stakes import Stakes
from engine.store.mapping import ENTRIES
from engine.table.table import Table
from engine.text import modifier_lists
from engine.text.gear import equipment
from engine.text.modifier_syntax.names import written


@dataclass(frozen=True)
class LastAttack:
    entry: int
    target: int
    weapon: Weapon
    band: Band | None
    mods: str


def of_entry(table: Table, character: Character, entry: Entry) -> LastAttack:
    """Read a logged attack as one to repeat, keeping only the modifiers that cost nothing."""
    attack = entry.roll.purpose
    assert isinstance(attack, Attack)
    typed = ", ".join(map(written, repeating.kept_mods(table, entry.roll, character).modifiers))
    talents = entry.roll.boosts
    kept = [
        modifier_lists.without(typed, talents),
        *(name for name in talents if _costs_nothing(table, character, name)),
    ]
    band = None if street.line_of(table, character) else attack.band  # On a line it is worked out afresh.
    return LastAttack(entry.number, attack.target, attack.weapon, band, ", ".join(filter(None, kept)))


def _costs_nothing(table: Table, attacker: Character, name: str) -> bool:
    """Whether a boost can be used again for free. A lasting one is free only in the scene that it was paid in."""
    talent = table.book.talent(name)
    if supplies.are_rounds(table, name):  # They stay in the gun for as long as there are any.
        return name in boosts.owned(table, attacker)
    return boosts.is_free(table, attacker, name) and (not talent.lasts or talent_costs.is_paid_ahead(attacker, talent))


def in_fight(fight: ActiveFight, character: Character) -> LastAttack | None:
    """Return a fighter's last attack, or None if its target is down, gone or out of reach, or its weapon is gone."""
    entry = fight.table.rows.get(ENTRIES, fight.fighter(character).last_attack)
    if entry is None or entry.undone_by or entry.kind != "roll" or not isinstance(entry.roll.purpose, Attack):
        return None
    if entry.roll.purpose.carried and not equipment.name_of_weapon(character.sheet, entry.roll.purpose.weapon):
        return None
    last = of_entry(fight.table, character, entry)
    target = fight.in_sight.get(last.target)
    if target is None or not fights.is_standing(target):
        return None
    metres = street.apart(fight, character, target)
    return (
        last if fight.state.distance is None or metres <= positions.reach(fight.table, character, last.weapon) else None
    )


def tempo_of(table: Table, character: Character, last: LastAttack) -> int | None:
    """Return the Tempo that repeating an attack would take now. It is None for an NPC, whose rules are secret."""
    if character.npc:
        return None
    again = PendingAttack(
        attacker=character.number,
        target=last.target,
        weapon=last.weapon,
        band=last.band,
        mods=last.mods,
        tick=None,
        **vars(Stakes()),
    )
    try:
        return turns.tempo_of(planning.plan(table, again, {}, forecast=True, public=True))
    except Refusal:  # Pressing Again says why.
        return None
