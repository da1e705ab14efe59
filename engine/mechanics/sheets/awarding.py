"""Who gets an award."""

from engine.errors import Refusal
from engine.mechanics.group_rolls.rollers import rollers
from engine.mechanics.sheets import whole_party
from engine.records.character import Character
from engine.table.table import Table


def awarded(table: Table, who: str | None) -> list[Character]:
    """Names or mentions. By default the cast, or else each player's active character, however many there are."""
    who = (who or "").strip()
    if not who and (cast := whole_party.cast_here(table)):
        if players := [each for each in cast if not each.npc]:
            return players
        raise Refusal("Only NPCs are in this scene. Name those to award in who.")
    if not who or whole_party.means_the_party(table, who):
        return whole_party.active_party(table)
    named = list(table.people(rollers(table, who)).values())
    if npc := next((each for each in named if each.npc), None):
        raise Refusal(f"{npc.name} is an NPC, and awards are posted in the open. Use /track.")
    return named
