"""Let a long action or look-up pause now and then. It runs on the event loop, which every other server shares."""

import asyncio
import time
from collections.abc import Awaitable, Callable
from typing import TypeVar

import sqlalchemy as sa

T = TypeVar("T")
SLICE_SECONDS = 0.004  # of work between pauses
PAUSE_SECONDS = 0.001
STEP_ASIDE = "step aside"
"""The key in `Connection.info` under which a database may offer to run other servers' writes during a pause."""


def wait_for(connection: sa.Connection, work: Callable[[], Awaitable[T]]) -> T:
    """Await something from the plain function that `run_sync` is running on this connection."""
    adapter = connection.connection.dbapi_connection
    assert isinstance(adapter, sa.AdaptedConnection)
    return adapter.run_async(lambda _: work())


class Pacer:
    def __init__(self, connection: sa.Connection) -> None:
        self._connection = connection
        self._due = time.monotonic() + SLICE_SECONDS

    def __call__(self) -> None:
        """Pause if this transaction has had its slice. It is cheap enough to call for every record."""
        if time.monotonic() > self._due:
            wait_for(self._connection, self._connection.info.get(STEP_ASIDE, pause))
            self._due = time.monotonic() + SLICE_SECONDS


async def pause() -> None:
    await asyncio.sleep(PAUSE_SECONDS)
