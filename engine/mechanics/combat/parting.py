"""Go out of a fight, alone or at its end."""

from engine.mechanics import departures
from engine.mechanics.combat.fights import ActiveFight
from engine.mechanics.sheets import bearing
from engine.records.character import Character
from engine.rules.sheets.effects import Until


def stand_down(fight: ActiveFight, characters: list[Character]) -> None:
    """Nothing of this fight may reach their next."""
    table = fight.table
    bearing.end_at(table, Until.FIGHT, characters)
    table.ledger.close_rolls(characters)
    departures.call_off_attacks(table, leaving=[each.number for each in characters])
    for character in characters:
        if fight.fighter(character).stable:
            table.ledger.set_field(character, "stable", True)


def dismiss_the_unseen(fight: ActiveFight) -> None:
    """Copies that never came out of hiding. Offering to clear them would tell the table that they were there."""
    for character in fight.people.values():
        if character.copied_for == fight.board.number and character.npc and not character.revealed:
            fight.table.ledger.set_field(character, "deleted", True)
