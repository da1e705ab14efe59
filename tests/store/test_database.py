import asyncio
import threading
from dataclasses import replace

import pytest
from alembic.autogenerate import compare_metadata
from alembic.runtime.migration import MigrationContext

from engine.actions.campaign import campaign_data, tension
from engine.errors import AlreadyHandled, Refusal
from engine.store.schema import metadata
from engine.store.sqlite import SqliteDatabase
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
    monkeypatch.setattr("engine.store.sqlite.SCRUB_AGAIN_SECONDS", 0.01)
    world = await World(await SqliteDatabase.open(tmp_path / "game.db")).seated()
    started, release = threading.Event(), threading.Event()
    reading = asyncio.create_task(world.look(GM, lambda table: (started.set(), release.wait(30))))
    await asyncio.to_thread(started.wait)
    await world.act(ANN, campaign_data.forget)
    await world.act(GM, tension.add, 1)
    assert not reading.done()
    release.set()
    async with asyncio.timeout(10):
        while b"Caleb" in b"".join(each.read_bytes() for each in tmp_path.iterdir()):
            await asyncio.sleep(0.01)
    await world.game.close()
