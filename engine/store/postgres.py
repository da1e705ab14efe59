"""PostgreSQL: any number of processes, kept apart by a lock on each campaign's row."""

import asyncio
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self
from weakref import WeakValueDictionary

import asyncpg
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from engine.errors import Unavailable, Unconfirmed
from engine.store import migrate
from engine.store.database import LOCK_WAIT_SECONDS, MAX_WAITING, T, Work, cause_of

CONNECTIONS = 10
CONNECT_SECONDS = 10
STATEMENT_SECONDS = 120
_MIGRATION_LOCK = 0x7665696C  # "veil"
_BUGS = (sa.exc.IntegrityError, sa.exc.DataError)
_FAULTS = (sa.exc.DBAPIError, sa.exc.TimeoutError, asyncpg.PostgresError, asyncpg.InterfaceError, OSError)


@contextmanager
def _faults_as(kind: type[Unavailable]) -> Iterator[None]:
    try:
        yield
    except _BUGS:
        raise
    except _FAULTS as error:
        raise kind(cause_of(error)) from error


class PostgresDatabase:
    def __init__(self, url: sa.URL, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        # asyncpg reads the URL itself, so that libpq's options, such as sslmode, work as hosts hand them out.
        dsn = url.set(drivername="postgresql").difference_update_query(["channel_binding"])
        settings = {
            "lock_timeout": f"{int(lock_wait * 1000)}",
            "synchronous_commit": "on",
            "application_name": "veil-lead",
        }

        async def connect() -> Any:
            address = dsn.render_as_string(hide_password=False)
            return await asyncpg.connect(
                address, timeout=CONNECT_SECONDS, command_timeout=STATEMENT_SECONDS, server_settings=settings
            )

        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=connect,
            pool_size=CONNECTIONS,
            max_overflow=0,
            pool_pre_ping=True,
            hide_parameters=True,
        )
        self._snapshots = self._engine.execution_options(isolation_level="REPEATABLE READ", postgresql_readonly=True)
        self._writes: set[asyncio.Task[Any]] = set()
        self._lanes: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    @classmethod
    async def open(cls, url: sa.URL, lock_wait: float = LOCK_WAIT_SECONDS) -> Self:
        database = cls(url, lock_wait)
        try:
            await database.write(_migrate)
        except BaseException:
            await database.close()
            raise
        return database

    async def write(self, work: Work[T], lane: int = 0) -> T:
        if len(self._writes) >= MAX_WAITING:
            raise Unavailable("too many actions are waiting")
        task = asyncio.create_task(self._transact(work, lane))
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)
        return await asyncio.shield(task)

    async def _transact(self, work: Work[T], lane: int) -> T:
        # One server's actions queue here, so that a busy one cannot fill the pool with connections that only wait.
        async with self._lanes.setdefault(lane, asyncio.Lock()):
            with _faults_as(Unavailable):
                async with self._engine.connect() as connection:
                    result = await connection.run_sync(work)
                    with _faults_as(Unconfirmed):
                        await connection.commit()
                    return result

    async def read(self, work: Work[T]) -> T:
        with _faults_as(Unavailable):
            async with self._snapshots.connect() as connection:
                return await connection.run_sync(work)

    async def scrub(self) -> None:
        """Left to autovacuum."""

    async def close(self) -> None:
        await asyncio.gather(*self._writes, return_exceptions=True)
        await self._engine.dispose()


def _migrate(connection: sa.Connection) -> None:
    """Of several processes starting together, one migrates; the rest wait, and find nothing to do."""
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if migrate.is_behind(connection):
        migrate.upgrade(connection)
