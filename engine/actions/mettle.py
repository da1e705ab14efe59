"""Mettle spent outside a roll."""

from engine.actions import cast, costs, fights
from engine.actions.cast import Named
from engine.actions.table import Report, Table, sheet_audience
from engine.errors import Refusal
from engine.records.changes import COST
from engine.records.character import Character
from engine.rules.mettle import SPEND_COST, Reaction, defense_bonus
from engine.rules.penalties import SUPPRESSED
from engine.rules.tracks import Health


def why_no_reaction(table: Table, character: Character) -> str | None:
    if character.health in (Health.DOWNED, Health.DEAD):
        return f"{character.name} is {character.health}, and cannot react."
    if (fighter := fights.fighter_of(table, character)) and fighter.surprised:
        return f"{character.name} is Surprised, and cannot react until their first turn."
    if character.reacted:
        return f"{character.name} has already used a Reaction, and gets one between turns."
    return None


def can_react(table: Table, character: Character) -> bool:
    """Whether to offer a Reaction. The GM buys an NPC's ahead, with /mettle."""
    return not character.npc and character.mettle >= SPEND_COST and why_no_reaction(table, character) is None


def pay_for_reaction(table: Table, character: Character, reaction: Reaction) -> None:
    if reason := why_no_reaction(table, character):
        can_renew = character.reacted and not fights.fight_of(table, character)
        raise Refusal(reason + " A roll of their own, or /mettle my-turn, renews it." * can_renew)
    costs.spend_mettle(table, character, SPEND_COST, reaction)
    with table.ledger.because(COST):
        table.ledger.set_field(character, "reacted", True)


def react(table: Table, reaction: Reaction, named: Named = None) -> Report:
    character = cast.played(table, named)
    pay_for_reaction(table, character, reaction)
    table.ledger.set_field(character, "reaction", reaction.value)
    if fight := fights.fight_of(table, character):
        table.redraw[fight.board.number] = None
    if reaction is Reaction.INTERCEPT:
        remark = "Takes a hit meant for an ally. If it is on an attack's card, press Intercept there: it is paid for."
    else:
        defense = character.sheet.defense + defense_bonus(reaction, character.sheet)
        guard = (
            "Light cover against the next ranged"
            if reaction is Reaction.DIVE
            else f"Defense {defense} against the next melee"
        )
        remark = f"{guard} attack."
    return table.report(table.log(reaction.value, character, audience=sheet_audience(character)), [remark])


def shake_off(table: Table, named: Named = None) -> Report:
    character = cast.played(table, named)
    if character.condition(SUPPRESSED.name) is None:
        raise Refusal(f"{character.name} is not Suppressed, so there is nothing to shake off.")
    costs.spend_mettle(table, character, SPEND_COST, "Shaking off")
    table.ledger.set_condition(character, SUPPRESSED.name, None)
    return table.report(table.log("Shake off", character, audience=sheet_audience(character)))


def my_turn(table: Table, named: Named = None) -> Report:
    character = cast.played(table, named)
    if fights.fight_of(table, character):
        raise Refusal(f"{character.name} is in the Count, where a Reaction comes back on their own Tick.")
    renew_reaction(table, character)
    return table.report(table.log("My turn", character, audience=sheet_audience(character)), ["A Reaction is ready."])


def take_turn_by_rolling(table: Table, character: Character) -> None:
    if character.reacted and not fights.fight_of(table, character):
        renew_reaction(table, character)


def renew_reaction(table: Table, character: Character) -> None:
    table.ledger.set_field(character, "reacted", False)
    table.ledger.set_field(character, "reaction", None)
