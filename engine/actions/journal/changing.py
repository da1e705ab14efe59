"""The steps that every change to a note shares."""

from typing import Any

from engine.actions.journal import notes
from engine.actions.journal.notes import Kept, NoteChanged
from engine.records.entry import Audience, Entry
from engine.records.journal import CLOCK_FULL
from engine.table import access
from engine.table.table import Table


def to_change(table: Table, number: int) -> Kept:
    """Return a note that the actor may change. Anyone may change a player's, and only GMs a GM's."""
    kept = notes.find(table, number)
    refusal = "That note is the GM's handout, which only a GM can change. Write yours under another title."
    access.require_owner(table, None if kept.note.by_gm else table.actor.user_id, refusal)
    return kept


def change(table: Table, number: int, title: str, /, **fields: Any) -> Entry | None:
    """Change these fields of a note, and log it. Returns None if they were so already."""
    board, before = notes.find(table, number)
    table.ledger.set_board(board, **fields)
    after = notes.find(table, number)
    if after.note == before:
        return None
    has_filled = after.note.clock and after.note.clock.is_full and not (before.clock and before.clock.is_full)
    return log(table, after, CLOCK_FULL if has_filled else title)


def log(table: Table, kept: Kept, title: str) -> Entry:
    """Log a change to a note, for those who may read that note."""
    audience: Audience = "gm" if kept.note.is_private else "all"
    return table.log(title, note=kept.note.title, board=kept.board.number, audience=audience)


def tell_the_table(table: Table, entry: Entry | None) -> None:
    """Announce a change, unless its note is private."""
    if entry and entry.audience == "all":
        table.news.append(NoteChanged(entry))


def receipt(entry: Entry | None) -> str:
    """Say in a few words what the actor has just done."""
    return f"{entry.title} · #{entry.number}" if entry else "Nothing was changed."
