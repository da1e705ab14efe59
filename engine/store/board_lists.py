"""Find the boards that wait on someone, or that name some characters."""

from collections.abc import Collection

import sqlalchemy as sa

from engine.records.board import Board
from engine.store.mapping import BOARDS
from engine.store.precompiled import Precompiled
from engine.store.rows import MOST_CARDS, Rows
from engine.store.schema import boards

_UNSETTLED = Precompiled(
    BOARDS.select.where(boards.c.settled == sa.false(), boards.c.open == sa.true())
    .order_by(boards.c.number.desc())
    .limit(sa.bindparam("most", type_=sa.Integer))
)


def unsettled(rows: Rows, count: int = MOST_CARDS) -> list[Board]:
    """The newest open boards that may be waiting on someone."""
    return rows.find(BOARDS, _UNSETTLED, most=count)


def open_naming(rows: Rows, characters: Collection[int]) -> list[int]:
    """The numbers of the open boards that wait on any of these characters."""
    kinds = ("request", "extended", "contest", "standoff") if characters else ()
    found = (board for kind in kinds for board in rows.open_boards(kind))
    return [board.number for board in found if any(each in characters for each in board.state.characters)]


def closed_naming(rows: Rows, characters: Collection[int]) -> list[int]:
    """The newest closed group rolls and fights that any of these characters took part in."""
    kinds = ("request", "extended", "contest", "fight") if characters else ()
    newest = BOARDS.select.where(boards.c.open == sa.false()).order_by(boards.c.number.desc()).limit(MOST_CARDS)
    found = (BOARDS.build(row) for kind in kinds for row in rows.select(newest.where(boards.c.kind == kind)))
    return [board.number for board in found if any(each in characters for each in board.state.characters)]
