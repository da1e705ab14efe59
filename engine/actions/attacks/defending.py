"""What an attack meets: its target's Defense, armour and circumstances."""

from engine.actions.characters import conditions
from engine.actions.effects import defences, rule_sources
from engine.actions.effects.situations import Situation
from engine.actions.turns import fights, reactions
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal
from engine.records.changes import COST
from engine.records.character import Character
from engine.records.purposes import Attack
from engine.records.roll import Roll
from engine.rules.catalog import CATALOG, counted
from engine.rules.checks import skill_check
from engine.rules.combat import hordes
from engine.rules.combat.count import COVER_CONDITIONS, TAKE_COVER, Cover
from engine.rules.combat.grapples import GRAPPLED
from engine.rules.combat.weapons import GRADE_MODIFIERS, GRIEVOUS_WOUNDS, WOUND_STOPPED, Weapon
from engine.rules.effects.fields import HIT_FIELDS
from engine.rules.effects.firing import Fired
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import NOTHING
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.mettle import Reaction, defense_bonus, reactions_to
from engine.table.table import Table
from engine.text import figures
from engine.text.gear import equipment
from engine.values import replace

_LEFT_BY_A_HIT = tuple(dict.fromkeys((*GRIEVOUS_WOUNDS, GRAPPLED)))


def against_armor_of(table: Table, attacker: Character, victim: Character, attack: Attack) -> Attack:
    """Return the attack as it meets this victim's armour, and what their rules add to it. A Horde has none.

    A part of a foe, such as a sac, can be neither wounded nor held.
    """
    can_stop_one = equipment.is_hardened(victim.sheet) or rule_sources.has(table, victim, Special.STOPS_A_WOUND)
    hardened = can_stop_one and WOUND_STOPPED not in victim.uses
    standing = _standing_rules(table, attacker, victim, attack.weapon)
    kept_off = rule_sources.immunities_in(standing)
    immune = tuple(each for each in _LEFT_BY_A_HIT if each.lower() in kept_off) if kept_off else ()
    if victim.npc and (fighter := fights.fighter_of(table, victim)) and fighter.part_of:
        immune = _LEFT_BY_A_HIT
    armor = 0 if victim.size else figures.armor(victim.sheet, standing)
    return replace(attack, armor=armor, hardened=hardened, immune=immune, horde=victim.size or 0)


def rules_of_one_hit_instead(table: Table, roll: Roll, attacker: Character, ally: Character, *tags: str) -> list[Fired]:
    """List what someone's rules do to a hit that was not meant for them. It is too late to change the roll itself."""
    assert isinstance(roll.purpose, Attack)
    weapon, band = roll.purpose.weapon, roll.purpose.band
    situation = Situation(table, ally, roll.check, weapon, band, attacker, frozenset(tags))
    found = list(defences.defences_of(situation, ally.number))
    for each in rule_sources.at(situation, Moment.TARGETED):
        if on_the_hit := {name: value for name, value in each.rule.do.given().items() if name in HIT_FIELDS}:
            found.append(each.but(rule=each.rule.but(do=NOTHING.but(**on_the_hit)), whose=ally.number))
    return found


def _standing_rules(
    table: Table, attacker: Character, target: Character, weapon: Weapon, *, blind: bool = False
) -> list[Fired]:
    """List the rules of a target's that always hold, as this attack meets them."""
    situation = Situation(table, target, skill_check(weapon.skill), weapon, other=attacker, blind=blind)
    return rule_sources.at(situation, Moment.ALWAYS)


def circumstances(
    table: Table, attacker: Character, target: Character, weapon: Weapon, reaction: Reaction | None, *, blind: bool
) -> tuple[Modifier, ...]:
    """List the modifiers that an attack gets by itself.

    They come from Aim, a Horde's Size, the weapon's grade, and the target's state, Reaction and changes to Defense.
    """
    own, theirs = fights.fighter_of(table, attacker), fights.fighter_of(table, target)
    found = [counted("Aim", own.aim)] if own and own.aim else []
    if attacker.size:
        found.append(hordes.volley(attacker.size))
    if weapon.grade:
        found.append(GRADE_MODIFIERS[weapon.grade])
    if theirs and theirs.surprised:
        found.append(CATALOG["Surprised"])
    if theirs and theirs.exposed:
        found.append(CATALOG["Exposed"])
    if reaction is Reaction.DIVE:
        found.append(replace(CATALOG["Light Cover"], name=reaction.value))
    elif reaction:
        bonus = defense_bonus(reaction, figures.sheet_in_play(target))
        found.append(Modifier(reaction.value, ModifierTrack.TN, bonus, "reaction"))
    to_defense = figures.defense_changes(target.sheet, _standing_rules(table, attacker, target, weapon, blind=blind))
    return (*found, *(Modifier(source, ModifierTrack.TN, value, via=source) for source, value in to_defense))


def guards(table: Table, target: Character, weapon: Weapon) -> dict[Reaction, int]:
    """Return the Reactions open to a target, each with the Defense that it adds. Useless ones are left out."""
    if not reactions.can_react(table, target):
        return {}
    bonuses = {each: defense_bonus(each, figures.sheet_in_play(target)) for each in reactions_to(weapon)}
    if target.has(Special.CANNOT_MOVE):
        bonuses.pop(Reaction.DIVE, None)
    return {
        each: bonus for each, bonus in bonuses.items() if bonus or (each is Reaction.DIVE and not has_cover(target))
    }


def standing_answer(target: Character, offered: dict[Reaction, int]) -> Reaction | None:
    """Return the best offered Reaction if the target's standing answer is to react now, or else None."""
    reacts = target.stance == "always react" or (target.stance == "react when Wounded" and target.health is not None)
    return max(offered, key=lambda each: offered[each]) if reacts and offered else None


def has_cover(character: Character) -> bool:
    source, rules = CATALOG["Light Cover"].source, (rule for each in character.conditions for rule in each.rules)
    return any(rule.do.group == source and rule.on is Moment.TARGETED for rule in rules)


def take_cover(table: Table, character: Character, cover: Cover) -> None:
    """Put a character in cover, in place of any that they had."""
    conditions.end_by_action(table, character, TAKE_COVER)
    conditions.put_on(table, character, table.book.conditions[COVER_CONDITIONS[cover]])


def dive(fight: ActiveFight, character: Character) -> None:
    """Apply a Dive in a fight: the character takes light cover out of turn, and loses any Aim."""
    if has_cover(character):
        raise Refusal(f"{character.name} is in cover already, so a Dive would add nothing.")
    with fight.table.ledger.because(COST):
        take_cover(fight.table, character, Cover.LIGHT)
        fight.change(character, aim=0)
