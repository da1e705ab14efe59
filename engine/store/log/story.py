"""Searches of the log's recent past, for Catch up and for how long something has waited. Each has a bounded reach."""

from collections.abc import Iterator, Mapping, Sequence
from typing import NamedTuple

import sqlalchemy as sa

from engine.records.entry import Entry, Viewer
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.store.rows import Rows
from engine.store.schema import entries

REACH = 2000  # of the campaign's latest entries
NO_END = 2**31 - 1
_FIRST_BATCH, _LARGEST_BATCH = 16, 256
_STANDS = entries.c.undone_by.is_(None) & (entries.c.kind != "undo")
_NEWEST = ENTRIES.select.where(_STANDS).order_by(entries.c.number.desc())
_LATEST_ON_BOARD = _NEWEST.where(entries.c.board == sa.bindparam("on_board")).limit(sa.bindparam("most"))


class Span(NamedTuple):
    """The entries that were made in one channel, from one number up to just before another."""

    channel_id: int
    first: int = 1
    end: int = NO_END


class Read(NamedTuple):
    """Up to which entry someone has read: in some channels, and in all the rest."""

    lagging: Mapping[int, int]  # never empty
    elsewhere: int

    def covers(self, entry: Entry) -> bool:
        return entry.number <= self.lagging.get(entry.made_in or 0, self.elsewhere)


def out_of_reach(rows: Rows) -> int:
    """The number of the newest entry that is too old to be searched, or else 0."""
    return max(0, rows.campaign.last_entry - REACH)


def latest_on_board(rows: Rows, board: int, count: int) -> list[Entry]:
    """The last few standing entries on a board, newest first. The one that opened it is the oldest."""
    return rows.find(ENTRIES, _LATEST_ON_BOARD, on_board=board, most=count)


def first_about(rows: Rows, character: int) -> Entry | None:
    """A character's first entry."""
    own = ENTRIES.select.where(entries.c.character == character, entries.c.number > 0)
    return next(iter(rows.find(ENTRIES, own.order_by(entries.c.number).limit(1))), None)


def made_by(
    rows: Rows,
    user_id: int,
    character: int | None,
    spans: Sequence[Span] | None,
    *,
    end: int = NO_END,
    until: float | None = None,
) -> Iterator[Entry]:
    """Yield a person's standing entries within reach, newest first, before entry `end` and the time `until`.

    With `character`, only those about it. With `spans`, only those in one of them.
    """
    own = _NEWEST.where(entries.c.actor_id == user_id, entries.c.number > out_of_reach(rows), _within(spans))
    if character is not None:
        own = own.where(entries.c.character == character)
    if until is not None:
        own = own.where(entries.c.created_at <= until)
    size = 2  # The latest is nearly always the one that is wanted.
    while found := rows.find(ENTRIES, own.where(entries.c.number < end).limit(size)):
        yield from found
        end, size = found[-1].number, min(8 * size, _LARGEST_BATCH)


def last_seen_in(rows: Rows, user_id: int, since: float, most: int) -> dict[int, int]:
    """The number of a person's latest open entry in each of the channels where they last made one, since a time."""
    latest = sa.func.max(entries.c.number)
    own = sa.select(entries.c.made_in, latest).where(
        entries.c.campaign_id == rows.campaign.id,
        entries.c.number > out_of_reach(rows),
        entries.c.actor_id == user_id,
        entries.c.created_at >= since,
        entries.c.audience == "all",
        entries.c.kind != "revision",
        entries.c.made_in.is_not(None),
        _STANDS,
    )
    return {row[0]: row[1] for row in rows.select(own.group_by(entries.c.made_in).order_by(latest.desc()).limit(most))}


def beside(
    rows: Rows,
    viewer: Viewer,
    spans: Sequence[Span] | None,
    since: int,
    start: int,
    *,
    older: bool,
    read: Read | None = None,
) -> Iterator[Entry]:
    """Yield the standing entries after `since` that a viewer may see, on one side of number `start`, nearest first."""
    only, size = _STANDS & _within(spans), _FIRST_BATCH
    if read:
        only &= entries.c.number > sa.case(
            *((entries.c.made_in == channel_id, number) for channel_id, number in read.lagging.items()),
            else_=read.elsewhere,
        )
    while found := history.page(rows, viewer, None, start, size, older=older, only=only, back_to=since):
        yield from found
        start, size = found[-1].number, min(2 * size, _LARGEST_BATCH)


def _within(spans: Sequence[Span] | None) -> sa.ColumnElement[bool]:
    """Match the entries in any of these spans, or with None every entry."""
    if spans is None:
        return sa.true()
    # The sum keeps a database from searching by these ranges, which unlike the reach have no bound.
    number = entries.c.number + 0
    inside = ((entries.c.made_in == each.channel_id) & number.between(each.first, each.end - 1) for each in spans)
    return sa.or_(sa.false(), *inside)
