"""Declare an attack, and roll it once its target has had the chance to react."""

from dataclasses import replace

from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.mechanics import boards
from engine.mechanics.combat import defending, reactions, standoffs, turns
from engine.mechanics.combat.fights import ActiveFight
from engine.mechanics.combat.standoffs import StandoffView
from engine.mechanics.rolls import costs, roll_state, throwing
from engine.mechanics.rolls.declaring import ParsedRoll, Stakes, declare
from engine.mechanics.rolls.roll_state import RollView
from engine.mechanics.talents import paying
from engine.records.board import Standoff
from engine.records.character import Character
from engine.records.talents import Shot
from engine.rules.checks import skill_check
from engine.rules.combat.weapons import Weapon, attack_tempo
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.sheet import Skill
from engine.rules.sheets.tracks import Health
from engine.table import access
from engine.table.table import Table
from engine.text import equipment
from engine.text.lookup import Lookup
from engine.text.modifiers import parse_mods
from engine.text.tidy import one_line
from engine.text.weapons import as_weapon, parse_weapon


def weapon_for(attacker: Character, typed: str | None) -> Weapon:
    """One that they carry, by its name; or any from the table, or given by its figures. With none, their fists."""
    if not typed:
        return parse_weapon(attacker.sheet.weapon) if attacker.sheet.weapon else UNARMED
    carried = filter(None, map(as_weapon, equipment.weapon_names(attacker.sheet)))
    named = Lookup("weapon", ((each.name, each) for each in carried), lambda each: each.name).starting(typed)
    return named[0] if len(named) == 1 else parse_weapon(typed)


def attack(
    table: Table,
    attacker: Character,
    victim: Character,
    weapon: Weapon,
    mods: str | None,
    stakes: Stakes,
    shot: Shot | None = None,
) -> RollView | StandoffView:
    if victim is attacker:
        raise Refusal(f"{attacker.name} can't be their own target. To attack as someone else, name them in character.")
    fight = turns.check_turn(table, attacker)
    declared = Standoff(
        attacker=attacker.number,
        target=victim.number,
        weapon=weapon,
        shot=shot,
        mods=one_line(mods or ""),
        **vars(stakes),
        tick=fight.fighter(attacker).tick if fight and not table.is_gm else None,
    )
    if not reactions.can_react(table, victim):
        return strike(table, declared, fight)
    require_possible(table, declared)
    return standoffs.standoff_view(table, boards.open_board(table, "Attack declared", declared, about=attacker).number)


def require_possible(table: Table, declared: Standoff) -> None:
    attacker, target = access.numbered(table, declared.attacker), access.numbered(table, declared.target)
    intent = _intent(table, declared, attacker, target, None)
    boosts = declare(table.edition, attacker, intent).boosts
    costs.require_affordable(attacker, intent.stakes)
    paying.require_boosts(attacker, boosts, desperation=declared.desperation)
    if declared.shot:
        costs.require_nothing_owed(attacker, "channeling")


def strike(table: Table, declared: Standoff, fight: ActiveFight | None, reaction: Reaction | None = None) -> RollView:
    attacker, target, weapon = (
        access.numbered(table, declared.attacker),
        access.numbered(table, declared.target),
        declared.weapon,
    )
    if target.health is Health.DEAD:
        raise Refusal(f"{target.name} is already dead.")
    turns.begin_action(fight, attacker)
    if reaction:
        reactions.pay_for_reaction(table, target, reaction)
    elif reaction := next((each for each in weapon.reactions if each == target.reaction), None):
        table.ledger.set_field(target, "reaction", None)
    shot = declared.shot
    purpose = replace(defending.attack_on(target, weapon), shot=shot)
    made = throwing.pay_and_throw(table, attacker, _intent(table, declared, attacker, target, reaction), purpose)
    tempo = attack_tempo(weapon, made.declaration.modifiers)
    if shot:
        paying.pay_rank(table, attacker, shot.cast)
        tempo += shot.tempo
    turns.spend(fight, attacker, weapon.name, tempo, attack=True)
    return roll_state.view(table, throwing.record(table, attacker, made, note=shot.cast.talent if shot else ""))


def _intent(
    table: Table, declared: Standoff, attacker: Character, target: Character, reaction: Reaction | None
) -> ParsedRoll:
    return ParsedRoll(
        skill_check(Skill.CHANNEL if declared.shot else declared.weapon.skill),
        equipment.defense_of(target.sheet),
        parse_mods(declared.mods, table.edition),
        Stakes(declared.bleed, declared.desperation, declared.blaze),
        defending.circumstances(table, attacker, target, declared.weapon, reaction),
        weapon_skill=declared.weapon.skill,
        least_tn=declared.shot.least_tn if declared.shot else 0,
    )
