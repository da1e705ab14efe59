"""Mettle spent outside a roll."""

from engine.actions.attacks import defending
from engine.actions.characters import conditions, costs
from engine.actions.turns import fights, reactions
from engine.content.conditions import SUPPRESSED
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.effects.durations import Until
from engine.rules.sheets.mettle import SPEND_COST, Reaction, defense_bonus
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action
from engine.table.table import Report, Table, sheet_audience
from engine.text import figures


@action(OWNER)
def react(table: Table, reaction: Reaction, named: Named = None) -> Report:
    """Buy a Reaction ahead, to meet the next attack. In a fight, a Dive takes cover at once."""
    character = access.require_playable(table, named)
    reactions.pay_for_reaction(table, character, reaction)
    if reaction is Reaction.DIVE and (fight := fights.fight_of(table, character)):
        defending.dive(fight, character)
        return table.report(table.log(reaction.value, character, audience=sheet_audience(character)))
    table.ledger.set_field(character, "reaction", reaction.value)
    if reaction is Reaction.INTERCEPT:
        remark = "Takes a hit meant for an ally. If it is on an attack's card, press Intercept there: it is paid for."
    elif reaction is Reaction.DIVE:
        remark = "Light cover against the next ranged attack."
    else:
        defense = figures.defense(character.sheet, figures.of_conditions(character))
        defense += defense_bonus(reaction, figures.sheet_in_play(character))
        remark = f"Defense {defense} against the next melee attack."
    return table.report(table.log(reaction.value, character, audience=sheet_audience(character)), [remark])


def can_shake_off(character: Character) -> bool:
    """Whether a player's character is Suppressed, and has the Mettle to end that. An NPC's Mettle is a secret."""
    return not character.npc and character.condition(SUPPRESSED.name) is not None and character.mettle >= SPEND_COST


@action(OWNER)
def shake_off(table: Table, named: Named = None) -> Report:
    """Spend Mettle to stop being Suppressed."""
    character = access.require_playable(table, named)
    if character.condition(SUPPRESSED.name) is None:
        raise Refusal(f"{character.name} is not Suppressed, so there is nothing to shake off.")
    costs.spend_mettle(table, character, SPEND_COST, "Shaking off")
    table.ledger.set_condition(character, SUPPRESSED.name, None)
    return table.report(table.log("Shake off", character, audience=sheet_audience(character)))


@action(OWNER)
def my_turn(table: Table, named: Named = None) -> Report:
    """Outside a fight, mark a character's turn: renew their Reaction, and end what lasts until a turn."""
    character = access.require_playable(table, named)
    if fights.fight_of(table, character):
        raise Refusal(f"{character.name} is in the Count, where a Reaction comes back on their own Tick.")
    reactions.renew_reaction(table, character)
    conditions.end_at(table, Until.TURN, [character])
    return table.report(table.log("My turn", character, audience=sheet_audience(character)), ["A Reaction is ready."])
