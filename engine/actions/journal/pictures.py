"""Give a note a picture, or take it away."""

from engine import limits
from engine.actions.journal import changing, notes
from engine.actions.journal.notes import NoteView
from engine.errors import Refusal, quoted
from engine.records.board import Board
from engine.records.changes import BoardChange
from engine.records.entry import Entry
from engine.records.journal import PICTURE_ADDED, PICTURE_REMOVED, Note, Picture
from engine.store import journal
from engine.store.mapping import BOARDS
from engine.table.permissions import GM, action, query
from engine.table.table import Table


@query(GM, "give a note a picture")
def may_add(table: Table) -> None:
    """Refuse anyone but a GM. This is asked first, so that no picture is read for someone who may not add it."""


def add(table: Table, number: int, webp: str) -> Entry | None:
    """Keep a picture on a board of its own, which has the number of the entry that gives it to the note."""
    note = notes.find(table, number).note
    if notes.picture_of(table, note):
        table.confirm(f"Replace the picture of {quoted(note.title)}?")
    _make_room(table, len(webp))
    picture = Picture(added_by=table.actor.user_id, webp=webp)
    board = table.rows.add(BOARDS, Board(table.ledger.entry_number, picture.type, picture, settled=True))
    return changing.change(table, number, PICTURE_ADDED, picture=board.number)


def _make_room(table: Table, length: int) -> None:
    """Delete the oldest pictures that are kept only for an undo, until there is room for one more. Or else refuse."""
    lengths = journal.picture_lengths(table.rows)
    excess = sum(lengths.values()) + length - limits.PICTURES_BYTES * 4 // 3
    if excess <= 0:
        return
    in_use, going = {note.picture for _, note in notes.readable(table, table.viewer)}, []
    for number in lengths:
        if excess > 0 and number not in in_use:
            going.append(number)
            excess -= lengths[number]
    if excess > 0:
        raise Refusal(
            f"The journal's pictures can take {limits.PICTURES_BYTES // 2**20} MiB in all, and this one does not fit. "
            "Remove another note's picture first."
        )
    journal.delete_pictures(table.rows, going)


def drop_those_gone(table: Table) -> bool:
    """Take off each note that an undo has just changed a picture that no longer exists. Returns whether one had."""
    changed = dict.fromkeys(each.board for each in table.ledger.changes if isinstance(each, BoardChange))
    boards = (table.rows.get(BOARDS, number) for number in changed)
    bare = [each for each in boards if each and each.open and _lacks_its_picture(table, each)]
    for board in bare:
        table.ledger.set_board(board, picture=None)
    return bool(bare)


def _lacks_its_picture(table: Table, board: Board) -> bool:
    note = board.state
    return isinstance(note, Note) and note.picture is not None and notes.picture_of(table, note) is None


@action(GM, "remove a note's picture")
def remove(table: Table, number: int) -> NoteView:
    note = notes.find(table, number).note
    if note.picture:
        table.confirm(f"Remove the picture from {quoted(note.title)}?")
    entry = changing.change(table, number, PICTURE_REMOVED, picture=None)
    return notes.view(table, number, changing.receipt(entry))
