"""List the journal, search it, and open a note."""

from dataclasses import dataclass

from engine import limits
from engine.actions.journal import notes
from engine.actions.journal.notes import NoteView
from engine.records.entry import Audience
from engine.records.journal import Note
from engine.store.log import history
from engine.store.mapping import BOARDS
from engine.table.permissions import ANYONE, query
from engine.table.table import Table
from engine.text.journal import searchable, title_key
from engine.text.tidy import free_text, one_line

JOURNAL_PAGE = 8


@dataclass(frozen=True)
class Contents:
    """One page of the journal's list, or of a search of it."""

    numbers: list[int]  # of all that were found
    page: int
    notes: dict[int, Note]  # those on this page
    search: str = ""
    was_a_title: bool = False  # the search stands in for a title that no note has
    audience: Audience = "roller"


@query(ANYONE)
def contents(table: Table, page: int = 0, search: str = "", *, was_a_title: bool = False) -> Contents:
    """List the notes that the actor may read, newest first; with `search`, those that hold each of its words."""
    search = free_text(search, "A title" if was_a_title else "A search", limits.NAME)
    numbers = _holding(table, search) if search else sorted((each.number for each in notes.titles(table)), reverse=True)
    page = max(0, min(page, (len(numbers) - 1) // JOURNAL_PAGE))
    shown = numbers[page * JOURNAL_PAGE : (page + 1) * JOURNAL_PAGE]
    history.load(table.rows, BOARDS, shown)
    return Contents(numbers, page, {each: notes.find(table, each).note for each in shown}, search, was_a_title)


def _holding(table: Table, search: str) -> list[int]:
    """List the notes that hold the words, first those that have them in their titles."""
    words, found = searchable(search).split(), []
    for number, note in notes.readable(table, table.viewer):
        title, whole = searchable(note.title), searchable(f"{note.title}\n{note.text}")
        is_in_the_title = title_key(search) in title_key(note.title) or all(word in title for word in words)
        if is_in_the_title or all(word in whole for word in words):
            found.append((is_in_the_title, number))
    return [number for _, number in sorted(found, reverse=True)]


@query(ANYONE)
def read(table: Table, named: str | int) -> NoteView | Contents:
    """Open the note with a typed title, or with the number on a control. A title that none has is searched for."""
    if isinstance(named, int):
        return notes.view(table, named)
    named = notes.with_names(table, named)
    found = notes.called(notes.titles(table), one_line(named))
    return notes.view(table, found.number) if found else contents(table, search=named, was_a_title=True)


@query(ANYONE)
def suggestions(table: Table, typed: str) -> list[str]:
    """Suggest notes for a half-typed title."""
    return list(notes.fitting(table, one_line(typed)))


@dataclass(frozen=True)
class ToEdit:
    """What a note's form is filled in from."""

    note: Note | None  # None for a new one, or one that has been deleted
    is_gm: bool
    audience: Audience = "roller"


@query(ANYONE)
def to_edit(table: Table, number: int) -> ToEdit:
    kept = notes.standing(table, number)
    return ToEdit(kept.note if kept else None, table.is_gm)
