"""Queries on the log. Each walks an index from its newest end, so none slows as the log grows."""

import sqlalchemy as sa

from engine.records.entry import Entry
from engine.store.mapping import ENTRIES
from engine.store.rows import Rows
from engine.store.schema import entries

_STANDING = ENTRIES.select.where(entries.c.undone_by.is_(None)).order_by(entries.c.number)
_ON_BOARD = _STANDING.where(entries.c.board == sa.bindparam("on_board"), entries.c.kind == "roll")
_CHILDREN = _STANDING.where(entries.c.parent == sa.bindparam("of"), entries.c.kind == sa.bindparam("of_kind"))


def rolls_on(rows: Rows, board: int) -> list[Entry]:
    return rows.find(ENTRIES, _ON_BOARD, on_board=board)


def revisions_of(rows: Rows, roll: int) -> list[Entry]:
    return rows.find(ENTRIES, _CHILDREN, of=roll, of_kind="revision")


def repeats_of(rows: Rows, roll: int) -> list[Entry]:
    return rows.find(ENTRIES, _CHILDREN, of=roll, of_kind="roll")
