"""Work on a whole campaign is cut into short transactions, and is all or nothing none the less."""

import asyncio
import itertools
import random
from dataclasses import replace

import pytest
import sqlalchemy as sa

from engine import jobs
from engine.actions.campaign import campaign_data, exports, tension
from engine.errors import Refusal, Unavailable
from engine.files.packing import pack
from engine.retention import Retention
from engine.store import bulk, erasure, pacing, schema
from engine.store.connect import connect
from tests.support.big_files import long_campaign
from tests.support.campaign_files import read_campaign
from tests.support.effort import effort
from tests.support.random_play import play
from tests.support.world import ANN, BOB, GM, World

STRANGER = 987654321987654321
LONG = read_campaign(long_campaign(700, STRANGER))


def packed_for(world):
    return pack(LONG, [*LONG.characters, *LONG.log], world.guild)


async def exported(world):
    return read_campaign((await world.look(GM, exports.export))[1])


async def stored(database, table=schema.entries):
    return await database.read(lambda connection: connection.scalar(sa.select(sa.func.count()).select_from(table)))


def watch_writes(monkeypatch, database, after_each):
    write = database.write

    async def watched(work, lane=0):
        result = await write(work, lane)
        await after_each()
        return result

    monkeypatch.setattr(database, "write", watched)


def fail_after(monkeypatch, database, writes):
    """As a crash does: no later write happens, not even one to tidy up."""
    write, allowed = database.write, iter(range(writes))

    async def failing(work, lane=0):
        if next(allowed, None) is None:
            raise Unavailable("the power is off")
        return await write(work, lane)

    monkeypatch.setattr(database, "write", failing)


async def test_an_import_is_written_and_later_erased_a_little_at_a_time(world, database, monkeypatch):
    counts = [await stored(database)]

    async def count():
        counts.append(await stored(database))

    watch_writes(monkeypatch, database, count)
    before = await exported(world)
    async with jobs.staged(world.game, world.guild, packed_for(world)) as file:
        assert await exported(world) == before and await world.game.campaigns_knowing(STRANGER) == []
        await world.act(GM, campaign_data.restore, file, confirmed=True, as_of=before.last_entry)
    assert (await exported(world)).log == [replace(each, channel_id=None, made_in=None) for each in LONG.log]
    assert counts[-1] == 700 and await world.game.campaigns_knowing(STRANGER)
    await world.act(GM, campaign_data.erase, at_once=False)
    assert (await exported(world)).log == []
    await jobs.delete_leftovers(world.game, lambda guild: True)
    assert {await stored(database, table) for table in schema.metadata.sorted_tables} == {0}
    assert max(abs(after - before) for before, after in itertools.pairwise(counts)) <= bulk.CHUNK


async def test_the_swap_checks_again_who_asks_and_whether_play_went_on(world, database):
    async with jobs.staged(world.game, world.guild, packed_for(world)) as file:
        await world.act(GM, tension.add, 1)
        with pytest.raises(Refusal, match="Only a GM"):
            await world.act(ANN, campaign_data.restore, file, confirmed=True)
        assert not (await world.act(GM, campaign_data.restore, file, confirmed=True, as_of=2)).replaced
    assert (await world.tension(), await stored(database)) == (1, 3)


async def test_an_import_cut_short_changes_nothing_and_is_cleared_later(world, database, monkeypatch):
    before = await exported(world)
    with monkeypatch.context() as crash, pytest.raises(Unavailable):
        fail_after(crash, database, 3)
        async with jobs.staged(world.game, world.guild, packed_for(world)):
            pass
    await Retention(world.game).count_today(lambda guild: guild == world.guild)
    await jobs.finish_interrupted(world.game, lambda guild: False)
    assert await stored(database) > 2, "it could be another process's, and still under way"
    await jobs.finish_interrupted(world.game, lambda guild: guild == world.guild)
    assert (await exported(world), await stored(database), await stored(database, schema.campaigns)) == (before, 2, 1)


