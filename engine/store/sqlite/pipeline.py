"""Send SQLite's statements several at a time, since a trip to aiosqlite's thread costs more than a statement."""

import asyncio
import sqlite3
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

import aiosqlite
import sqlalchemy as sa

from engine.store.database import is_a_bad_statement
from engine.store.pacing import wait_for
from engine.store.sqlite.read_ahead import ReadAhead

_KEY = "pipeline"
_SEVERAL = "-- several statements"
SAVEPOINT, ROLL_BACK = "SAVEPOINT action", "ROLLBACK TO action"

Statement = tuple[str, Sequence[Any]]
Job = Callable[[], object]


@dataclass
class LastWrites:
    """An action's last statements, left to travel with a later trip. If one fails, that action alone is rolled back."""

    statements: list[Statement]
    error: Exception | None = None


@dataclass
class _Query:
    """One of several queries in a trip. Its rows are filled in when it runs."""

    statement: Statement
    rows: Sequence[Any] = ()


class BatchingConnection(sqlite3.Connection):
    """The connection behind aiosqlite's. Given a list of statements, it runs them until one fails, in one trip."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        return self._run(parameters) if sql == _SEVERAL else super().execute(sql, parameters)

    def _run(self, statements: Sequence[Statement | LastWrites | _Query | Job]) -> sqlite3.Cursor:
        cursor = self.cursor()
        for each in statements:
            if isinstance(each, LastWrites):
                self._finish_action(each)
            elif isinstance(each, _Query):
                each.rows = cursor.execute(*each.statement).fetchall()
            elif callable(each):
                each()
            else:
                cursor.execute(*each)
        return cursor

    def _finish_action(self, last: LastWrites) -> None:
        try:
            self._run(last.statements)
        except Exception as error:
            if is_an_outage(error):
                raise
            last.error = error
            self.execute(ROLL_BACK)


class Pipeline:
    """Holds back the statements that return nothing, until one comes whose answer is needed."""

    def __init__(self, connection: sa.Connection) -> None:
        driver = connection.connection.driver_connection
        assert isinstance(driver, aiosqlite.Connection)
        self._connection, self._driver = connection, driver
        self._earlier: list[Statement | LastWrites] = []  # held for the transaction, or for actions that have ended
        self._held: list[Statement] = []  # held for the action that is running
        self.has_written = False
        self.meanwhile: list[Job] = []  # for the event loop, while the next commit waits for the disk
        self.read_ahead = ReadAhead()
        connection.info[_KEY] = self

    def hold(self, sql: str, parameters: Sequence[Any] = (), *, writes: bool = False) -> None:
        self._held.append((sql, parameters))
        self.has_written |= writes

    def begin(self, sql: str) -> None:
        self._earlier.append((sql, ()))
        self.meanwhile = []
        self.read_ahead.clear()  # Another process may have written since the last transaction.

    def start_action(self) -> None:
        self.hold(SAVEPOINT)
        self.has_written = False

    def end_action(self) -> LastWrites:
        last, self._held = LastWrites(self._held), []
        self._earlier.append(last)
        return last

    def cancel_action(self) -> None:
        """Drop what the running action has held, and roll back what it has sent."""
        has_sent = (SAVEPOINT, ()) not in self._held[:1]
        self._held = []
        self.read_ahead.clear()
        if has_sent:
            self._earlier.append((ROLL_BACK, ()))

    def discard(self) -> None:
        self._earlier, self._held = [], []

    async def send(self, sql: str | None = None, parameters: Sequence[Any] = ()) -> list[Any]:
        """Run what is held, and then this statement, whose rows it returns."""
        return await self._send([(sql, parameters)] if sql else [])

    async def commit(self) -> None:
        """Run what is held, and commit. Only that last step leaves the interpreter free, so it sets off `meanwhile`."""
        jobs, self.meanwhile = self.meanwhile, []
        set_off = partial(asyncio.get_running_loop().call_soon_threadsafe, _run_all, jobs)
        await self._send([*([set_off] if jobs else ()), ("COMMIT", ())])

    async def _send(self, last: Sequence[Statement | _Query | Job]) -> list[Any]:
        statements = [*self._earlier, *self._held, *last]
        self.discard()
        return list(await self._driver.execute_fetchall(_SEVERAL, statements)) if statements else []

    def fetch(self, sql: str | None = None, parameters: Sequence[Any] = ()) -> list[Any]:
        """`send`, for the plain function that `run_sync` is running."""
        has_work = sql or self._held or self._earlier
        return wait_for(self._connection, lambda: self.send(sql, parameters)) if has_work else []

    def fetch_each(self, statements: Sequence[Statement]) -> list[Sequence[Any]]:
        """`fetch`, for several queries in one trip."""
        queries = [_Query(each) for each in statements]
        wait_for(self._connection, lambda: self._send(queries))
        return [each.rows for each in queries]


def _run_all(jobs: list[Job]) -> None:
    for job in jobs:
        job()


def pipeline_of(connection: sa.Connection) -> Pipeline | None:
    """None on PostgreSQL."""
    return connection.info.get(_KEY)


def keep_in_order(connection: sa.Connection, _: object, statement: str, *__: object) -> None:
    """SQLAlchemy calls this before each statement of its own, which must not overtake those that are held."""
    if pipeline := pipeline_of(connection):
        pipeline.fetch()
        if not statement.startswith("SELECT"):
            pipeline.has_written = True
            pipeline.read_ahead.clear()


def allow_an_early_commit(connection: sa.Connection) -> None:
    """Say that what this write has done so far may be committed without the rest, so that it can still step aside."""
    if pipeline := pipeline_of(connection):
        pipeline.has_written = False


def while_it_commits(connection: sa.Connection, job: Job) -> None:
    """Offer work for the event loop to do while this write waits for the disk. It may never run."""
    if pipeline := pipeline_of(connection):
        pipeline.meanwhile.append(job)


def is_an_outage(error: Exception) -> bool:
    return isinstance(error, sa.exc.OperationalError | sqlite3.OperationalError) and not is_a_bad_statement(error)
