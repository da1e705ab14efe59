"""The latest entries of one sort: a character's rolls, or the changes with one title."""

import sqlalchemy as sa

from engine.records.entry import Entry, Viewer
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.store.rows import Rows
from engine.store.schema import entries

_MOST_TITLED = 100
_LATEST = (
    ENTRIES.select.where(
        entries.c.character == sa.bindparam("about"),
        entries.c.kind == "roll",
        entries.c.undone_by.is_(None),
        (entries.c.audience == "all") | (entries.c.actor_id == sa.bindparam("asker")),
    )
    .order_by(entries.c.number.desc())
    .limit(sa.bindparam("most"))
)


def rolls_of(rows: Rows, character: int, viewer: Viewer, count: int) -> list[Entry]:
    """A character's latest standing rolls, newest first. Secret ones count only if the viewer made them, GM or not."""
    latest = _LATEST.where(history.seen_by(viewer)) if not viewer.is_gm and viewer.shut() else _LATEST
    return rows.find(ENTRIES, latest, about=character, asker=viewer.user_id, most=count)


def titled(rows: Rows, title: str, *, after: int) -> list[Entry]:
    """The standing changes with that title since entry `after`, newest first."""
    standing = entries.c.undone_by.is_(None), entries.c.kind == "change", entries.c.title == title
    later = ENTRIES.select.where(entries.c.number > after, *standing)
    return rows.find(ENTRIES, later.order_by(entries.c.number.desc()).limit(_MOST_TITLED))
