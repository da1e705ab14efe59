"""Queries on the journal's boards. Only those that say so read a note's text, or a picture."""

from collections.abc import Iterator
from typing import NamedTuple

import sqlalchemy as sa

from engine.records.board import Board
from engine.store import bulk
from engine.store.mapping import BOARDS, IN_CAMPAIGN
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows
from engine.store.schema import IS_LISTED, boards

_HERE = boards.c.campaign_id == IN_CAMPAIGN
_TITLES = sa.select(boards.c.number, boards.c.title, boards.c.private).where(_HERE, IS_LISTED)
_EVERY_TITLE, _SHARED_TITLES = Precompiled(_TITLES), Precompiled(_TITLES.where(boards.c.private == sa.false()))
_STATE_AS_TEXT = sa.type_coerce(boards.c.state, sa.Text)
_IS_A_PICTURE = (boards.c.kind == "picture") & (boards.c.open == sa.false())


class Titled(NamedTuple):
    """A note as it is listed."""

    number: int
    title: str
    is_private: bool


def titles(rows: Rows, *, private_too: bool) -> list[Titled]:
    """The notes that stand, in no order. They are read from an index alone."""
    rows.flush(only=BOARDS)
    return list(map(Titled._make, rows.select(_EVERY_TITLE if private_too else _SHARED_TITLES)))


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
    rows.execute(boards.delete().where(mine, _IS_A_PICTURE, boards.c.number.in_(numbers)))


def naming(rows: Rows, user_id: int, kind: str) -> list[int]:
    """The notes, deleted ones too, or the pictures, that hold this id. A few may only hold the same digits."""
    found = sa.select(boards.c.number).where(_HERE, boards.c.kind == kind, _STATE_AS_TEXT.contains(str(user_id)))
    return list(rows.execute(found).scalars())
