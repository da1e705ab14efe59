"""How each kind of record maps to its table. Statements are built once: building costs more than running them."""

from collections.abc import Collection
from dataclasses import fields
from typing import Any, Generic, TypeVar

import sqlalchemy as sa

from engine.records.board import Board
from engine.records.campaign import Campaign
from engine.records.character import Character
from engine.records.entry import Entry
from engine.store import schema
from engine.store.precompiled import Precompiled

R = TypeVar("R", Campaign, Character, Entry, Board)
IN_CAMPAIGN = sa.bindparam("in_campaign", type_=sa.Integer)
KEY = sa.bindparam("key", type_=sa.Integer)


class Mapping(Generic[R]):
    """The columns of one kind of record, and the statements that read and write it."""

    def __init__(self, record: type[R], table: sa.Table, *, unlogged: Collection[str] | None = None) -> None:
        """Build the statements. If `unlogged` is given, every other field may change only through the ledger."""
        self.record: type[R] = record
        self.names = [field.name for field in fields(record)]
        self.logged = frozenset() if unlogged is None else frozenset(self.names).difference(unlogged)
        self.columns = [table.c[name] for name in self.names]
        self.key = self.names[0]
        owned = table.c["id" if record is Campaign else "campaign_id"] == IN_CAMPAIGN
        this = table.c[self.key] == KEY
        self.select: sa.Select[Any] = sa.select(*self.columns).where(owned)
        self.select_some = self.select.where(table.c[self.key].in_(sa.bindparam("keys", expanding=True)))
        self.select_one = Precompiled(self.select.where(this))
        self.insert = Precompiled(table.insert())
        self.update = Precompiled(table.update().where(owned, this))

    def build(self, row: Any) -> R:
        """Make a record from a row of `select`. It skips `__init__`, which is slower."""
        record = object.__new__(self.record)
        vars(record).update(zip(self.names, row, strict=True))
        return record


CAMPAIGNS = Mapping(Campaign, schema.campaigns, unlogged=("last_entry", "last_character"))
CHARACTERS = Mapping(Character, schema.characters, unlogged=("revealed",))
ENTRIES = Mapping(Entry, schema.entries)
BOARDS = Mapping(Board, schema.boards, unlogged=("settled", "digest"))
