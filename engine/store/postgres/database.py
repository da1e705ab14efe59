"""PostgreSQL, through psycopg: any number of processes, kept apart by a lock on each campaign's row.

Behind a pooler such as PgBouncer, each transaction may run in a different session, which other clients use too. So
nothing outlives a transaction: settings are local to it, and no statement is prepared.
"""

import asyncio
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from functools import partial
from typing import Self

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from engine.errors import Unavailable, Unconfirmed
from engine.store import migrate
from engine.store.database import LOCK_WAIT_SECONDS, Database, T, Work, cause_of, is_a_bad_statement
from engine.store.postgres.url import for_libpq

CONNECTIONS = 10
_MIGRATION_LOCK = 0x7665696C  # "veil"


@contextmanager
def _faults_as(kind: type[Unavailable]) -> Iterator[None]:
    """Raise a failure of the database as `kind`. A bad statement is a bug, and passes through as it is."""
    try:
        yield
    except (sa.exc.DBAPIError, sa.exc.TimeoutError) as error:
        if isinstance(error, sa.exc.DBAPIError) and is_a_bad_statement(error):
            raise
        raise kind(cause_of(error)) from error


class PostgresDatabase(Database):
    def __init__(self, url: sa.URL, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        super().__init__()
        self._url = url
        self._settings = f"SET LOCAL lock_timeout = {int(lock_wait * 1000)}; SET LOCAL synchronous_commit = on"
        self._engine = create_async_engine(
            for_libpq(url),
            connect_args={"prepare_threshold": None},
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_pre_ping=True,
            hide_parameters=True,
            use_native_hstore=False,
        )
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)

    @classmethod
    async def open(cls, url: sa.URL, lock_wait: float = LOCK_WAIT_SECONDS) -> Self:
        """Connect, and migrate the database if it is behind."""
        database = cls(url, lock_wait)
        try:
            await database.write(_migrate)
        except BaseException:
            await database.close()
            raise
        return database

    def _run(self, connection: sa.Connection, work: Work[T]) -> T:
        """Apply this transaction's settings, then run `work`."""
        connection.exec_driver_sql(self._settings)
        return work(connection)

    async def _write(self, work: Work[T], lane: asyncio.Lock) -> T:
        # One server's actions queue here, so that a busy one cannot fill the pool with connections that only wait.
        async with lane:
            with _faults_as(Unavailable):
                async with self._engine.connect() as connection:
                    result = await connection.run_sync(self._run, work)
                    with _faults_as(Unconfirmed):
                        await connection.commit()
                    return result

    async def _read(self, work: Work[T]) -> T:
        with _faults_as(Unavailable):
            async with self._snapshots.connect() as connection:
                return await connection.run_sync(self._run, work)

    def for_a_child(self) -> Callable[[], Database]:
        return partial(PostgresDatabase, self._url)

    async def scrub(self) -> None:
        """Do nothing, since PostgreSQL leaves this to autovacuum."""

    async def _disconnect(self) -> None:
        await self._engine.dispose()


def _migrate(connection: sa.Connection) -> None:
    """Migrate the database under a lock. Of several processes starting together, the rest wait and find it done."""
    if connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "on":
        raise Unavailable("the database is read-only, as a replica is; give the primary's URL")
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if migrate.is_behind(connection):
        migrate.upgrade(connection)
