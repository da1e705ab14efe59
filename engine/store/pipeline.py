"""Send SQLite's statements several at a time, since a trip to aiosqlite's thread costs more than a statement."""

import asyncio
from collections.abc import Sequence
from itertools import groupby
from typing import Any, NamedTuple

import aiosqlite
import sqlalchemy as sa

from engine.store.pacing import wait_for

_KEY = "pipeline"


class _Statement(NamedTuple):
    sql: str
    parameters: Sequence[Any]
    writes: bool


class Pipeline:
    """Holds back the statements that return nothing, until one comes whose answer is needed."""

    def __init__(self, connection: sa.Connection) -> None:
        driver = connection.connection.driver_connection
        assert isinstance(driver, aiosqlite.Connection)
        self._connection, self._driver = connection, driver
        self._held: list[_Statement] = []
        self.has_written = False
        connection.info[_KEY] = self

    def hold(self, sql: str, parameters: Sequence[Any] = (), *, writes: bool = False) -> None:
        self._held.append(_Statement(sql, parameters, writes))
        self.has_written |= writes

    def discard(self) -> None:
        self._held.clear()

    def discard_writes(self) -> None:
        self._held = [each for each in self._held if not each.writes]

    async def send(self, sql: str | None = None, parameters: Sequence[Any] = ()) -> list[Any]:
        """Run what is held, and then this statement, whose rows it returns.

        All are queued at once, so one still runs after an earlier one has failed. That is why a COMMIT goes alone, and
        why no write travels with a BEGIN.
        """
        if self._held and not self._held[0].writes and self._held[-1].writes:
            writes = [each for each in self._held if each.writes]
            self.discard_writes()
            await self.send()
            self._held = writes
        held, self._held = self._held, []
        trips = [
            self._trip(sql, [each.parameters for each in run]) for sql, run in groupby(held, lambda each: each.sql)
        ]
        if sql:
            trips.append(self._driver.execute_fetchall(sql, parameters))
        answers: list[Any] = (
            [await trips[0]] if len(trips) == 1 else await asyncio.gather(*trips, return_exceptions=True)
        )
        if error := next((each for each in answers if isinstance(each, BaseException)), None):
            raise error
        return list(answers[-1]) if sql else []

    def _trip(self, sql: str, parameters: list[Sequence[Any]]) -> Any:
        if len(parameters) == 1:
            return self._driver.execute_fetchall(sql, parameters[0])
        return self._driver.executemany(sql, parameters)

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
