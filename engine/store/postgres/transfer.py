"""Move everything from SQLite into an empty PostgreSQL."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from engine.errors import Unavailable
from engine.store.bulk import AS_TEXT
from engine.store.schema import metadata

CHUNK = 2000


@contextmanager
def snapshot_of(path: Path) -> Iterator[sa.Connection]:
    """Open a SQLite file in one read transaction, so that it looks the same throughout."""
    url = sa.URL.create("sqlite", database=str(path))
    options = {"poolclass": sa.NullPool, "isolation_level": "AUTOCOMMIT", "hide_parameters": True}
    with sa.create_engine(url, **options).connect() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


def row_counts(connection: sa.Connection) -> dict[str, int]:
    """The number of rows in each table, by its name."""
    count = sa.select(sa.func.count())
    return {table.name: connection.execute(count.select_from(table)).scalar_one() for table in metadata.sorted_tables}


def copy_all(source: sa.Connection, target: sa.Connection, advance: Callable[[int], None]) -> dict[str, int]:
    """Copy every table, check the counts, and return them. `advance` is told how many rows each step copied.

    It runs inside one transaction on `target`, so a failure leaves that empty.
    """
    target.exec_driver_sql("LOCK TABLE campaigns")
    if row_counts(target)["campaigns"]:
        raise Unavailable("the PostgreSQL database already holds campaigns; copy into an empty one")
    for table in metadata.sorted_tables:
        target.execute(table.delete())  # A bot that was tried on it has left its application's id there.
        plain = AS_TEXT[table.name]  # JSON is copied as the text that it is stored as.
        for chunk in source.execute(sa.select(plain)).mappings().partitions(CHUNK):
            target.execute(plain.insert(), [dict(row) for row in chunk])
            advance(len(chunk))
    # New ids start above the highest ever used, not the highest left, so an erased campaign's buttons stay dead.
    if last_id := source.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = 'campaigns'").scalar():
        target.execute(sa.select(sa.func.setval(sa.func.pg_get_serial_sequence("campaigns", "id"), last_id)))
    expected, copied = row_counts(source), row_counts(target)
    if copied != expected:
        raise Unavailable(f"the counts differ, so nothing was kept: {expected} became {copied}")
    return copied
