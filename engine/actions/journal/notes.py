"""Find the notes that a viewer may read. To anyone but a GM, a private one is exactly like one that does not exist."""

from collections import Counter
from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine import limits
from engine.errors import Refusal
from engine.records.board import Board
from engine.records.entry import Audience, Entry, Viewer
from engine.records.journal import JOURNAL_TITLES, Note, Picture
from engine.store import journal, roster
from engine.store.journal import Titled
from engine.store.log import story
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.table import Table
from engine.text.journal import title_key
from engine.text.mentions import in_words


class Kept(NamedTuple):
    """A note, with the board that holds it."""

    board: Board
    note: Note


@dataclass(frozen=True)
class NoteView:
    """A note as one reader has it before them."""

    number: int
    note: Note
    picture: bytes | None
    as_of: int  # the latest entry that changed it
    is_gm: bool = False
    may_edit: bool = False
    may_delete: bool = False
    remark: str = ""  # on what the reader has just done
    audience: Audience = "roller"


@dataclass(frozen=True)
class PostedNote:
    """A note as the table's card shows it. It is also the news that posts that card."""

    entry: int  # whose card it is
    view: NoteView | None  # None once it is deleted


@dataclass(frozen=True)
class NoteChanged:
    """News: someone has changed a note that the table can read."""

    entry: Entry


def readable(table: Table, viewer: Viewer) -> Iterator[tuple[int, Note]]:
    """Yield each note that the viewer may read, oldest first, with its number. No picture is loaded."""
    for board in journal.notes(table.rows, private_too=viewer.is_gm):
        table.rows.pace()
        if isinstance(board.state, Note):
            yield board.number, board.state


def with_names(table: Table, typed: str) -> str:
    """Put typed mentions into words. A note is shown as plain text, in which they would be bare numbers."""
    return in_words(typed, roster.players_names(table.rows) if "<@" in typed else {})


def picture_of(table: Table, note: Note) -> Picture | None:
    """Load a note's picture, if it has one."""
    board = table.rows.get(BOARDS, note.picture)
    return board.state if board and isinstance(board.state, Picture) else None


def titles(table: Table, holding: str = "") -> list[Titled]:
    """List the notes that the actor may read, or those whose titles hold some text, without reading them."""
    wanted = title_key(holding)
    return journal.titles(table.rows, lambda title: wanted in title_key(title), private_too=table.is_gm)


def labelled(listed: Iterable[Titled]) -> dict[str, Titled]:
    """Give each note a label of its own, in order of title. It is the title, unless an earlier note has that too.

    The table's come before private ones, so that a note has the same label for everyone.
    """
    found, uses = {}, Counter[str]()
    for each in sorted(listed, key=lambda each: (title_key(each.title), each.is_private, each.number)):
        private = [f"{each.title} (private)"] if each.is_private else []
        labels = (each.title, *private, f"{each.title} (#{each.number})")
        label = next((label for label in labels if not uses[title_key(label)]), labels[-1])
        uses[title_key(label)] += 1
        found[label] = each
    return found


def called(listed: Iterable[Titled], typed: str) -> Titled | None:
    """Return the note with this whole label, whatever its case and punctuation."""
    wanted = title_key(typed)
    near = labelled(each for each in listed if wanted.startswith(title_key(each.title)))
    return next((each for label, each in near.items() if title_key(label) == wanted), None)


def fitting(table: Table, typed: str) -> dict[str, Titled]:
    """Label the notes whose titles hold the text. Those that start with it come first."""
    wanted, found = title_key(typed), labelled(titles(table, typed))
    return dict(sorted(found.items(), key=lambda item: not title_key(item[0]).startswith(wanted)))


def standing(table: Table, number: int) -> Kept | None:
    """Return the note with the number on a control, if it is there for the actor to read."""
    board = table.rows.get(BOARDS, number)
    if board and board.open and isinstance(board.state, Note) and (table.is_gm or not board.state.is_private):
        return Kept(board, board.state)
    return None


def find(table: Table, number: int) -> Kept:
    """Return the note with the number on a control, or refuse."""
    if kept := standing(table, number):
        return kept
    raise Refusal("That note has been deleted. /journal lists the rest.")


def starter_of(table: Table, kept: Kept) -> int | None:
    """Return the player who started a note. A GM's has none."""
    opening = table.rows.get(ENTRIES, kept.board.number)
    return opening.actor_id if opening and not kept.note.by_gm else None


def view(table: Table, number: int, remark: str = "") -> NoteView:
    """Gather a note for the actor to read."""
    kept = find(table, number)
    return replace(
        _for_anyone(table, kept),
        is_gm=table.is_gm,
        may_edit=table.is_gm or not kept.note.by_gm,
        may_delete=table.is_gm or starter_of(table, kept) == table.actor.user_id,
        remark=remark,
    )


def _for_anyone(table: Table, kept: Kept) -> NoteView:
    picture, latest = picture_of(table, kept.note), story.latest_on_board(table.rows, kept.board.number, 1)
    return NoteView(kept.board.number, kept.note, picture.data if picture else None, latest[0].number if latest else 0)


def post(table: Table, number: int) -> None:
    """Post the card of a note that the table has been given."""
    kept = find(table, number)
    table.news.append(PostedNote(kept.note.shown_in, _for_anyone(table, kept)))


def is_of_a_note(entry: Entry) -> bool:
    return entry.board is not None and entry.title in JOURNAL_TITLES


def card_of(table: Table, entry: Entry) -> PostedNote | NoteChanged | None:
    """Work out what the card of one of the journal's entries shows now. A private note's entries have none."""
    board = table.rows.get(BOARDS, entry.board)
    if entry.audience != "all" or board is None or not isinstance(board.state, Note):
        return None
    if board.state.shown_in != entry.number:
        return NoteChanged(entry)
    return PostedNote(entry.number, _for_anyone(table, Kept(board, board.state)) if board.open else None)


def require_room(listed: Iterable[Titled], coming: int = 1) -> None:
    """Refuse a note too many."""
    if sum(1 for _ in listed) + coming > limits.JOURNAL_NOTES:
        raise Refusal(f"The journal can hold {limits.JOURNAL_NOTES:,} notes. Delete one, or add to one that is there.")


def require_latest(table: Table, entry: Entry) -> None:
    """Refuse to undo a change to a note while a later one stands.

    That would lose another's words, or put before the table a text that it was never shown.
    """
    board = table.rows.get(BOARDS, entry.board) if is_of_a_note(entry) else None
    if board is None or not isinstance(board.state, Note):
        return
    if board.state.shown_in > entry.number:
        raise Refusal(
            f"That note was shown in #{board.state.shown_in}, which can't be undone. Edit or delete it in /journal."
        )
    for later in story.latest_on_board(table.rows, board.number, 1):
        if later.number > entry.number:
            raise Refusal(f"#{later.number} changed that note again. Undo that first, or edit the note in /journal.")
