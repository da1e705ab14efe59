"""What an attack meets: its target's Defense, armour and circumstances."""

from dataclasses import replace

from engine.mechanics.combat import fights
from engine.records.character import Character
from engine.records.roll import Attack
from engine.rules.catalog import CATALOG, counted
from engine.rules.checks import skill_check
from engine.rules.combat.weapons import GRADE_MODIFIERS, HARDENED, Weapon
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.effects import modifiers_on
from engine.rules.sheets.mettle import Reaction, defense_bonus
from engine.table.table import Table
from engine.text import equipment


def attack_on(target: Character, weapon: Weapon) -> Attack:
    return against_armor_of(target, Attack(target=target.number, weapon=weapon, armor=0))


def against_armor_of(victim: Character, attack: Attack) -> Attack:
    hardened = equipment.is_hardened(victim.sheet) and HARDENED not in victim.uses
    return replace(attack, armor=equipment.armor_of(victim.sheet), hardened=hardened)


def circumstances(
    table: Table, attacker: Character, target: Character, weapon: Weapon, reaction: Reaction | None
) -> tuple[Modifier, ...]:
    own, theirs = fights.fighter_of(table, attacker), fights.fighter_of(table, target)
    found = [counted("Aim", own.aim)] if own and own.aim else []
    if weapon.grade:
        found.append(GRADE_MODIFIERS[weapon.grade])
    if theirs and theirs.surprised:
        found.append(CATALOG["Surprised"])
    if theirs and theirs.exposed:
        found.append(CATALOG["Exposed"])
    against = (effect for condition in target.conditions for effect in condition.against)
    found += modifiers_on(skill_check(weapon.skill), against, attacking=True)
    if reaction is Reaction.DIVE:
        found.append(replace(CATALOG["Light Cover"], name=reaction.value))
    elif reaction:
        found.append(Modifier(reaction.value, ModifierTrack.TN, defense_bonus(reaction, target.sheet), "reaction"))
    return tuple(found)
