"""SQLite: one thread does all the writing, and actions that queue up share a commit. A few others read."""

import asyncio
import itertools
import sqlite3
import threading
import time
from collections import defaultdict
from collections.abc import Iterator
from concurrent.futures import ThreadPoolExecutor
from contextlib import suppress
from functools import partial
from pathlib import Path
from typing import Any, NamedTuple, Self

import sqlalchemy as sa

from engine.errors import Unavailable, Unconfirmed
from engine.store import migrate
from engine.store.database import LOCK_WAIT_SECONDS, MAX_WAITING, T, Work, cause_of, is_a_bad_statement

OLDEST_SQLITE = (3, 35)  # the first with RETURNING and DROP COLUMN
MAX_BATCH = 64
BATCH_SECONDS = 0.008  # a batch takes no more work after this, so that a newcomer never waits long for it
READERS = 6
SCRUB_AGAIN_SECONDS = 1
_FAULTS = (sa.exc.OperationalError, sqlite3.OperationalError)


class _Job(NamedTuple):
    work: Work[Any]
    done: asyncio.Future[Any]
    lane: int


class _Failed(NamedTuple):
    error: BaseException


class SqliteDatabase:
    def __init__(self, path: Path, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        self.path, self._lock_wait = path, lock_wait
        # Transactions are begun by hand, since the driver's own BEGIN takes its write lock too late.
        self._engine = sa.create_engine(
            sa.URL.create("sqlite", database=str(path)),
            poolclass=sa.NullPool,
            isolation_level="AUTOCOMMIT",
            hide_parameters=True,
            connect_args={"timeout": lock_wait, "check_same_thread": False},
        )
        self._thread = ThreadPoolExecutor(1, thread_name_prefix="sqlite-writer")
        self._connection: sa.Connection
        self._readers = ThreadPoolExecutor(READERS, thread_name_prefix="sqlite-reader")
        self._idle_readers: list[sa.Connection] = []
        self._waiting: list[_Job] = []
        self._idle = asyncio.Event()
        self._idle.set()
        self._scrubbing: asyncio.Task[None] | None = None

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
        if sqlite3.sqlite_version_info < OLDEST_SQLITE:
            raise Unavailable(
                f"this Python has SQLite {sqlite3.sqlite_version}, and {'.'.join(map(str, OLDEST_SQLITE))} or later is "
                "needed; use a Python with a newer one, the Docker image, or PostgreSQL"
            )
        self.path.parent.mkdir(parents=True, exist_ok=True)
        connection = self._engine.connect()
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
        self._waiting.append(_Job(work, done, lane))
        if self._idle.is_set():
            self._idle.clear()
            asyncio.get_running_loop().call_soon(self._start_batch)  # with any others that arrived together
        return await done

    def _start_batch(self) -> None:
        ordered = _in_rotation(self._waiting)
        batch, self._waiting = ordered[:MAX_BATCH], ordered[MAX_BATCH:]
        worked = threading.Event()
        running = asyncio.get_running_loop().run_in_executor(self._thread, self._commit, batch, worked)
        running.add_done_callback(partial(self._finish_batch, batch))
        # Python runs one thread at a time, and two that are both busy trade places at every statement, which costs
        # more than the work. So the event loop stands aside, briefly, until only the wait for the disk is left.
        worked.wait(BATCH_SECONDS)

    def _finish_batch(self, batch: list[_Job], running: asyncio.Future[list[Any]]) -> None:
        error = running.exception()
        results = [_Failed(error)] * len(batch) if error else running.result()
        self._waiting[:0] = batch[len(results) :]
        for job, result in zip(batch, results, strict=False):
            if job.done.cancelled():
                continue
            if isinstance(result, _Failed):
                job.done.set_exception(result.error)
            else:
                job.done.set_result(result)
        if self._waiting:
            asyncio.get_running_loop().call_soon(self._start_batch)
        else:
            self._idle.set()

    def _commit(self, batch: list[_Job], worked: threading.Event) -> list[Any]:
        """The results of as many jobs as there was time for."""
        driver = _driver(self._connection)
        try:
            driver.execute("BEGIN IMMEDIATE")
            results, deadline = [], time.monotonic() + BATCH_SECONDS
            for job in batch:
                results.append(self._attempt(job, driver))
                if time.monotonic() > deadline:
                    break
            worked.set()
            driver.execute("COMMIT")
        except _FAULTS as error:
            # A failed sync can leave a commit on disk. Every other fault has rolled it back.
            unsure = getattr(error, "sqlite_errorname", "") == "SQLITE_IOERR_FSYNC"
            raise (Unconfirmed if unsure else Unavailable)(cause_of(error)) from error
        finally:
            worked.set()
            with suppress(sqlite3.Error):
                driver.rollback()
        return results

    def _attempt(self, job: _Job, driver: sqlite3.Connection) -> Any:
        driver.execute("SAVEPOINT action")
        try:
            result = job.work(self._connection)
        except Exception as error:
            if isinstance(error, _FAULTS) and not is_a_bad_statement(error):
                raise
            driver.execute("ROLLBACK TO action")
            result = _Failed(error)
        driver.execute("RELEASE action")
        return result

    async def read(self, work: Work[T]) -> T:
        return await asyncio.get_running_loop().run_in_executor(self._readers, self._read, work)

    def _read(self, work: Work[T]) -> T:
        try:
            connection = self._reader()
            try:
                _driver(connection).execute("BEGIN")
                return work(connection)
            finally:
                _driver(connection).rollback()
                self._idle_readers.append(connection)
        except _FAULTS as error:
            if is_a_bad_statement(error):
                raise
            raise Unavailable(cause_of(error)) from error

    def _reader(self) -> sa.Connection:
        with suppress(IndexError):
            return self._idle_readers.pop()
        connection = self._engine.connect()
        _driver(connection).execute("PRAGMA query_only=ON")
        return connection

    async def scrub(self) -> None:
        """Empties the write-ahead log. While a long read holds it, that is tried again, and no write waits for it."""
        if not await self._emptied_the_log() and not self._scrubbing:
            self._scrubbing = asyncio.create_task(self._keep_scrubbing())

    async def _keep_scrubbing(self) -> None:
        is_empty = False
        while not is_empty:
            await asyncio.sleep(SCRUB_AGAIN_SECONDS)
            is_empty = await self._emptied_the_log()
        self._scrubbing = None

    async def _emptied_the_log(self) -> bool:
        def checkpoint() -> bool:
            driver = _driver(self._connection)
            driver.execute(f"PRAGMA busy_timeout={int(BATCH_SECONDS * 1000)}")
            try:
                is_blocked, _, _ = driver.execute("PRAGMA wal_checkpoint(TRUNCATE)").fetchone()
            except _FAULTS:
                return False
            finally:
                driver.execute(f"PRAGMA busy_timeout={int(self._lock_wait * 1000)}")
            return not is_blocked

        return await asyncio.get_running_loop().run_in_executor(self._thread, checkpoint)

    async def close(self) -> None:
        await self._idle.wait()
        if self._scrubbing:
            self._scrubbing.cancel()  # closing the last connection empties the log too
        await asyncio.to_thread(self._readers.shutdown)
        while self._idle_readers:
            self._idle_readers.pop().close()
        await asyncio.get_running_loop().run_in_executor(self._thread, self._connection.close)
        self._thread.shutdown()


def _driver(connection: sa.Connection) -> sqlite3.Connection:
    driver = connection.connection.driver_connection
    assert isinstance(driver, sqlite3.Connection)
    return driver


def _in_rotation(jobs: list[_Job]) -> list[_Job]:
    """Each lane's first job, then each one's second, and so on."""
    places: defaultdict[int, Iterator[int]] = defaultdict(itertools.count)
    return sorted(jobs, key=lambda job: next(places[job.lane]))
