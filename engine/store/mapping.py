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
from engine.store.json_columns import Json, JsonList, Pace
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
        self.json = {each.name: each.type for each in self.columns if isinstance(each.type, Json)}
        self._lists = {name: kind for name, kind in self.json.items() if isinstance(kind, JsonList)}
        # A list is selected as text, since only `build` can pause while it reads one.
        selected = [sa.type_coerce(each, sa.Text) if each.name in self._lists else each for each in self.columns]
        self.key = self.names[0]
        owned = table.c["id" if record is Campaign else "campaign_id"] == IN_CAMPAIGN
        this = table.c[self.key] == KEY
        self.select: sa.Select[Any] = sa.select(*selected).where(owned)
        self.select_some = self.select.where(table.c[self.key].in_(sa.bindparam("keys", expanding=True)))
        self.select_one = Precompiled(self.select.where(this))
        self.insert = Precompiled(table.insert())
        self.update = Precompiled(table.update().where(owned, this))

    def build(self, row: Any, pace: Pace = tuple) -> R:
        """Make a record from a row of `select`. It skips `__init__`, which is slower."""
        record = object.__new__(self.record)
        values = vars(record)
        values.update(zip(self.names, row, strict=True))
        for name, kind in self._lists.items():
            values[name] = kind.decode(values[name], pace)
        return record


CAMPAIGNS = Mapping(
    Campaign, schema.campaigns, unlogged=("last_entry", "last_character", "gm_id", "gm_acted_at", "unattended")
)
CHARACTERS = Mapping(Character, schema.characters, unlogged=("revealed", "met_in"))
ENTRIES = Mapping(Entry, schema.entries)
BOARDS = Mapping(Board, schema.boards, unlogged=("settled", "goes_on", "digest", "told", "title", "private"))
