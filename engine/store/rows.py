"""One campaign's records for the length of one transaction."""

from collections import defaultdict
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from functools import partial
from typing import Any

import sqlalchemy as sa
from sqlalchemy.dialects import postgresql, sqlite

from engine.errors import BrokenPromise, Refusal
from engine.records.board import Board
from engine.records.campaign import Campaign
from engine.records.entry import Entry
from engine.store import schema
from engine.store.json_columns import Encoded
from engine.store.mapping import BOARDS, CAMPAIGNS, ENTRIES, Mapping, R
from engine.store.pacing import Pacer
from engine.store.precompiled import Precompiled

MOST_CARDS = 200  # that one search looks through
FEW_TO_WRITE = 10  # records, which hold nobody up for long
_NOTHING = object()
_OPEN_BOARDS = Precompiled(
    BOARDS.select.where(schema.boards.c.kind == sa.bindparam("of_kind"), schema.boards.c.open == sa.true())
    .order_by(schema.boards.c.number.desc())
    .limit(MOST_CARDS)
)
_INVOLVE = Precompiled(schema.involvements.insert())


class Rows:
    """Hands out one object for each row, and writes back only the fields that were assigned a new value."""

    refits = 0  # how often a sheet, a condition or who is in a fight has changed, for what is kept that rests on them

    def __init__(self, connection: sa.Connection, campaign: Campaign, *, writable: bool = True) -> None:
        self.connection, self.writable, self.pace = connection, writable, Pacer(connection)
        self._assigned: dict[tuple[int, str], object] = {}  # by the record's id, and the field
        self._records: dict[tuple[Mapping[Any], int], Any] = {}
        self._as_stored: dict[tuple[Mapping[Any], int], dict[str, Any]] = {}
        self._touched: dict[Mapping[Any], dict[int, None]] = defaultdict(dict)  # ordered sets of those to write
        self._open_boards: dict[str, list[Board]] = {}  # by kind
        self._encoded: dict[tuple[Mapping[Any], int, str], tuple[object, Encoded]] = {}  # by record and field
        self.campaign = self.watch(CAMPAIGNS, campaign)

    def get(self, mapping: Mapping[R], number: int | None) -> R | None:
        if number is None:
            return None
        self.pace()
        if (mapping, number) not in self._records and abs(number) < 2**31:
            for row in mapping.select_one.run(self.connection, {"in_campaign": self.campaign.id, "key": number}):
                self.watch(mapping, mapping.build(row, self.pace))
        return self._records.get((mapping, number))

    def count(self) -> int:
        """How many records this transaction has read or added."""
        return len(self._records)

    def has(self, mapping: Mapping[R], number: int) -> bool:
        """Whether the record has been read already."""
        return (mapping, number) in self._records

    def load(self, mapping: Mapping[R], keys: list[int]) -> None:
        """Read records that are not at hand. None of them can have changed, so nothing is flushed."""
        for row in self.select(mapping.select_some, keys=keys):
            self.pace()
            self.watch(mapping, mapping.build(row, self.pace))

    def find(self, mapping: Mapping[R], statement: sa.Executable | Precompiled, **parameters: Any) -> list[R]:
        """The records selected by a statement built on `mapping.select`."""
        self.flush(only=mapping)  # The rest can wait, which lets a long action step aside for longer.
        found = []
        for row in self.select(statement, **parameters):
            self.pace()
            found.append(self.watch(mapping, mapping.build(row, self.pace)))
        return found

    def select(self, statement: sa.Executable | Precompiled, **parameters: Any) -> Iterable[Sequence[Any]]:
        """The rows that a statement selects in this campaign, as last flushed."""
        values = {"in_campaign": self.campaign.id, **parameters}
        if isinstance(statement, Precompiled):
            return statement.run(self.connection, values)
        return self.connection.execute(statement, values)

    def open_boards(self, kind: str) -> list[Board]:
        """The newest open boards of a kind, newest first. They are read once, and kept current from then on."""
        if kind not in self._open_boards:
            stored = [self.watch(BOARDS, BOARDS.build(row)) for row in self.select(_OPEN_BOARDS, of_kind=kind)]
            unwritten = (self._records[BOARDS, number] for number in self._touched[BOARDS])
            self._open_boards[kind] = _open_among([*stored, *(each for each in unwritten if each.kind == kind)])
        return self._open_boards[kind]

    def note_none_open(self, kind: str) -> None:
        """Take it as read that no board of this kind is open."""
        self._open_boards[kind] = []

    def numbers(self, statement: sa.Executable) -> list[int]:
        """The entry numbers that a search of the log selects."""
        self.flush(only=ENTRIES)
        return [number for (number,) in self.select(statement)]

    def execute(self, statement: sa.Executable, **parameters: Any) -> sa.CursorResult[Any]:
        if statement.is_dml:
            self._require_writable()
        self.flush()
        return self.connection.execute(statement, {"in_campaign": self.campaign.id, **parameters})

    def watch(self, mapping: Mapping[R], record: R) -> R:
        identity = mapping, getattr(record, mapping.key)
        if identity not in self._records:
            self._records[identity], self._as_stored[identity] = record, vars(record).copy()
            record.report_changes_to(partial(self._touched[mapping].setdefault, identity[1]))
        known: R = self._records[identity]
        return known

    def add(self, mapping: Mapping[R], record: R) -> R:
        self._require_writable()
        key = getattr(record, mapping.key)
        self._records[mapping, key], self._touched[mapping][key] = record, None
        record.report_changes_to(partial(self._touched[mapping].setdefault, key))
        return record

    def drop_cache(self) -> None:
        """After statements that changed rows behind the records' backs."""
        self.flush()
        self._records.clear()
        self._as_stored.clear()
        self._open_boards.clear()
        self.refits += 1  # What was kept holds the dropped records.
        self.watch(CAMPAIGNS, self.campaign)

    @contextmanager
    def savepoint(self) -> Iterator[None]:
        """Put every row and record back as it was, if this block raises a `Refusal`."""
        self._require_writable()
        self.flush()
        records, stored = dict(self._records), dict(self._as_stored)  # After a flush, the two agree.
        self.connection.exec_driver_sql("SAVEPOINT attempt")
        try:
            yield
        except Refusal:
            self.connection.exec_driver_sql("ROLLBACK TO SAVEPOINT attempt")
            self.connection.exec_driver_sql("RELEASE SAVEPOINT attempt")
            for identity, record in records.items():
                record.__dict__.update(stored[identity])
            self._records, self._as_stored = records, stored
            self._open_boards.clear()
            for touched in self._touched.values():
                touched.clear()
            self.refits += 1
            raise
        self.connection.exec_driver_sql("RELEASE SAVEPOINT attempt")

    def assign(self, record: object, field: str, value: object) -> None:
        """The ledger's way to change a record. `flush` refuses a logged field that was changed in any other."""
        self._require_writable()
        self._assigned[id(record), field] = value
        setattr(record, field, value)
        if isinstance(record, Board) and field == "open" and record.kind in self._open_boards:
            self._open_boards[record.kind] = _open_among([*self._open_boards[record.kind], record])

    def _require_writable(self) -> None:
        if not self.writable:
            raise BrokenPromise("a query tried to write")

    def _require_assigned(self, mapping: Mapping[Any], record: object, changed: dict[str, Any]) -> None:
        for field in mapping.logged.intersection(changed):
            if self._assigned.get((id(record), field), _NOTHING) is not changed[field]:
                raise BrokenPromise(f"{mapping.record.__name__}.{field} was changed without the ledger")

    def flush(self, only: Mapping[Any] | None = None) -> None:
        """Write what has changed."""
        due = [mapping for mapping, touched in self._touched.items() if touched and only in (None, mapping)]
        if due and not self._encoded and sum(map(len, self._touched.values())) > FEW_TO_WRITE:
            self._encode_ahead()
        for mapping in due:
            keys = list(self._touched[mapping])
            self._touched[mapping].clear()
            self._write(mapping, keys)

    def _encode_ahead(self) -> None:
        """Do the slow part of writing for every changed record first: once one is written, other servers must wait."""
        for mapping, touched in self._touched.items():
            for key in touched:
                self.pace()
                self._encode(mapping, key, self._unwritten(mapping, key))

    def _unwritten(self, mapping: Mapping[Any], key: int) -> dict[str, Any]:
        """The fields of a record that differ from its row, which are all of them if it has none."""
        record, stored = self._records.get((mapping, key)), self._as_stored.get((mapping, key))
        now = vars(record) if record else {}
        return now if stored is None else {name: value for name, value in now.items() if value is not stored[name]}

    def _encode(self, mapping: Mapping[Any], key: int, fields: dict[str, Any]) -> dict[str, Encoded]:
        """The JSON of those of a record's fields that are stored so. It is kept until the field changes."""
        encoded = {}
        for name, kind in mapping.json.items():
            if (value := fields.get(name)) is not None:
                kept = self._encoded.get((mapping, key, name))
                if kept is None or kept[0] is not value:
                    kept = self._encoded[mapping, key, name] = value, Encoded(kind.encode(value, self.pace))
                encoded[name] = kept[1]
        return encoded

    def _write(self, mapping: Mapping[Any], keys: list[int]) -> None:
        involvements = []
        for key in keys:
            self.pace()
            if not (changed := self._unwritten(mapping, key)):
                continue
            identity = mapping, key
            record, values = self._records[identity], changed | self._encode(mapping, key, changed)
            if identity in self._as_stored:
                self._require_writable()
                self._require_assigned(mapping, record, changed)
                mapping.update.run(self.connection, {"in_campaign": self.campaign.id, "key": key, **values})
            else:
                mapping.insert.run(self.connection, {"campaign_id": self.campaign.id, **values})
                involvements += involvement_rows(self.campaign.id, record) if isinstance(record, Entry) else []
            self._as_stored[identity] = vars(record).copy()
        _INVOLVE.run_many(self.connection, involvements)


def _open_among(boards: list[Board]) -> list[Board]:
    by_number = {each.number: each for each in boards if each.open}
    return [by_number[number] for number in sorted(by_number, reverse=True)]


def involvement_rows(campaign_id: int, entry: Entry) -> list[dict[str, int]]:
    others = entry.involved - {entry.character} | ({schema.THE_POOL} if entry.moved_tension else set())
    secret = entry.involved_in_secret
    return [
        {"campaign_id": campaign_id, "character": other, "number": entry.number, "secret": other in secret}
        for other in others
    ]


def upsert(connection: sa.Connection, table: sa.Table) -> sqlite.Insert | postgresql.Insert:
    """An INSERT that can say ON CONFLICT."""
    return sqlite.insert(table) if connection.dialect.name == "sqlite" else postgresql.insert(table)
