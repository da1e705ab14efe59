"""Who may react, what it costs, and when it comes back."""

from dataclasses import replace

from engine.actions.characters import conditions, costs
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.records.changes import COST
from engine.records.character import Character
from engine.rules.effects.durations import Until, Uses
from engine.rules.effects.moments import Special
from engine.rules.sheets.mettle import SPEND_COST, Reaction
from engine.rules.sheets.tracks import FALLEN
from engine.table.table import Table

SPARE = "Spare Reaction"  # what those that a condition adds are counted under, among a character's uses


def why_no_reaction(table: Table, character: Character) -> str | None:
    """Return why a character cannot react now, or None if they can. Mettle is not considered."""
    if character.health in FALLEN:
        return f"{character.name} is {character.health}, and cannot react."
    if holding := next((each for each in character.conditions if each.has(Special.HELPLESS)), None):
        return f"{character.name} is {holding.name}, and cannot react."
    if (fighter := fights.fighter_of(table, character)) and fighter.surprised:
        return f"{character.name} is Surprised, and cannot react until their first turn."
    if character.reacted:
        return f"{character.name} has already used a Reaction, and gets one between turns."
    return None


def can_react(table: Table, character: Character) -> bool:
    """Whether to offer this character a Reaction. An NPC is never offered one: the GM buys it with /mettle."""
    return (
        not character.npc
        and not _is_rooted(character)
        and character.mettle >= SPEND_COST
        and why_no_reaction(table, character) is None
    )


def _is_rooted(character: Character) -> bool:
    """Whether a condition leaves a character no Reaction but a Talent."""
    return character.has(Special.ONLY_WAITS)


def pay_for_reaction(table: Table, character: Character, reaction: Reaction) -> None:
    """Use up a character's Reaction, and spend the Mettle for it."""
    if _is_rooted(character):
        raise Refusal(f"{character.name} cannot stir, so cannot {reaction}.")
    use_reaction(table, character)
    costs.spend_mettle(table, character, SPEND_COST, reaction)


def use_reaction(table: Table, character: Character) -> None:
    """Use up a character's one Reaction between turns, or refuse if they cannot react."""
    if reason := why_no_reaction(table, character):
        if character.reacted and not fights.fight_of(table, character):
            reason += " A roll of their own, or /mettle my-turn, renews it."
        raise Refusal(reason)
    spend_reaction(table, character)


def spend_reaction(table: Table, character: Character) -> None:
    """Use up one of the Reactions that a character's conditions add, or else their own."""
    ledger, used = table.ledger, character.uses.get(SPARE)
    with ledger.because(COST):
        if sum(each.standing("reactions") for each in character.conditions) > (used.count if used else 0):
            now = replace(used, count=used.count + 1) if used else Uses(1, Until.TURN, ledger.entry_number)
            ledger.set_uses(character, SPARE, now)
        else:
            ledger.set_field(character, "reacted", True)


def take_turn_by_rolling(table: Table, character: Character) -> None:
    """Count a roll outside a fight as a turn: renew the Reaction, and end what lasts until a turn."""
    waits_for_a_turn = (
        character.reacted
        or SPARE in character.uses
        or any(each.ends in (Until.TURN, Until.ACTION) for each in character.conditions)
    )
    if waits_for_a_turn and not fights.fight_of(table, character):
        renew_reaction(table, character)
        conditions.end_at(table, Until.TURN, [character])
        conditions.end_at(table, Until.ACTION, [character])


def renew_reaction(table: Table, character: Character) -> None:
    """Give a character their Reaction back, and drop any that was bought ahead."""
    table.ledger.set_field(character, "reacted", False)
    table.ledger.set_field(character, "reaction", None)
