"""Who gets an award."""

from engine.errors import Refusal
from engine.mechanics.group_rolls.rollers import rollers
from engine.mechanics.sheets import whole_party
from engine.records.character import Character
from engine.table.table import Table
from engine.text.tidy import key


def awarded(table: Table, who: str | None) -> list[Character]:
    """Names or mentions. By default, each player's active character, however many there are."""
    if not who or key(who) in whole_party.PARTY_WORDS:
        return whole_party.active_party(table)
    named = list(table.people(rollers(table, who)).values())
    if npc := next((each for each in named if each.npc), None):
        raise Refusal(f"{npc.name} is an NPC, and awards are posted in the open. Use /track.")
    return named
