"""What the game needs from a database, whichever it is."""

import asyncio
import sqlite3
from abc import ABC, abstractmethod
from collections.abc import Callable
from typing import Any, TypeVar
from weakref import WeakValueDictionary

import sqlalchemy as sa

from engine.errors import Unavailable

T = TypeVar("T")
Work = Callable[[sa.Connection], T]

LOCK_WAIT_SECONDS = 15
MAX_WAITING = 2000
# The SQLSTATE classes of a statement that can never work: unsupported, several rows where one is wanted, bad data,
# a broken constraint, bad syntax or an unknown name, and too large.
_BAD_STATEMENTS = ("0A", "21", "22", "23", "42", "54")


class Database(ABC):
    """Runs functions of a connection, each as one transaction."""

    def __init__(self) -> None:
        self._writes: set[asyncio.Task[Any]] = set()
        self._reads: set[asyncio.Task[Any]] = set()
        self._lanes: WeakValueDictionary[int, asyncio.Lock] = WeakValueDictionary()

    async def write(self, work: Work[T], lane: int = 0) -> T:
        """Run `work` all or nothing. Returns once the commit is on disk; cancelling the caller does not stop it.

        Writes in one `lane` run one at a time, in the order they were asked for.
        """
        if len(self._writes) >= MAX_WAITING:
            raise Unavailable("too many actions are waiting")
        task = asyncio.create_task(self._write(work, self._lanes.setdefault(lane, asyncio.Lock())))
        self._writes.add(task)
        task.add_done_callback(self._writes.discard)
        return await asyncio.shield(task)

    @abstractmethod
    async def _write(self, work: Work[T], lane: asyncio.Lock) -> T:
        """Run `work` while holding its lane, and commit it."""

    async def read(self, work: Work[T]) -> T:
        """Run `work` against one consistent snapshot. Cancelling the caller does not stop it.

        A driver that is interrupted cleans up in tasks of its own, which can wait for ever on a closed connection.
        """
        task = asyncio.create_task(self._read(work))
        self._reads.add(task)
        task.add_done_callback(self._reads.discard)
        return await asyncio.shield(task)

    @abstractmethod
    async def _read(self, work: Work[T]) -> T:
        """Run `work` in a read-only transaction."""

    @abstractmethod
    def for_a_child(self) -> Callable[[], "Database"]:
        """A picklable way for a child process to reach the same database. What it returns can only `read`."""

    @abstractmethod
    async def scrub(self) -> None:
        """Drop the copies of deleted rows that the database keeps for itself, where it can."""

    async def close(self) -> None:
        """Finish the reads and writes in flight, then disconnect."""
        await asyncio.gather(*self._writes, *self._reads, return_exceptions=True)
        await self._disconnect()

    @abstractmethod
    async def _disconnect(self) -> None: ...


def cause_of(error: BaseException) -> str:
    """The first line of the driver's own message, without the statement and its parameters."""
    original = getattr(error, "orig", None) or error
    return str(original).partition("\n")[0] or type(original).__name__


def is_a_bad_statement(error: BaseException) -> bool:
    """Whether the database rejected our SQL. That is a bug and not an outage, so trying again will not help."""
    original = getattr(error, "orig", None) or error
    if isinstance(original, sqlite3.Error):
        return getattr(original, "sqlite_errorcode", sqlite3.SQLITE_ERROR) == sqlite3.SQLITE_ERROR
    return str(getattr(original, "sqlstate", "")).startswith(_BAD_STATEMENTS)
