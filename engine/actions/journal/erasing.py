"""Take what one person wrote out of the journal, and out of the log's copies of it."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from engine.records.changes import BoardChange, Change
from engine.records.entry import Entry
from engine.records.journal import UNTITLED, Note, Picture
from engine.store import journal
from engine.store.cards import withdrawals
from engine.store.log import history
from engine.store.mapping import BOARDS
from engine.table.table import Table


def from_the_notes(table: Table, user_id: int, among: Sequence[int] | None = None) -> None:
    """Erase a person's pictures, titles and words: all, or those on the boards `among`.

    A note that they titled is deleted if nothing of anyone else's is left in it.
    """
    rows, numbers = table.rows, journal.naming(table.rows, user_id, among)
    history.load(rows, BOARDS, numbers)
    boards = list(filter(None, (rows.get(BOARDS, number) for number in numbers)))
    pictures = [each.number for each in boards if isinstance(each.state, Picture) and each.state.added_by == user_id]
    changed, retitled, emptied = journal.notes_given(rows, pictures), [], []
    journal.delete_pictures(rows, pictures)
    for pictured in filter(None, (rows.get(BOARDS, number) for number in changed)):
        if isinstance(pictured.state, Note) and pictured.state.picture in pictures:
            rows.assign(pictured, "state", replace(pictured.state, picture=None))
    for board in boards:
        note = board.state
        if not isinstance(note, Note) or (left := _without(note, user_id)) == note:
            continue
        rows.assign(board, "state", left)
        board.copy_listing()
        changed.append(board.number)
        if note.titled_by == user_id:
            retitled.append(board.number)
            if not left.text and not _has_anothers_picture(table, left, user_id):
                rows.assign(board, "open", False)
                emptied.append(board.number)
    _forget_titles(table, retitled)
    table.withdrawn += withdrawals.note(rows, journal.take_cards_on(rows, emptied), table.now)
    table.tidy |= dict.fromkeys(journal.posted_on(rows, changed, or_by=user_id, among=among))


def _forget_titles(table: Table, notes: list[int]) -> None:
    """Take these notes' titles off their entries, and blank the undo cards that name them, which are never redrawn."""
    journal.forget_titles(table.rows, notes)
    table.withdrawn += withdrawals.note(table.rows, journal.take_undo_cards(table.rows, notes), table.now)


def _has_anothers_picture(table: Table, note: Note, user_id: int) -> bool:
    board = table.rows.get(BOARDS, note.picture)
    return board is not None and isinstance(board.state, Picture) and board.state.added_by != user_id


def from_the_log(table: Table, entries: Iterable[Entry], user_id: int) -> None:
    """Erase a person's titles and words from the notes that these entries hold, before and after."""
    retitled = set()
    for entry in entries:
        entry.changes, before = tuple(_from_a_change(each, user_id) for each in entry.changes), entry.changes
        for change in (each for each in before if isinstance(each, BoardChange)):
            if any(isinstance(each, Note) and each.titled_by == user_id for each in (change.before, change.after)):
                retitled.add(change.board)
    if retitled:
        _forget_titles(table, list(retitled))
        table.tidy |= dict.fromkeys(journal.posted_on(table.rows, list(retitled)))


def _from_a_change(change: Change, user_id: int) -> Change:
    if isinstance(change, BoardChange) and isinstance(change.before, Note) and isinstance(change.after, Note):
        return replace(change, before=_without(change.before, user_id), after=_without(change.after, user_id))
    return change


def _without(note: Note, user_id: int) -> Note:
    note = replace(note, passages=tuple(each for each in note.passages if each.by != user_id))
    return replace(note, title=UNTITLED, titled_by=None) if note.titled_by == user_id else note
