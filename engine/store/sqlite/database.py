"""SQLite, through aiosqlite: one connection does all the writing, and a few others read."""

import asyncio
import sqlite3
from collections.abc import Callable
from functools import partial
from pathlib import Path
from typing import Self

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from engine.errors import Unavailable
from engine.store import migrate
from engine.store.database import LOCK_WAIT_SECONDS, Database, T, Work, cause_of
from engine.store.sqlite.pipeline import BatchingConnection, Pipeline, is_an_outage, keep_in_order, pipeline_of
from engine.store.sqlite.writer import Writer

OLDEST_SQLITE = (3, 35)  # the first with RETURNING and DROP COLUMN
READERS = 6
SCRUB_AGAIN_SECONDS = 1
# Without the last, the pages that a batch keeps for its savepoints would spill into a temporary file.
_WRITER_SETTINGS = ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON", "temp_store=MEMORY")


class SqliteDatabase(Database):
    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        super().__init__()
        self.path, self._lock_wait = path, lock_wait
        # Transactions are begun by hand, since the driver's own BEGIN takes its write lock too late.
        self._engine = create_async_engine(
            sa.URL.create("sqlite+aiosqlite", database=str(path)),
            pool_size=1 + READERS,
            max_overflow=0,
            pool_timeout=None,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            connect_args={"timeout": lock_wait, "factory": BatchingConnection},
        )
        sa.event.listen(self._engine.sync_engine, "before_cursor_execute", keep_in_order)
        self._writer: Writer
        self._scrubbing: asyncio.Task[None] | None = None

    @classmethod
    async def open(cls, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> Self:
        _require_a_recent_sqlite()
        path.parent.mkdir(parents=True, exist_ok=True)
        database = cls(path, lock_wait)
        connection = await database._engine.connect()
        try:
            await connection.run_sync(_prepare, path)
        except BaseException:
            await connection.close()
            await database._engine.dispose()
            raise
        database._writer = Writer(connection, await connection.run_sync(Pipeline))
        return database

    async def _write(self, work: Work[T], lane: asyncio.Lock) -> T:
        return await self._writer.write(work, lane)

    async def _read(self, work: Work[T]) -> T:
        try:
            async with self._engine.connect() as connection:  # Giving it back to the pool ends the snapshot.
                return await connection.run_sync(_read, work)
        except Exception as error:
            if is_an_outage(error):
                raise Unavailable(cause_of(error)) from error
            raise

    def for_a_child(self) -> Callable[[], Database]:
        return partial(SqliteDatabase, self.path, self._lock_wait)

    async def scrub(self) -> None:
        """Empty the write-ahead log. While a long read holds it, that is tried again, and no write waits for it."""
        if not await self._writer.empty_the_log(self._lock_wait) and not self._scrubbing:
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        is_empty = False
        while not is_empty:
            await asyncio.sleep(SCRUB_AGAIN_SECONDS)
            is_empty = await asyncio.shield(self._writer.empty_the_log(self._lock_wait))
        self._scrubbing = None

    async def _disconnect(self) -> None:
        if self._scrubbing:
            self._scrubbing.cancel()  # Closing the last connection empties the log too.
        await self._writer.close()
        await self._engine.dispose()


def _require_a_recent_sqlite() -> None:
    if sqlite3.sqlite_version_info < OLDEST_SQLITE:
        raise Unavailable(
            f"this Python has SQLite {sqlite3.sqlite_version}, and {'.'.join(map(str, OLDEST_SQLITE))} or later is "
            "needed; use a Python with a newer one, the Docker image, or PostgreSQL"
        )


def _prepare(connection: sa.Connection, path: Path) -> None:
    migrate.upgrade_sqlite(connection, path)
    for setting in _WRITER_SETTINGS:
        connection.exec_driver_sql(f"PRAGMA {setting}").close()


def _read(connection: sa.Connection, work: Work[T]) -> T:
    is_new = pipeline_of(connection) is None
    pipeline = Pipeline(connection)
    if is_new:
        pipeline.fetch("PRAGMA query_only=ON")
    pipeline.begin("BEGIN")
    return work(connection)
