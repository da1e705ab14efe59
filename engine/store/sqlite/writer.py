"""SQLite's one writing connection. Writes take turns on it, and those that queue up share a commit."""

import asyncio
import sqlite3
import time
from contextlib import suppress

from sqlalchemy.ext.asyncio import AsyncConnection

from engine.errors import Unavailable, Unconfirmed
from engine.store import pacing
from engine.store.database import T, Work, cause_of
from engine.store.sqlite.pipeline import LastWrites, Pipeline, is_an_outage

BATCH_SECONDS = 0.05  # A batch takes no more work after this, so that no write waits long for its commit.
CHECKPOINT_WAIT_MS = 8


class _Overtaken(Exception):
    """Another process wrote while this write had stepped aside, so what it had read may be out of date."""


class _Batch:
    """The writes in one transaction. Its outcome is the fault that lost them, or None once they are on disk."""

    def __init__(self) -> None:
        self.outcome: asyncio.Future[Unavailable | None] = asyncio.get_running_loop().create_future()
        self.lanes: list[asyncio.Lock] = []  # that of each write
        self._closes_at = time.monotonic() + BATCH_SECONDS

    @property
    def is_full(self) -> bool:
        """Whether its time is up, or one lane's backlog would keep another lane's write waiting for the commit."""
        return time.monotonic() > self._closes_at or 1 < len(set(self.lanes)) < len(self.lanes)


class Writer:
    def __init__(self, connection: AsyncConnection, pipeline: Pipeline) -> None:
        self._connection, self._pipeline = connection, pipeline
        self._turn = asyncio.Lock()  # It is fair, and each lane has one write in its queue, so lanes take turns.
        self._batch: _Batch | None = None
        self._unfinished = 0  # writes that have yet to run to their end

    async def write(self, work: Work[T], lane: asyncio.Lock) -> T:
        self._unfinished += 1
        async with lane, self._turn:
            try:
                result, last_writes = await self._attempt(work)
            except Exception as error:
                last_writes = LastWrites([], error)
            batch = self._batch
            self._unfinished -= 1
            if batch:
                batch.lanes.append(lane)
                if not self._unfinished or batch.is_full:
                    await self._commit()
        # Even a refusal waits, since it may rest on an earlier write of the batch.
        if fault := (await batch.outcome if batch else None) or last_writes.error:
            raise fault
        return result

    async def _attempt(self, work: Work[T], *, may_step_aside: bool = True) -> tuple[T, LastWrites]:
        """Run `work` in a savepoint of the open batch. An outage loses the batch, and any other error only this."""
        self._connection.info[pacing.STEP_ASIDE] = self._step_aside if may_step_aside else pacing.pause
        self._start_action()
        try:
            return await self._connection.run_sync(work), self._pipeline.end_action()
        except Exception as error:
            if is_an_outage(error):
                raise await self._abandon(error) from error
            self._pipeline.cancel_action()
            if isinstance(error, _Overtaken):
                return await self._attempt(work, may_step_aside=False)
            raise

    def _start_action(self) -> None:
        if self._batch is None:
            self._batch = _Batch()
            self._pipeline.begin("BEGIN IMMEDIATE")
        self._pipeline.start_action()

    async def _step_aside(self) -> None:
        """Pause a long write. Until it has written anything, other lanes can write and commit meanwhile."""
        if self._pipeline.has_written:
            await pacing.pause()
            return
        step_aside, version = self._connection.info[pacing.STEP_ASIDE], await self._data_version()
        await self._commit()
        self._turn.release()
        try:
            await pacing.pause()
        finally:
            await self._turn.acquire()
        self._connection.info[pacing.STEP_ASIDE] = step_aside
        self._start_action()
        if await self._data_version() != version:
            raise _Overtaken

    async def _data_version(self) -> object:
        """It changes whenever another connection commits."""
        return await self._pipeline.send("PRAGMA data_version")

    async def _commit(self) -> None:
        if self._batch is None:
            return
        try:
            await self._pipeline.commit()
        except Exception as error:
            await self._abandon(error)
        else:
            self._batch.outcome.set_result(None)
            self._batch = None

    async def _abandon(self, error: Exception) -> Unavailable:
        """Roll the batch back, and fail every write in it."""
        # A failed sync can leave a commit on disk. Every other fault has rolled it back.
        unsure = getattr(error, "sqlite_errorname", "") == "SQLITE_IOERR_FSYNC"
        fault = (Unconfirmed if unsure else Unavailable)(cause_of(error))
        self._pipeline.discard()
        with suppress(sqlite3.Error):
            await self._pipeline.send("ROLLBACK")
        if self._batch:
            self._batch.outcome.set_result(fault)
            self._batch = None
        return fault

    async def empty_the_log(self, lock_wait: float) -> bool:
        """Move the write-ahead log into the database, and say whether no reader was in the way."""
        async with self._turn:
            await self._commit()
            await self._pipeline.send(f"PRAGMA busy_timeout={CHECKPOINT_WAIT_MS}")
            try:
                ((is_blocked, _, _),) = await self._pipeline.send("PRAGMA wal_checkpoint(TRUNCATE)")
            except sqlite3.OperationalError:
                is_blocked = True
            await self._pipeline.send(f"PRAGMA busy_timeout={int(lock_wait * 1000)}")
        return not is_blocked

    async def close(self) -> None:
        async with self._turn:
            await self._connection.close()
