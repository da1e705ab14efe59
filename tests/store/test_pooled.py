"""PostgreSQL behind PgBouncer in transaction mode. The race between processes is in tests/wire/test_faults.py."""

import asyncio
import random

import psycopg
import pytest

from engine.errors import Unavailable
from engine.store import migrate
from engine.store.connect import connect
from tests.store import test_faults
from tests.support.random_play import play

pooled = pytest.mark.parametrize("database_url", ["pgbouncer"], indirect=True)
either_way = pytest.mark.parametrize("database_url", ["postgres", "pgbouncer"], indirect=True)
SETTINGS = "SELECT current_setting('lock_timeout'), current_setting('synchronous_commit')"
NAMED_STATEMENTS = "SELECT count(*) FROM pg_prepared_statements"


def row_of(sql):
    return lambda connection: tuple(connection.exec_driver_sql(sql).one())


@pooled
async def test_a_database_locked_too_long_changes_nothing_and_recovers(world, database_url):
    async with asyncio.timeout(30):
        await test_faults.test_a_database_locked_too_long_changes_nothing_and_recovers(world, database_url)


@either_way
async def test_every_transaction_has_the_bots_settings_whatever_the_servers_are(database_url, cluster):
    name = database_url.rpartition("/")[2].partition("?")[0]
    change = f"ALTER DATABASE {name} SET synchronous_commit = off"
    cluster.run("psql", "-h", "127.0.0.1", "-p", cluster.port, "-U", "veil", "-c", change, name)
    database = await connect(database_url)
    writes = [database.write(row_of(SETTINGS), lane) for lane in range(12)]
    seen = await asyncio.gather(*writes, *(database.read(row_of(SETTINGS)) for _ in range(12)))
    await database.close()
    assert set(seen) == {("15s", "on")}


@pooled
async def test_play_leaves_nothing_in_the_sessions_that_other_clients_get(world, database_url):
    await play(world, random.Random(5), 60, fights=True)
    others = [psycopg.connect(database_url, prepare_threshold=None) for _ in range(3)]
    for other in others:
        assert other.execute("SHOW lock_timeout").fetchone() == ("0",)  # Between them, they now hold every session.
    for other in others:
        assert other.execute(NAMED_STATEMENTS).fetchone() == (0,)
        assert other.execute("SELECT count(*) FROM pg_locks WHERE locktype = 'advisory'").fetchone() == (0,)
        other.close()


@either_way
async def test_a_read_is_one_snapshot_and_cannot_write(database):
    isolation = row_of("SHOW transaction_isolation")
    assert await database.read(isolation) == ("repeatable read",)
    with pytest.raises(Unavailable, match="read-only"):
        await database.read(row_of("DELETE FROM campaigns"))
    assert await database.write(isolation) == ("read committed",)


@pooled
async def test_more_starts_at_once_than_there_are_sessions(database_url):
    for database in await asyncio.gather(*(connect(database_url) for _ in range(5))):
        assert not await database.read(migrate.is_behind)
        await database.close()
