"""The notes that a viewer may read."""

from collections.abc import Iterator

from engine.records.entry import Viewer
from engine.records.journal import Note, Picture
from engine.store import journal
from engine.store.mapping import BOARDS
from engine.table.table import Table


def readable(table: Table, viewer: Viewer) -> Iterator[tuple[int, Note]]:
    """Yield each note that the viewer may read, oldest first, with its number. No picture is loaded."""
    for board in journal.notes(table.rows, private_too=viewer.is_gm):
        table.rows.pace()
        if isinstance(board.state, Note):
            yield board.number, board.state


def picture_of(table: Table, note: Note) -> Picture | None:
    """Load a note's picture, if it has one."""
    board = table.rows.get(BOARDS, note.picture)
    return board.state if board and isinstance(board.state, Picture) else None
