"""Write a note, add to it, edit it and delete it."""

import zlib
from dataclasses import dataclass, replace
from textwrap import shorten
from typing import Any

from engine.actions.journal import changing, notes, pictures
from engine.actions.journal.notes import NoteView
from engine.errors import Refusal, quoted
from engine.records.entry import Audience, Entry
from engine.records.journal import ADDED_TO, CLOCK_MOVED, DELETED, EDITED, WRITTEN, Clock, Note, Passage
from engine.store.journal import Titled
from engine.table import access, boards
from engine.table.permissions import ANYONE, OWNER, action
from engine.table.table import Table
from engine.text.authorship import rewritten
from engine.text.journal import read_clock, read_text, read_title, title_key
from engine.text.tidy import one_line

CLASH_SHOWN = 300  # characters of another's edit


@dataclass(frozen=True)
class Draft:
    """What was typed for a note."""

    title: str = ""
    text: str = ""
    clock: str | None = None  # None: it was not asked for


@dataclass(frozen=True)
class Opened:
    """What a form showed of its note, which tells its writer's changes from others'. It fits in the form's id."""

    note: int = 0  # none for a new one
    was_private: bool = False
    is_filled_in: bool = False  # Otherwise what is typed is added to the note.
    title: int = 0  # these two are checksums
    text: int = 0
    clock: str = ""

    @classmethod
    def showing(cls, number: int, note: Note) -> "Opened":
        return cls(number, note.is_private, True, _checksum(note.title), _checksum(note.text), str(note.clock or ""))


def _checksum(text: str) -> int:
    return zlib.crc32(text.encode())


@action(ANYONE)
def write(table: Table, draft: Draft, picture: str | None = None) -> NoteView:
    """Write a note, or add to the one that has its title. `picture` is as `files.pictures.read_picture` gives it."""
    draft = _with_names(table, draft)
    text, clock = read_text(draft.text), _clock_in(table, draft)
    if picture:
        pictures.may_add(table)
    if not (text or clock or picture):
        raise Refusal("A note needs some text.")
    listed = notes.titles(table)
    if number := _to_add_to(table, listed, one_line(draft.title)):
        entry = _add(table, number, text, clock)
    else:
        notes.require_room(listed)
        entry = _start(table, read_title(draft.title), text, clock)
        number = entry.number
    pictured = pictures.add(table, number, picture) if picture else None
    if number != (entry and entry.number):
        changing.tell_the_table(table, entry or pictured)
    elif not table.is_gm:
        notes.post(table, number)
    return notes.view(table, number, changing.receipt(entry or pictured))


def _with_names(table: Table, draft: Draft) -> Draft:
    return replace(draft, title=notes.with_names(table, draft.title), text=notes.with_names(table, draft.text))


def _clock_in(table: Table, draft: Draft) -> Clock | None:
    if draft.clock:
        table.require_gm("give a note a clock")
    return read_clock(draft.clock or "")


def _to_add_to(table: Table, listed: list[Titled], title: str) -> int | None:
    """Return the note that has this title, if any. A GM is asked before anything goes where the table can read it."""
    found = notes.called(listed, title)
    if found is None or found.is_private or not table.is_gm:
        return found.number if found else None
    twin = notes.called((each for each in listed if each.is_private), title)
    return table.choose(
        f"The table can read {quoted(found.title)}. Add this to it, or keep this in a private note of that title?",
        {"Add it for all to read": found.number, "Keep it private": twin.number if twin else None},
    )


def _start(table: Table, title: str, text: str, clock: Clock | None) -> Entry:
    writer = table.actor.user_id
    note = Note(
        title=title,
        titled_by=writer,
        passages=(Passage(text, writer),) if text else (),
        by_gm=table.is_gm,
        shown_in=0 if table.is_gm else table.ledger.entry_number,
        clock=clock,
    )
    return boards.open_board(table, WRITTEN, note, note=title, audience="gm" if note.is_private else "all")


