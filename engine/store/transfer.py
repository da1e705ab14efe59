"""Move everything from SQLite into an empty PostgreSQL."""

from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import sqlalchemy as sa

from engine.errors import Unavailable
from engine.store.schema import Json, metadata

CHUNK = 2000


@contextmanager
def snapshot_of(path: Path) -> Iterator[sa.Connection]:
    url = sa.URL.create("sqlite", database=str(path))
    options = {"poolclass": sa.NullPool, "isolation_level": "AUTOCOMMIT", "hide_parameters": True}
    with sa.create_engine(url, **options).connect() as connection:
        connection.exec_driver_sql("BEGIN")
        yield connection


def row_counts(connection: sa.Connection) -> dict[str, int]:
    count = sa.select(sa.func.count())
    return {table.name: connection.execute(count.select_from(table)).scalar_one() for table in metadata.sorted_tables}


def copy_all(source: sa.Connection, target: sa.Connection, advance: Callable[[int], None]) -> dict[str, int]:
    """Runs inside one transaction on `target`, so a failure leaves it empty."""
    target.exec_driver_sql("LOCK TABLE campaigns")
    if row_counts(target)["campaigns"]:
        raise Unavailable("the PostgreSQL database already holds campaigns; copy into an empty one")
    for table in metadata.sorted_tables:
        target.execute(table.delete())  # a bot that was tried on it has left its application's id
        # JSON travels as the text it is stored as.
        plain = sa.table(
            table.name,
            *(sa.column(each.name, sa.Text if isinstance(each.type, Json) else each.type) for each in table.c),
        )
        for chunk in source.execute(sa.select(plain)).mappings().partitions(CHUNK):
            target.execute(plain.insert(), [dict(row) for row in chunk])
            advance(len(chunk))
    # The highest id ever used, not the highest left: an erased campaign's buttons must stay dead.
    if last_id := source.exec_driver_sql("SELECT seq FROM sqlite_sequence WHERE name = 'campaigns'").scalar():
        target.execute(sa.select(sa.func.setval(sa.func.pg_get_serial_sequence("campaigns", "id"), last_id)))
    expected, copied = row_counts(source), row_counts(target)
    if copied != expected:
        raise Unavailable(f"the counts differ, so nothing was kept: {expected} became {copied}")
    return copied
