"""PostgreSQL: any number of processes, kept apart by a lock on each campaign's row.

Behind a pooler such as PgBouncer, each transaction may run in a different session, which other clients use too. So
there, nothing outlives a transaction: settings are local to it, and statements have no names. A direct connection keeps
both for its session, which is faster.
"""

import asyncio
import ssl
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any, Self
from weakref import WeakValueDictionary

import asyncpg
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from engine.errors import Unavailable, Unconfirmed
from engine.store import migrate
from engine.store.database import LOCK_WAIT_SECONDS, MAX_WAITING, T, Work, cause_of, is_a_bad_statement
from engine.store.postgres_url import Address, read_address

CONNECTIONS = 10
CONNECT_SECONDS = 10
STATEMENT_SECONDS = 120
_MIGRATION_LOCK = 0x7665696C  # "veil"
_FAULTS = (sa.exc.DBAPIError, sa.exc.TimeoutError, asyncpg.PostgresError, asyncpg.InterfaceError, OSError)


@contextmanager
def _faults_as(kind: type[Unavailable]) -> Iterator[None]:
    try:
        yield
    except _FAULTS as error:
        if isinstance(error, sa.exc.DBAPIError) and is_a_bad_statement(error):
            raise
        raise kind(cause_of(error)) from error


class _PooledConnection(asyncpg.Connection):
    async def prepare(self, query: str, **options: Any) -> Any:
        """With its statement cache off, asyncpg sends an unnamed statement's text again with each use."""
        options["name"] = ""
        return await super().prepare(query, **options)


async def _dial(address: Address, **options: Any) -> asyncpg.Connection:
    try:
        connection: asyncpg.Connection = await asyncpg.connect(
            address.url.render_as_string(hide_password=False),
            ssl=True if address.system_roots else None,
            timeout=address.connect_seconds,  # type: ignore[arg-type]  # None waits for ever
            command_timeout=STATEMENT_SECONDS,
            **options,
        )
    except ssl.SSLCertVerificationError as error:
        raise Unavailable(
            f"its certificate is not trusted ({error.verify_message}); "
            "set sslrootcert to your host's CA file, with sslmode=verify-full"
        ) from error
    except TimeoutError as error:
        raise Unavailable("it did not answer within connect_timeout") from error
    except (ValueError, asyncpg.InternalClientError) as error:
        hint = "; set sslrootcert to system, or to your host's CA file" if "root certificate" in str(error) else ""
        raise Unavailable(cause_of(error) + hint) from error
    return connection


async def _has_its_own_session(connection: asyncpg.Connection) -> bool:
    """A pooler greets its clients with a made-up process id."""
    return await connection.execute(f"SELECT WHERE pg_backend_pid() = {connection.get_server_pid()}") == "SELECT 1"


class PostgresDatabase:
    def __init__(self, url: sa.URL, lock_wait: float = LOCK_WAIT_SECONDS) -> None:
        self._address = read_address(url, CONNECT_SECONDS)
        self._pooled = self._address.pooled
        self._settings = {"lock_timeout": f"{int(lock_wait * 1000)}", "synchronous_commit": "on"}
        self._engine = create_async_engine(
            "postgresql+asyncpg://",
            async_creator=self._connect,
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

    async def _connect(self) -> asyncpg.Connection:
        if not self._pooled:
            connection = await _dial(self._address)
            try:
                if await _has_its_own_session(connection):
                    await connection.execute(self._apply_settings(local=False))
                    return connection
            except BaseException:
                connection.terminate()
                raise
            self._pooled = True
            await connection.close()
        return await _dial(self._address, connection_class=_PooledConnection, statement_cache_size=0)

    def _apply_settings(self, *, local: bool) -> str:
        calls = (f"set_config('{name}', '{value}', {local})" for name, value in self._settings.items())
        return f"SELECT {', '.join(calls)}"

    def _run(self, connection: sa.Connection, work: Work[T]) -> T:
        if self._pooled:
            connection.exec_driver_sql(self._apply_settings(local=True))
        return work(connection)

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
                    result = await connection.run_sync(self._run, work)
                    with _faults_as(Unconfirmed):
                        await connection.commit()
                    return result

    async def read(self, work: Work[T]) -> T:
        with _faults_as(Unavailable):
            async with self._snapshots.connect() as connection:
                return await connection.run_sync(self._run, work)

    async def scrub(self) -> None:
        """Left to autovacuum."""

    async def close(self) -> None:
        await asyncio.gather(*self._writes, return_exceptions=True)
        await self._engine.dispose()


def _migrate(connection: sa.Connection) -> None:
    """Of several processes starting together, one migrates; the rest wait, and find nothing to do."""
    if connection.exec_driver_sql("SHOW transaction_read_only").scalar() == "on":
        raise Unavailable("the database is read-only, as a replica is; give the primary's URL")
    connection.exec_driver_sql("SET LOCAL lock_timeout = 0")
    connection.execute(sa.select(sa.func.pg_advisory_xact_lock(_MIGRATION_LOCK)))
    if migrate.is_behind(connection):
        migrate.upgrade(connection)