def _add(table: Table, number: int, text: str, clock: Clock | None) -> Entry | None:
    """Put text under a note's own, and set its clock if one is given."""
    note = changing.to_change(table, number).note
    passages = rewritten(note.passages, read_text(f"{note.text}\n{text}"), table.actor.user_id)
    title = ADDED_TO if text else CLOCK_MOVED
    return changing.change(table, number, title, passages=passages, clock=clock or note.clock)


@action(OWNER)
def save(table: Table, opened: Opened, draft: Draft) -> NoteView:
    """Save a form that was opened on a note. What its writer left as it was stays as others have since made it."""
    note, draft = changing.to_change(table, opened.note).note, _with_names(table, draft)
    if opened.was_private and not note.is_private:
        table.confirm(f"{quoted(note.title)} was shown while you were typing, so the table will read this too.")
    if opened.is_filled_in:
        entry = changing.change(table, opened.note, EDITED, **_edits(table, note, opened, draft))
    else:
        entry = _add(table, opened.note, read_text(draft.text), None)
    changing.tell_the_table(table, entry)
    return notes.view(table, opened.note, changing.receipt(entry))


def _edits(table: Table, note: Note, opened: Opened, draft: Draft) -> dict[str, Any]:
    """Work out the fields of a note that a filled-in form changes."""
    title, text, writer = read_title(draft.title), read_text(draft.text), table.actor.user_id
    fields: dict[str, Any] = {}
    if _checksum(title) != opened.title and title != note.title:
        require_free(table, title, opened.note, among_private=note.is_private)
        fields |= {"title": title, "titled_by": writer}
    if draft.clock is not None and str((clock := _clock_in(table, draft)) or "") != opened.clock:
        table.require_gm("change a note's clock")
        fields["clock"] = clock
    if _checksum(text) != opened.text and text != note.text:
        if _checksum(note.text) != opened.text:
            text = _settled(table, note, text)
        fields["passages"] = rewritten(note.passages, text, writer)
    return fields


def _settled(table: Table, note: Note, text: str) -> str:
    """Ask what a note should say, when its text has changed since the form for this one was opened."""
    theirs, mine = note.text.splitlines(), text.splitlines()
    lost = shorten(" / ".join(each for each in theirs if each and each not in mine), CLASH_SHOWN, placeholder=" …")
    lacking = f"It now has this, which yours lacks: {lost}" if lost else "Yours has lines that were taken out."
    # The length makes it a new question if the note changes yet again.
    question = f"Someone changed {quoted(note.title)} while you were typing ({len(note.text):,} characters). {lacking}"
    if table.choose(question, {"Keep both": False, "Replace it with mine": True}):
        return text
    return read_text("\n".join([*theirs, *(each for each in mine if each and each not in theirs)]))


def require_free(table: Table, title: str, number: int, *, among_private: bool) -> None:
    """Refuse a title that another private note has, or else that another of the table's has."""
    others = (each for each in notes.titles(table) if each.number != number and each.is_private == among_private)
    if taken := next((each for each in others if title_key(each.title) == title_key(title)), None):
        whose = "You have a private note" if among_private else "The table has a note"
        raise Refusal(f"{whose} called {quoted(taken.title)} already. Give this one another title.")


@dataclass(frozen=True)
class Deleted:
    entry: Entry
    audience: Audience = "roller"


@action(OWNER)
def delete(table: Table, number: int) -> Deleted:
    """Delete a note. A GM may delete any, and a player one that they started. Undo brings it back."""
    kept = notes.find(table, number)
    access.require_owner(table, notes.starter_of(table, kept), "Only a GM, or whoever started a note, can delete it.")
    table.confirm(f"Delete {quoted(kept.note.title)} from the journal? A GM can undo that.")
    boards.close_board(table, number)
    entry = changing.log(table, kept, DELETED)
    changing.tell_the_table(table, entry)
    return Deleted(entry)
