"""The characters around the actor, so that a name can mean the nearest of them."""

from engine.records.board import Fight, Scene
from engine.store import history
from engine.table.table import Table


def circles(table: Table) -> list[set[int]]:
    """This channel's fighters, and then its cast. A player's circles hold no hidden fighter."""
    found: list[set[int]] = []
    for board in history.open_boards_in(table.rows, table.actor.channel_id, ("fight", "scene")):
        if isinstance(board.state, Fight):
            found.insert(0, {number for number, each in board.state.fighters.items() if table.is_gm or not each.hidden})
        elif isinstance(board.state, Scene):
            found.append(set(board.state.who))
    return found
