"""Send SQLite's statements several at a time, since a trip to aiosqlite's thread costs more than a statement."""

import sqlite3
from collections.abc import Sequence
from typing import Any

import aiosqlite
import sqlalchemy as sa

from engine.store.pacing import wait_for

_KEY = "pipeline"
_SEVERAL = "-- several statements"

Statement = tuple[str, Sequence[Any]]


class BatchingConnection(sqlite3.Connection):
    """The connection behind aiosqlite's. Given a list of statements, it runs them until one fails, in one trip."""

    def execute(self, sql: str, parameters: Any = (), /) -> sqlite3.Cursor:
        if sql != _SEVERAL:
            return super().execute(sql, parameters)
        cursor = self.cursor()
        for statement in parameters:
            cursor.execute(*statement)
        return cursor


class Pipeline:
    """Holds back the statements that return nothing, until one comes whose answer is needed."""

    def __init__(self, connection: sa.Connection) -> None:
        driver = connection.connection.driver_connection
        assert isinstance(driver, aiosqlite.Connection)
        self._connection, self._driver = connection, driver
        self._held: list[Statement] = []
        self.has_written = False
        connection.info[_KEY] = self

    def hold(self, sql: str, parameters: Sequence[Any] = (), *, writes: bool = False) -> None:
        self._held.append((sql, parameters))
        self.has_written |= writes

    def discard(self) -> list[str]:
        """Drop what is held, and say what that was."""
        held, self._held = self._held, []
        return [sql for sql, _ in held]

    async def send(self, sql: str | None = None, parameters: Sequence[Any] = ()) -> list[Any]:
        """Run what is held, and then this statement, whose rows it returns."""
        statements, self._held = [*self._held, (sql, parameters)] if sql else self._held, []
        return list(await self._driver.execute_fetchall(_SEVERAL, statements)) if statements else []

    def fetch(self, sql: str | None = None, parameters: Sequence[Any] = ()) -> list[Any]:
        """`send`, for the plain function that `run_sync` is running."""
        return wait_for(self._connection, lambda: self.send(sql, parameters)) if sql or self._held else []


def pipeline_of(connection: sa.Connection) -> Pipeline | None:
    """None on PostgreSQL."""
    return connection.info.get(_KEY)


def keep_in_order(connection: sa.Connection, _: object, statement: str, *__: object) -> None:
    """SQLAlchemy calls this before each statement of its own, which must not overtake those that are held."""
    if pipeline := pipeline_of(connection):
        pipeline.fetch()
        pipeline.has_written |= not statement.startswith("SELECT")


def allow_an_early_commit(connection: sa.Connection) -> None:
    """Say that what this write has done so far may be committed without the rest, so that it can still step aside."""
    if pipeline := pipeline_of(connection):
        pipeline.has_written = False
