"""What is done with a note in play: showing it to the table, and moving its clock."""

from dataclasses import replace

from engine.actions.journal import changing, notes, writing
from engine.actions.journal.notes import NoteView
from engine.errors import Refusal
from engine.records.journal import CLOCK_FULL, CLOCK_MOVED, SHOWN
from engine.store.log import story
from engine.table.permissions import ANYONE, GM, action
from engine.table.table import Table

TAPS_SEARCHED = 10  # of a note's latest entries, for one that the same card has made already


@action(GM, "show a private note")
def show(table: Table, number: int) -> NoteView:
    """Give a private note to the table, and post it. It is a reveal, so it cannot be undone."""
    board, note = notes.find(table, number)
    if not note.is_private:
        raise Refusal(f"That note has been shown already, in #{note.shown_in}.")
    writing.require_free(table, note.title, number, among_private=False)
    notes.require_room(each for each in notes.titles(table) if not each.is_private)
    table.ledger.set_board(board, shown_in=table.ledger.entry_number)
    entry = table.log(SHOWN, kind="notice", note=note.title, board=number)
    notes.post(table, number)
    return notes.view(table, number, changing.receipt(entry))


@action(ANYONE)
def post_again(table: Table, number: int) -> NoteView:
    """Post a note that the table can read already."""
    if notes.find(table, number).note.is_private:
        raise Refusal("That note is private. Open it with /journal, and press Show.")
    notes.post(table, number)
    return notes.view(table, number, "Posted here.")


@action(GM, "move a clock")
def tick(table: Table, number: int, by: int, as_of: int) -> NoteView:
    """Move a note's clock from a card that was drawn at the entry `as_of`. Each person's tap on it counts once."""
    clock = notes.find(table, number).note.clock
    if clock is None:
        raise Refusal("That note no longer has a clock. Open it again with /journal.")
    since = (each for each in story.latest_on_board(table.rows, number, TAPS_SEARCHED) if each.number > as_of)
    if any(each.actor_id == table.actor.user_id and each.title in (CLOCK_MOVED, CLOCK_FULL) for each in since):
        return notes.view(table, number, f"You had moved it already, so it stays at {clock}. Tap again to move it on.")
    if not 0 <= clock.filled + by <= clock.size:
        return notes.view(table, number, f"It was at {clock} already.")
    entry = changing.change(table, number, CLOCK_MOVED, clock=replace(clock, filled=clock.filled + by))
    if entry and entry.title == CLOCK_FULL:
        changing.tell_the_table(table, entry)
    return notes.view(table, number)
