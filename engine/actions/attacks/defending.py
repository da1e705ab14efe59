"""What an attack meets: its target's Defense, armour and circumstances."""

from dataclasses import replace

from engine.actions.characters import conditions
from engine.actions.turns import fights, reactions
from engine.actions.turns.fights import ActiveFight
from engine.content.conditions import CONDITIONS
from engine.errors import Refusal
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.roll import Attack
from engine.rules.catalog import CATALOG, counted
from engine.rules.checks import skill_check
from engine.rules.combat.count import COVER_CONDITIONS, TAKE_COVER, Cover
from engine.rules.combat.weapons import GRADE_MODIFIERS, HARDENED, Weapon
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.effects import modifiers_on
from engine.rules.sheets.mettle import Reaction, defense_bonus, reactions_to
from engine.table.table import Table
from engine.text import equipment


def attack_on(target: Character, weapon: Weapon) -> Attack:
    """Build the record of an attack on this target, with the armour that it meets."""
    return against_armor_of(target, Attack(target=target.number, weapon=weapon, armor=0))


def against_armor_of(victim: Character, attack: Attack) -> Attack:
    """Return the attack as it meets this victim's armour."""
    hardened = equipment.is_hardened(victim.sheet) and HARDENED not in victim.uses
    return replace(attack, armor=equipment.armor_of(victim.sheet), hardened=hardened)


def circumstances(
    table: Table, attacker: Character, target: Character, weapon: Weapon, reaction: Reaction | None
) -> tuple[Modifier, ...]:
    """List the modifiers that an attack gets by itself.

    They come from Aim, the weapon's grade, and the target's state, Reaction and conditions.
    """
    own, theirs = fights.fighter_of(table, attacker), fights.fighter_of(table, target)
    found = [counted("Aim", own.aim)] if own and own.aim else []
    if weapon.grade:
        found.append(GRADE_MODIFIERS[weapon.grade])
    if theirs and theirs.surprised:
        found.append(CATALOG["Surprised"])
    if theirs and theirs.exposed:
        found.append(CATALOG["Exposed"])
    if reaction is Reaction.DIVE:
        found.append(replace(CATALOG["Light Cover"], name=reaction.value))
    elif reaction:
        found.append(Modifier(reaction.value, ModifierTrack.TN, defense_bonus(reaction, target.sheet), "reaction"))
    against = (effect for condition in target.conditions for effect in condition.against)
    return (*found, *modifiers_on(skill_check(weapon.skill), against, attacking=True))


def guards(table: Table, target: Character, weapon: Weapon) -> dict[Reaction, int]:
    """Return the Reactions open to a target, each with the Defense that it adds. Useless ones are left out."""
    if not reactions.can_react(table, target):
        return {}
    bonuses = {each: defense_bonus(each, target.sheet) for each in reactions_to(weapon)}
    return {
        each: bonus for each, bonus in bonuses.items() if bonus or (each is Reaction.DIVE and not has_cover(target))
    }


def standing_answer(target: Character, offered: dict[Reaction, int]) -> Reaction | None:
    """Return the best offered Reaction if the target's standing answer is to react now, or else None."""
    reacts = target.stance == "always react" or (target.stance == "react when Wounded" and target.health is not None)
    return max(offered, key=lambda each: offered[each]) if reacts and offered else None


def has_cover(character: Character) -> bool:
    source = CATALOG["Light Cover"].source
    return any(effect.modifier.source == source for each in character.conditions for effect in each.against)


def take_cover(table: Table, character: Character, cover: Cover) -> None:
    """Put a character in cover, in place of any that they had."""
    conditions.end_by_action(table, character, TAKE_COVER)
    conditions.put_on(table, character, CONDITIONS[COVER_CONDITIONS[cover]])


def dive(fight: ActiveFight, character: Character) -> None:
    """Apply a Dive in a fight: the character takes light cover out of turn, and loses any Aim."""
    if has_cover(character):
        raise Refusal(f"{character.name} is in cover already, so a Dive would add nothing.")
    with fight.table.ledger.because(COST):
        take_cover(fight.table, character, Cover.LIGHT)
        fight.change(character, aim=0)
