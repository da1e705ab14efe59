"""A hidden fighter is the GM's alone until it acts or is revealed, whether or not the players have met it.

Every entry passes through the two upkeep steps here, so no command needs a rule of its own.
"""

from dataclasses import replace

from engine.actions.turns import copies, fights, parts
from engine.actions.turns.fights import ActiveFight
from engine.errors import Refusal, listed
from engine.records.board import Fight
from engine.records.changes import SEEN, TURN, BoardChange
from engine.records.character import Character
from engine.records.entry import Audience
from engine.rules.combat.fighters import Fighter
from engine.store.mapping import BOARDS
from engine.table.table import Table


def is_hidden(table: Table, character: Character) -> bool:
    """Whether a character is an NPC that is hidden in a running fight."""
    fighter = fights.fighter_of(table, character) if character.npc else None
    return fighter is not None and fighter.hidden


def audience_for(table: Table, character: Character) -> Audience:
    """Return who sees an entry about this character: only GMs while it is hidden."""
    return "gm" if is_hidden(table, character) else "all"


def reveal(fight: ActiveFight, character: Character) -> None:
    """Bring a fighter into sight, with its parts, if it is hidden."""
    if fight.fighter(character).hidden:
        with fight.table.ledger.because(TURN):
            fight.change(character, hidden=False, npc=character.npc)
        _name_for_the_table(fight.table, character)
        fight.table.introduce(character, fight.entry.place)
        for part in parts.of(fight, character):
            reveal(fight, part)
            fight.table.introduce(part, fight.entry.place)


def _name_for_the_table(table: Table, character: Character) -> None:
    """Give a hidden copy its public name, as a change that no undo takes back."""
    with table.ledger.because(SEEN):
        copies.give_its_public_name(table, character)


def reveal_the_named(table: Table) -> None:
    """Upkeep: a public entry reveals any hidden fighter that it names. A GM is asked first, and a player refused."""
    named = [each for each in table.people(table.naming).values() if each.npc or table.is_gm]
    fighting = [(fight, each) for each in named if (fight := fights.fight_of(table, each))]
    if hidden := [(fight, each) for fight, each in fighting if fight.fighter(each).hidden]:
        if not table.is_gm:
            raise Refusal(fights.out_of_reach(hidden[0][1]))
        names = listed((each.name for _, each in hidden), "and")
        table.confirm(f"This would show the table {names}, hidden in the Count.", "Reveal and go on")
    for fight, character in hidden:
        reveal(fight, character)
    for character in named:
        _name_for_the_table(table, character)


def keep_the_hidden_secret(table: Table) -> None:
    """Upkeep: mark each change to a hidden fighter, so that the table's copy of the entry leaves it out."""
    changes = table.ledger.changes
    if not any(each.npc for each in table.people({change.character for change in changes}).values()):
        return
    hidden = _hidden_in_this_entry(table)
    changes[:] = [replace(each, secret=True) if each.character in hidden else each for each in changes]


def _hidden_in_this_entry(table: Table) -> set[int]:
    """Find the fighters who are hidden now, or were as this entry ended their fight or removed them."""
    before: dict[int, Fighter] = {}
    boards = {fight.board.number: fight.board for fight in fights.running(table)}
    for change in (each for each in table.ledger.changes if isinstance(each, BoardChange)):
        if board := table.rows.get(BOARDS, change.board):
            boards[board.number] = board
        if isinstance(change.before, Fight):
            before |= change.before.fighters
    states = (each.state for each in boards.values() if isinstance(each.state, Fight))
    now = {number: each for state in states for number, each in state.fighters.items()}
    return {number for number, each in (before | now).items() if each.hidden}
