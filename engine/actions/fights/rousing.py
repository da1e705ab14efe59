"""Intimidate and Rally: the Count's actions that break a foe's nerve, and restore an ally's."""

from functools import partial

from engine.actions.effects import rule_sources
from engine.actions.fights import morale
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.declaring import ParsedRoll, declare
from engine.actions.rolls.roll_state import RollView
from engine.actions.turns import fights, turns
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal, listed
from engine.records.character import Character
from engine.records.morale import ForcedCheck, Intimidation, Rallying
from engine.records.roll import Roll
from engine.rules.combat.count import INTIMIDATE, RALLY, TEMPOS
from engine.rules.combat.morale import (
    CAN_BE_RALLIED,
    INTIMIDATE_BASE_TN,
    INTIMIDATE_CHECKS,
    INTIMIDATED,
    LOSING,
    RALLIED,
    RALLY_CHECKS,
    RALLY_TN,
    Failing,
    failing,
)
from engine.rules.effects import tags
from engine.rules.group_rolls.contests import largest
from engine.rules.resolve import resolve, throw
from engine.rules.sheets.skills import Attribute
from engine.rules.sheets.tracks import FALLEN
from engine.table.table import Effects, Table
from engine.text import figures
from engine.text.modifiers import parse_mods
from engine.values import replace


def to_intimidate(fight: ActiveFight, character: Character) -> list[Character]:
    """List whom a fighter could try to Intimidate. Whether it can work on them is a secret."""
    npcs = (each for each in fight.order if each.npc and (each.is_a_foe or character.is_a_foe))
    return [each for each in npcs if each is not character and not fight.fighter(each).hidden]


def intimidate(fight: ActiveFight, character: Character, target: Character | None, mods: str | None) -> RollView:
    """Roll to force a morale check on an NPC: the named one, or else the only one."""
    table, marks = fight.table, to_intimidate(fight, character)
    if target is None and len(marks) != 1:
        names = listed((each.name for each in marks), most=10)
        raise Refusal(f"Say who in target: {names}." if marks else f"There is no NPC in sight to {INTIMIDATE}.")
    target = target or marks[0]
    fights.require_within_reach(table, character, target)
    if target not in marks:
        raise Refusal(f"{INTIMIDATE} is for an NPC in sight who is still fighting, and {target.name} is not one.")
    turns.begin_action(fight, character)
    intent = ParsedRoll(
        largest(INTIMIDATE_CHECKS, character.sheet),
        INTIMIDATE_BASE_TN + figures.sheet_in_play(target).attribute(Attribute.ECHO),
        parse_mods(mods, table.edition, table.book),
        target=target,
        tags=frozenset((tags.INTIMIDATION,)),
    )
    made = making.pay_and_throw(table, character, intent)
    purpose = Intimidation(target.number, _forced_check(fight, target))
    return _finish(fight, character, INTIMIDATE, replace(made, purpose=purpose))


def _forced_check(fight: ActiveFight, target: Character) -> ForcedCheck | None:
    """Throw the check that a success would force, so that a Push or a fix of the Intimidate needs no more dice."""
    table = fight.table
    if not morale.checks(table, target) or rule_sources.is_immune(table, target, tags.INTIMIDATION):
        return None
    intent = morale.intent_of(fight, target, LOSING)
    declaration = declare(
        table, target, replace(intent, circumstances=(*intent.circumstances, INTIMIDATED))
    ).declaration
    dice = throw(declaration, table.roller)
    outcome = resolve(declaration, dice)
    return ForcedCheck(
        faces=tuple(map(sum, dice)),
        final_sum=outcome.final_sum,
        tn=declaration.terms.tn,
        traits=morale.nerve_of(table, target, intent).traits,
        result=None if outcome.success else failing(min(outcome.margin, -1)),
    )


def can_be_rallied(character: Character) -> bool:
    """Whether a character is Shaken or Broken, and neither Routed nor fallen. Anyone can see that."""
    names = {each.name for each in character.conditions}
    return not (names.isdisjoint(CAN_BE_RALLIED) or Failing.ROUTED in names or character.health in FALLEN)


def rally(fight: ActiveFight, character: Character, target: Character | None, mods: str | None) -> RollView:
    """Roll to restore the named fighter, or else all of one's own side who are Shaken or Broken."""
    table = fight.table
    if target:
        fights.require_within_reach(table, character, target)
    seen = (
        each for each in fight.in_sight.values() if (each is target if target else each.is_a_foe == character.is_a_foe)
    )
    if not (who := tuple(each.number for each in seen if can_be_rallied(each))):
        nobody = f"{target.name} is not" if target else f"Nobody on {character.name}'s side is"
        raise Refusal(f"{nobody} in need of a {RALLY}. It is for the Shaken and the Broken, and not the Routed.")
    turns.begin_action(fight, character)
    intent = ParsedRoll(largest(RALLY_CHECKS, character.sheet), RALLY_TN, parse_mods(mods, table.edition, table.book))
    return _finish(fight, character, RALLY, making.pay_and_throw(table, character, intent, Rallying(who)))


def _finish(fight: ActiveFight, character: Character, action: str, made: Roll) -> RollView:
    """Spend the action's time, and log its roll."""
    table = fight.table
    turns.spend(fight, character, action, rule_sources.tempo_of(table, character, action, TEMPOS[action]))
    return roll_state.view(table, making.record(table, character, made, board=fight.board.number))


def of_an_intimidation(table: Table, roller: Character | None, roll: Roll) -> Effects:
    """Return the consequences of a roll to Intimidate, for `settle` to apply."""
    assert isinstance(roll.purpose, Intimidation)
    result = roll.purpose.result(success=roll.success, critical=roll.outcome.critical)
    return morale.losing_heart(table, roll.purpose.target, result)


def of_a_rally(table: Table, roller: Character | None, roll: Roll) -> Effects:
    """Return the consequences of a roll to Rally, for `settle` to apply."""
    assert isinstance(roll.purpose, Rallying)
    effects = Effects()
    for number, each in table.people(roll.purpose.who if roll.success else ()).items():
        effects[f"rallied:{number}"] = partial(_restore, table, each)
        if roll.outcome.critical:
            effects[f"heartened:{number}"] = partial(morale.give, table, number, RALLIED)
    return effects


def _restore(table: Table, character: Character) -> None:
    for name in CAN_BE_RALLIED:
        table.ledger.set_condition(character, name, None)
