"""The characters around the actor, so that a name can mean the nearest of them."""

from engine.records.board import Fight
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table.table import Table


def circles(table: Table) -> list[set[int]]:
    """Return the numbers of this channel's fighters, and then of its cast, as a set each.

    For a player, hidden fighters are left out.
    """
    found: list[set[int]] = []
    boards = [*table.rows.open_boards("fight"), *table.rows.open_boards("scene")]
    history.load(table.rows, ENTRIES, (each.number for each in boards))
    for board in boards:
        entry, state = table.rows.get(ENTRIES, board.number), board.state
        if entry and entry.channel_id == table.actor.channel_id:
            circle = set(state.characters)
            if isinstance(state, Fight) and not table.is_gm:
                circle -= {number for number, each in state.fighters.items() if each.hidden}
            found.append(circle)
    return found