async def test_housekeeping_leaves_an_import_that_is_under_way(world):
    async with jobs.staged(world.game, world.guild, packed_for(world)) as file:
        await jobs.finish_interrupted(world.game, lambda guild: True)
        await world.act(GM, campaign_data.restore, file, confirmed=True)
    assert len((await exported(world)).log) == 700


async def test_an_import_that_another_process_cleared_is_never_swapped_in(world, database):
    async with jobs.staged(world.game, world.guild, packed_for(world)) as file:
        await database.write(lambda connection: bulk.discard(connection, file.campaign_id))
        with pytest.raises(Refusal, match="was interrupted"):
            await world.act(GM, campaign_data.restore, file, confirmed=True)
    assert (await world.sheet()).name == "Caleb"


@pytest.mark.parametrize("seed", range(effort(quick=1, full=3)))
@pytest.mark.slow
async def test_forgetting_in_portions_ends_as_forgetting_at_once_does(world, database, monkeypatch, seed):
    await play(world, random.Random(seed), 120, fights=seed > 0)
    twin = World(database)
    await twin.act(GM, campaign_data.restore, replace(await exported(world), guild_id=twin.guild))
    twin.clock.now = world.clock.now
    monkeypatch.setattr(erasure, "PORTION", 4)
    monkeypatch.setattr(erasure, "SPAN", 10)
    thinned = []
    for user in (ANN, BOB):
        before = await exported(world)
        last_step = await jobs.prepare_to_forget(world.game, world.actor(user))
        between = await exported(world)
        assert between.characters == before.characters
        thinned.append(between.log != before.log)
        await world.act(user, last_step)
        await twin.act(user, campaign_data.forget)
        assert replace(await exported(world), guild_id=twin.guild) == await exported(twin)
    assert any(thinned)


async def test_what_a_player_does_while_being_forgotten_goes_too(world):
    await world.act(GM, campaign_data.restore, LONG, confirmed=True)
    last_step = await jobs.prepare_to_forget(world.game, world.actor(STRANGER))
    await world.roll(STRANGER, "2", "55")
    await world.act(STRANGER, last_step)
    assert (await exported(world)).log == []


async def test_a_forgetting_cut_short_is_finished_later(world, database, monkeypatch):
    await world.act(GM, campaign_data.restore, LONG, confirmed=True)
    with monkeypatch.context() as crash, pytest.raises(Unavailable):
        fail_after(crash, database, 1)
        await jobs.prepare_to_forget(world.game, world.actor(STRANGER))
    assert await stored(database) == 700 - erasure.PORTION
    assert await jobs.finish_interrupted(world.game, lambda guild: False) == [], "that server's process does it"
    *_, (_, done) = await jobs.finish_interrupted(world.game, lambda guild: True)
    assert done.news[0].names and await world.game.campaigns_knowing(STRANGER) == []
    assert (await stored(database), await stored(database, schema.unfinished_erasures)) == (0, 0)


async def test_an_export_is_one_moment_and_keeps_no_forgotten_word_on_disk(tmp_path, monkeypatch):
    def on_disk():
        return b"".join(path.read_bytes() for path in tmp_path.iterdir())

    world = World(await connect(f"sqlite:///{tmp_path / 'game.db'}"))
    await world.act(GM, campaign_data.restore, LONG)
    every, halfway, carry_on = bulk.every_as_json, asyncio.Event(), asyncio.Event()

    def pausing(rows, *args, **options):
        for position, line in enumerate(every(rows, *args, **options)):
            if position == 10:
                halfway.set()
                pacing.wait_for(rows.connection, carry_on.wait)
            yield line

    monkeypatch.setattr(bulk, "every_as_json", pausing)
    export = asyncio.create_task(jobs.export(world.game, world.actor(GM), log=True, size_limit=None))
    try:
        await asyncio.wait_for(halfway.wait(), 60)
        await world.act(STRANGER, await jobs.prepare_to_forget(world.game, world.actor(STRANGER)))
        assert b"Shot " in on_disk()
        carry_on.set()
        assert len(read_campaign((await export)[1]).log) == 700
        async with asyncio.timeout(30):
            while b"Shot " in on_disk():
                await asyncio.sleep(0.1)
    finally:
        carry_on.set()
        await world.game.close()
