"""Attack, and answer an attack with a Reaction."""

from dataclasses import dataclass

from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.mechanics import boards
from engine.mechanics.combat import defending, fights, reactions, standoffs, turns
from engine.mechanics.combat.fights import ActiveFight
from engine.mechanics.combat.standoffs import StandoffView
from engine.mechanics.rolls import costs, roll_state, throwing
from engine.mechanics.rolls.declaring import ParsedRoll, Stakes, declare
from engine.mechanics.rolls.roll_state import RollView
from engine.records.board import Standoff
from engine.records.character import Character
from engine.rules.checks import skill_check
from engine.rules.combat.weapons import Weapon, attack_tempo
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.tracks import Health
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action, query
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


@action(OWNER)
def attack(
    table: Table,
    target: str | int,
    *,
    weapon: str | None = None,
    mods: str | None = None,
    stakes: Stakes = Stakes(),
    named: Named = None,
    tick: int | None = None,
) -> RollView | StandoffView:
    attacker = turns.acting(table, named, tick)
    victim = access.find(table, target) if isinstance(target, str) else access.numbered(table, target)
    if victim is attacker:
        raise Refusal(f"{attacker.name} can't be their own target. To attack as someone else, name them in character.")
    fight = turns.check_turn(table, attacker)
    declared = Standoff(
        attacker=attacker.number,
        target=victim.number,
        weapon=weapon_for(attacker, weapon),
        mods=one_line(mods or ""),
        **vars(stakes),
        tick=fight.fighter(attacker).tick if fight and not table.is_gm else None,
    )
    if not reactions.can_react(table, victim):
        return _strike(table, declared, fight)
    declare(table.edition, attacker, _intent(table, declared, attacker, victim, None))
    costs.require_affordable(attacker, stakes)
    return standoffs.standoff_view(table, boards.open_board(table, "Attack declared", declared, about=attacker).number)


def _waiting(table: Table, number: int) -> StandoffView:
    standoff = standoffs.standoff_view(table, number)
    if not standoff.open:
        raise Refusal("That attack has already been answered or called off.")
    return standoff


@action(OWNER)
def answer(table: Table, number: int, reaction: Reaction | None) -> RollView:
    """None takes the attack as it comes."""
    declared = _waiting(table, number).state
    access.require_playable(table, declared.target)
    attacker = access.numbered(table, declared.attacker)
    fight = fights.fight_of(table, attacker)
    try:
        if attacker.health is Health.DEAD or (fight and declared.tick not in (None, fight.fighter(attacker).tick)):
            raise Refusal(f"{attacker.name}'s turn has passed.")
        costs.require_affordable(attacker, Stakes(declared.bleed, declared.desperation, declared.blaze))
    except Refusal as refusal:
        reason = f"{attacker.name} can no longer make that attack." if attacker.npc else str(refusal)
        raise Refusal(f"{reason} The attacker or a GM can press Call it off.") from None
    boards.close_board(table, number)
    return _strike(table, declared, fight, reaction)


@action(OWNER)
def call_off(table: Table, number: int) -> None:
    standoff = _waiting(table, number)
    attacker = standoff.people.get(standoff.state.attacker)
    access.require_owner(
        table, attacker.owner_id if attacker else None, "Only the attacker or a GM can call an attack off."
    )
    boards.close_board(table, number)
    table.log("Attack called off", board=number)


def _strike(table: Table, declared: Standoff, fight: ActiveFight | None, reaction: Reaction | None = None) -> RollView:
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
    purpose = defending.attack_on(target, weapon)
    made = throwing.pay_and_throw(table, attacker, _intent(table, declared, attacker, target, reaction), purpose)
    turns.spend(fight, attacker, weapon.name, attack_tempo(weapon, made.declaration.modifiers), attack=True)
    return roll_state.view(table, throwing.record(table, attacker, made))


def _intent(
    table: Table, declared: Standoff, attacker: Character, target: Character, reaction: Reaction | None
) -> ParsedRoll:
    return ParsedRoll(
        skill_check(declared.weapon.skill),
        equipment.defense_of(target.sheet),
        parse_mods(declared.mods, table.edition),
        Stakes(declared.bleed, declared.desperation, declared.blaze),
        defending.circumstances(table, attacker, target, declared.weapon, reaction),
        is_an_attack=True,
    )


@dataclass(frozen=True)
class Targets:
    attacker: Character
    tick: int
    weapon: Weapon
    targets: list[Character]


@query(OWNER)
def targets(table: Table, number: int, tick: int) -> Targets:
    """Whom the acting fighter could attack, foes first."""
    attacker = turns.acting(table, number, tick)
    fight = turns.check_turn(table, attacker)
    others = sorted(
        (each for each in fight.order if each is not attacker) if fight else (),
        key=lambda each: each.npc == attacker.npc,
    )
    if not others:
        raise Refusal("Nobody else is in the fight yet.")
    return Targets(attacker, tick, weapon_for(attacker, None), others)
