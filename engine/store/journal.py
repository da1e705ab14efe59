"""Queries on the journal's boards. Only those that say so read a note's text, or a picture."""

from collections.abc import Callable, Iterator, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from engine.records.board import Board
from engine.records.journal import JOURNAL_TITLES
from engine.store import bulk
from engine.store.mapping import BOARDS, IN_CAMPAIGN
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows
from engine.store.schema import IS_LISTED, boards, card_copies, entries

_HERE, _ENTRIES_HERE = boards.c.campaign_id == IN_CAMPAIGN, entries.c.campaign_id == IN_CAMPAIGN
_LINE = sa.cast(boards.c.number, sa.Text) + sa.case((boards.c.private, "p"), else_="") + " " + boards.c.title
_LINE_BREAK: Any = sa.literal_column("'\n'")  # Given as a string, it could not be precompiled.
_TITLES = sa.select(sa.func.aggregate_strings(_LINE, _LINE_BREAK)).where(_HERE, IS_LISTED)
_EVERY_TITLE, _SHARED_TITLES = Precompiled(_TITLES), Precompiled(_TITLES.where(boards.c.private == sa.false()))
_STATE_AS_TEXT = sa.type_coerce(boards.c.state, sa.Text)
_IS_A_PICTURE = (boards.c.kind == "picture") & (boards.c.open == sa.false())


class Titled(NamedTuple):
    """A note as it is listed."""

    number: int
    title: str
    is_private: bool


def titles(rows: Rows, fits: Callable[[str], bool], *, private_too: bool) -> list[Titled]:
    """The notes that stand and whose titles fit, in no order.

    They are read from an index alone, and as one text, since 1,000 rows would slow each keystroke's suggestions.
    """
    rows.flush(only=BOARDS)
    ((text,),) = rows.select(_EVERY_TITLE if private_too else _SHARED_TITLES)
    listed = (line.partition(" ") for line in text.split("\n")) if text else ()
    return [Titled(int(head.rstrip("p")), title, head.endswith("p")) for head, _, title in listed if fits(title)]


def notes(rows: Rows, *, private_too: bool) -> Iterator[Board]:
    """Yield the notes that stand, text and all, oldest first. They are not tracked, so they do not pile up."""
    standing = (boards.c.kind == "note") & (boards.c.open == sa.true())
    return bulk.every(rows, BOARDS, standing if private_too else standing & (boards.c.private == sa.false()))


def picture_lengths(rows: Rows) -> dict[int, int]:
    """The stored length of each picture, by its board, oldest first."""
    lengths = sa.select(boards.c.number, sa.func.length(_STATE_AS_TEXT)).where(_HERE, _IS_A_PICTURE)
    return {row[0]: row[1] for row in rows.select(lengths.order_by(boards.c.number))}


def delete_pictures(rows: Rows, numbers: list[int]) -> None:
    """Delete pictures for good. A note that still names one has none."""
    mine = boards.c.campaign_id == rows.campaign.id
    if numbers:
        rows.execute(boards.delete().where(mine, _IS_A_PICTURE, boards.c.number.in_(numbers)))


def holds(user_id: int) -> sa.ColumnElement[bool]:
    """Match the notes, deleted ones too, and the pictures that hold this id. A few may only hold the same digits."""
    return boards.c.kind.in_(("note", "picture")) & _STATE_AS_TEXT.contains(str(user_id))


def naming(rows: Rows, user_id: int, among: Sequence[int] | None) -> list[int]:
    """The boards that `holds` matches: all, or those with one of these numbers."""
    found = sa.select(boards.c.number).where(_HERE, holds(user_id))
    return list(rows.execute(found if among is None else found.where(boards.c.number.in_(among))).scalars())


def notes_given(rows: Rows, pictures: list[int]) -> list[int]:
    """The notes that these pictures were given to."""
    given = sa.select(entries.c.board).where(_ENTRIES_HERE, entries.c.number.in_(pictures))
    return list(filter(None, rows.execute(given).scalars())) if pictures else []


def forget_titles(rows: Rows, notes: list[int]) -> None:
    """Take these notes' titles off their entries."""
    if notes:
        rows.execute(entries.update().where(_on(rows, notes)).values(note=""))


def posted_on(rows: Rows, notes: list[int], or_by: int = 0, among: Sequence[int] | None = None) -> list[int]:
    """The entries with a card that are on these notes, or that one person made on any: all, or those `among`."""
    posted = sa.select(entries.c.number).where(_ENTRIES_HERE, entries.c.message_id.is_not(None))
    found = list(rows.execute(posted.where(entries.c.board.in_(notes))).scalars()) if notes else []
    if or_by:
        every_note = sa.select(boards.c.number).where(_HERE, boards.c.kind == "note")
        place = entries.c.board.in_(every_note) if among is None else entries.c.number.in_(among)
        theirs = posted.where(place, entries.c.actor_id == or_by, entries.c.title.in_(JOURNAL_TITLES))
        found += rows.execute(theirs).scalars()
    return found


def take_cards_on(rows: Rows, notes: list[int]) -> list[tuple[int, int]]:
    """Forget every posted card of these notes' entries, and return the channel and message of each."""
    return _take_cards(rows, _on(rows, notes)) if notes else []


def take_undo_cards(rows: Rows, notes: list[int]) -> list[tuple[int, int]]:
    """Forget the posted card of each undo and Redo of these notes' entries, and return its channel and message."""

    def undos_of(which: sa.ColumnElement[bool]) -> sa.ColumnElement[bool]:
        numbers = sa.select(entries.c.number).where(which).correlate(None)
        return (entries.c.campaign_id == rows.campaign.id) & (entries.c.kind == "undo") & entries.c.parent.in_(numbers)

    undos = undos_of(_on(rows, notes))
    return _take_cards(rows, undos | undos_of(undos)) if notes else []


def _take_cards(rows: Rows, which: sa.ColumnElement[bool]) -> list[tuple[int, int]]:
    is_posted = which & entries.c.message_id.is_not(None)
    posted = sa.select(entries.c.number).where(is_posted)
    is_a_copy = (card_copies.c.campaign_id == rows.campaign.id) & card_copies.c.entry.in_(posted)
    places = [
        (row.channel_id, row.message_id)
        for table, chosen in ((entries, is_posted), (card_copies, is_a_copy))
        for row in rows.execute(sa.select(table.c.channel_id, table.c.message_id).where(chosen))
    ]
    rows.execute(card_copies.delete().where(is_a_copy))
    rows.execute(entries.update().where(is_posted).values(message_id=None))
    return places


def _on(rows: Rows, notes: list[int]) -> sa.ColumnElement[bool]:
    return (entries.c.campaign_id == rows.campaign.id) & entries.c.board.in_(notes)
