import asyncio
import sqlite3
from contextlib import closing, suppress
from dataclasses import replace

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from engine.actions.campaign import campaign_data, tension
from engine.errors import AlreadyHandled, Refusal, Unavailable
from engine.store import pacing
from engine.store.connect import connect
from engine.store.schema import metadata
from engine.store.sqlite.database import SqliteDatabase
from tests.support.world import ANN, GM, World


async def test_the_models_and_the_migrations_agree(database):
    assert (
        await database.read(lambda connection: compare_metadata(MigrationContext.configure(connection), metadata)) == []
    )


async def test_racing_first_commands_share_one_campaign(database):
    world = World(database)
    await asyncio.gather(*(world.act(GM, tension.add, 1) for _ in range(40)))
    assert await world.tension() == 40


async def test_two_flickers_at_once(world):
    world.dice.load("551 551")
    await asyncio.gather(world.roll(ANN, "2", bleed=1), world.roll(ANN, "2", bleed=1))
    assert (await world.tension(), (await world.sheet()).strain) == (2, 2)


async def test_a_failing_action_keeps_nothing_and_spoils_no_other(world):
    def fails_late(table):
        tension.add(table, 10)
        table.rows.flush()
        raise Refusal("late")

    actions = [world.act(GM, tension.add, 1), world.act(GM, fails_late), world.act(GM, tension.add, 2)]
    results = await asyncio.gather(*actions, return_exceptions=True)
    assert isinstance(results[1], Refusal) and await world.tension() == 3


async def test_an_interaction_counts_once(world):
    actor = world.actor(GM)
    await world.game.act(actor, lambda table: tension.add(table, 1))
    with pytest.raises(AlreadyHandled):
        await world.game.act(replace(actor), lambda table: tension.add(table, 1))
    assert await world.tension() == 1


async def test_a_cancelled_caller_does_not_tear_its_action(world):
    task = asyncio.create_task(world.act(GM, tension.add, 1))
    await asyncio.sleep(0)
    task.cancel()
    async with asyncio.timeout(10):
        while not await world.tension():
            await asyncio.sleep(0.01)
    assert await world.tension() == 1


async def test_a_busy_servers_writes_take_turns_with_anothers(tmp_path):
    database, order = await SqliteDatabase.open(tmp_path / "game.db"), []
    lanes = [1] * 20 + [2, 3]
    await asyncio.gather(*(database.write(lambda _, n=n: order.append(n), lane) for n, lane in enumerate(lanes)))
    await database.close()
    assert order.index(21) < 5 and [n for n in order if n < 20] == list(range(20))


async def test_erased_bytes_leave_the_disk_once_a_long_read_ends_and_writes_never_wait(tmp_path, monkeypatch):
    monkeypatch.setattr("engine.store.sqlite.database.SCRUB_AGAIN_SECONDS", 0.01)
    world = await World(await SqliteDatabase.open(tmp_path / "game.db")).seated()
    started, release = asyncio.Event(), asyncio.Event()

    def long_read(table):
        started.set()
        pacing.wait_for(table.rows.connection, release.wait)

    reading = asyncio.create_task(world.look(GM, long_read))
    await started.wait()
    await world.act(ANN, campaign_data.forget)
    await world.act(GM, tension.add, 1)
    assert not reading.done()
    release.set()
    async with asyncio.timeout(10):
        while b"Caleb" in b"".join(each.read_bytes() for each in tmp_path.iterdir()):
            await asyncio.sleep(0.01)
    await world.game.close()


@pytest.fixture
async def on_sqlite(tmp_path):
    world = World(await SqliteDatabase.open(tmp_path / "game.db"))
    yield await world.seated()
    await world.game.close()


async def test_every_commit_is_synced_to_disk(on_sqlite):
    full = 2
    assert await on_sqlite.game.database.write(lambda db: db.exec_driver_sql("PRAGMA synchronous").scalar()) == full


async def test_a_write_holds_the_file_before_it_reads_anything(on_sqlite, tmp_path):
    def reads_and_lets_another_process_try(table):
        with closing(sqlite3.connect(tmp_path / "game.db", timeout=0)) as rival:
            rival.execute("UPDATE campaigns SET tension = 5")

    with pytest.raises(Unavailable, match="locked"):
        await on_sqlite.act(GM, reads_and_lets_another_process_try)


async def test_a_read_cannot_write(on_sqlite):
    with pytest.raises(Unavailable, match="readonly"):
        await on_sqlite.game.database.read(lambda connection: connection.exec_driver_sql("DELETE FROM campaigns"))


def slowly(started, is_time, then):
    """An action that keeps working, a record at a time, until `is_time`."""

    def action(table):
        started.set()
        while not is_time():
            table.person(1)
        return then(table)

    return action


async def test_a_long_action_lets_other_servers_commit_and_keeps_its_own_in_order(world):
    other, started = World(world.game.database), asyncio.Event()

    async def meanwhile():
        await started.wait()
        await other.act(GM, tension.add, 3)

    bystander = asyncio.create_task(meanwhile())
    long = world.act(GM, slowly(started, bystander.done, lambda table: tension.set_to(table, 4)))
    async with asyncio.timeout(30):
        await asyncio.gather(long, world.act(GM, tension.add, 1))
    assert (await world.tension(), await other.tension()) == (5, 3)


async def test_a_long_action_starts_again_if_another_process_wrote_while_it_stood_aside(on_sqlite, tmp_path):
    started = asyncio.Event()

    def write():
        with closing(sqlite3.connect(tmp_path / "game.db", timeout=0)) as rival, rival:
            rival.execute("UPDATE campaigns SET tension = 3")

    async def another_process():
        await started.wait()
        while True:
            with suppress(sqlite3.OperationalError):
                return write()
            await asyncio.sleep(0)

    rival = asyncio.create_task(another_process())
    await on_sqlite.act(GM, slowly(started, rival.done, lambda table: tension.add(table, 1)))
    assert await on_sqlite.tension() == 4


async def test_a_last_write_that_fails_spoils_no_other_action_of_its_commit(world):
    def logs_a_number_twice(table):
        table.campaign.last_entry = 0
        tension.add(table, 10)

    actions = [world.act(GM, tension.add, 1), world.act(GM, logs_a_number_twice), world.act(GM, tension.add, 2)]
    _, failed, _ = await asyncio.gather(*actions, return_exceptions=True)
    assert "unique" in str(failed).lower() and await world.tension() == 3


async def test_closing_after_a_cancelled_read_leaves_no_task_to_hold_up_the_exit(database_url):
    database, begun, others = await connect(database_url), asyncio.Event(), asyncio.all_tasks()
    answers = []

    def several_queries(connection):
        begun.set()
        answers.extend(connection.execute(sa.text("SELECT 1")).scalar() for _ in range(5))

    reading = asyncio.create_task(database.read(several_queries))
    await begun.wait()
    reading.cancel()
    await database.close()
    assert answers == [1] * 5 and reading.cancelled() and asyncio.all_tasks() == others
