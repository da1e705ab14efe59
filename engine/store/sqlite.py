"""SQLite: one thread does all the writing, and actions that queue up share a commit."""

import asyncio
import sqlite3
from collections import deque
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from engine.errors import Unavailable, Unconfirmed
from engine.store import migrate
from engine.store.database import LOCK_WAIT_SECONDS, MAX_WAITING, T, Work, cause_of

MAX_BATCH = 64
READERS = 4
_FAULTS = (sa.exc.OperationalError, sqlite3.OperationalError)


class _Job(NamedTuple):
    work: Work[Any]
    done: asyncio.Future[Any]


class _Failed(NamedTuple):
    error: BaseException


def _forbid_writes(connection: Any, _: object) -> None:
    connection.cursor().execute("PRAGMA query_only=ON")


class SqliteDatabase:
    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        self.path = path
        # Transactions are begun by hand, since the driver's own BEGIN takes its write lock too late.
        options: dict[str, Any] = {
            "isolation_level": "AUTOCOMMIT",
            "hide_parameters": True,
            "connect_args": {"timeout": lock_wait},
        }
        self._writer = sa.create_engine(sa.URL.create("sqlite", database=str(path)), poolclass=sa.NullPool, **options)
        self._readers = create_async_engine(
            sa.URL.create("sqlite+aiosqlite", database=str(path)), pool_size=READERS, max_overflow=0, **options
        )
        sa.event.listen(self._readers.sync_engine, "connect", _forbid_writes)
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-writer")
        self._connection: sa.Connection
        self._waiting: deque[_Job] = deque()
        self._idle = asyncio.Event()
        self._idle.set()

    @classmethod
    async def open(cls, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> Self:
        database = cls(path, lock_wait)
        try:
            await asyncio.get_running_loop().run_in_executor(database._thread, database._prepare)
        except BaseException:
            database._thread.shutdown()
            raise
        return database

    def _prepare(self) -> None:
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = self._writer.connect()
        try:
            migrate.upgrade_sqlite(connection, self.path)
            for pragma in ("journal_mode=WAL", "synchronous=FULL", "foreign_keys=ON", "secure_delete=ON"):
                connection.exec_driver_sql(f"PRAGMA {pragma}").close()
        except BaseException:
            connection.close()
            raise
        self._connection = connection

    async def write(self, work: Work[T], lane: int = 0) -> T:
        if len(self._waiting) >= MAX_WAITING:
            raise Unavailable("too many actions are waiting")
        done: asyncio.Future[T] = asyncio.get_running_loop().create_future()
        self._waiting.append(_Job(work, done))
        if self._idle.is_set():
            self._start_batch()
        return await done

    def _start_batch(self) -> None:
        self._idle.clear()
        batch = [self._waiting.popleft() for _ in range(min(len(self._waiting), MAX_BATCH))]
        running = asyncio.get_running_loop().run_in_executor(self._thread, self._commit, batch)
        running.add_done_callback(partial(self._finish_batch, batch))

    def _finish_batch(self, batch: list[_Job], running: asyncio.Future[list[Any]]) -> None:
        error = running.exception()
        for job, result in zip(batch, [_Failed(error)] * len(batch) if error else running.result(), strict=True):
            if job.done.cancelled():
                continue
            if isinstance(result, _Failed):
                job.done.set_exception(result.error)
            else:
                job.done.set_result(result)
        if self._waiting:
            self._start_batch()
        else:
            self._idle.set()

    def _commit(self, batch: list[_Job]) -> list[Any]:
        driver = self._connection.connection.driver_connection
        assert isinstance(driver, sqlite3.Connection)
        try:
            driver.execute("BEGIN IMMEDIATE")
            results = [self._attempt(job, driver) for job in batch]
            driver.execute("COMMIT")
        except _FAULTS as error:
            # A failed sync can leave a commit on disk. Every other fault has rolled it back.
            unsure = getattr(error, "sqlite_errorname", "") == "SQLITE_IOERR_FSYNC"
            raise (Unconfirmed if unsure else Unavailable)(cause_of(error)) from error
        finally:
            with suppress(sqlite3.Error):
                driver.rollback()
        return results

    def _attempt(self, job: _Job, driver: sqlite3.Connection) -> Any:
        driver.execute("SAVEPOINT action")
        try:
            result = job.work(self._connection)
        except _FAULTS:
            raise
        except Exception as error:
            driver.execute("ROLLBACK TO action")
            result = _Failed(error)
        driver.execute("RELEASE action")
        return result

    async def read(self, work: Work[T]) -> T:
        try:
            async with self._readers.connect() as connection:
                # The pool ends the transaction when it takes the connection back.
                await connection.exec_driver_sql("BEGIN")
                return await connection.run_sync(work)
        except (*_FAULTS, sa.exc.TimeoutError) as error:
            raise Unavailable(cause_of(error)) from error

    async def scrub(self) -> None:
        def empty_the_write_ahead_log() -> None:
            with suppress(*_FAULTS):  # a later checkpoint overwrites it anyway
                self._connection.exec_driver_sql("PRAGMA wal_checkpoint(TRUNCATE)").close()

        await asyncio.get_running_loop().run_in_executor(self._thread, empty_the_write_ahead_log)

    async def close(self) -> None:
        await self._idle.wait()
        await self._readers.dispose()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._connection.close)
        self._thread.shutdown()
