"""A hidden fighter is the GM's alone until it acts or is revealed."""

from collections.abc import Iterable

from engine.errors import Refusal
from engine.mechanics.combat import copies, fights
from engine.mechanics.combat.fights import ActiveFight
from engine.records.changes import SEEN, TURN
from engine.records.character import Character
from engine.records.entry import Audience
from engine.table.table import Table


def is_hidden(table: Table, character: Character) -> bool:
    fighter = fights.fighter_of(table, character) if character.npc else None
    return fighter is not None and fighter.hidden


def require_in_sight(table: Table, characters: Iterable[Character]) -> None:
    """For a command that would name them to the table, where a GM may not expect it to."""
    if hidden := next((each for each in characters if is_hidden(table, each)), None):
        raise Refusal(f"{hidden.name} is hidden in the Count, and this would name them. Reveal them on /gm screen.")


def audience_for(table: Table, character: Character) -> Audience:
    return "gm" if is_hidden(table, character) else "all"


def reveal(fight: ActiveFight, character: Character) -> None:
    if fight.fighter(character).hidden:
        with fight.table.ledger.because(TURN):
            fight.change(character, hidden=False)
        with fight.table.ledger.because(SEEN):
            copies.give_a_number(fight.table, character)


def reveal_the_named(table: Table) -> None:
    """Upkeep that `Table.log` runs: one whom a GM names in the open is hidden no longer."""
    if table.is_gm:
        for character in table.people(table.naming).values():
            if character.npc and (fight := fights.fight_of(table, character)):
                reveal(fight, character)
