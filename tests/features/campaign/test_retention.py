"""A server's data is deleted only after the bot has run for long enough without it."""

from unittest.mock import patch

import pytest

from engine.actions.campaign import campaign_data, tension
from engine.retention import DAY, Retention
from tests.support.world import GM, World


async def run_for(world, days, *, present=False):
    """Start the bot afresh on each of the next days."""
    for _ in range(days):
        world.clock.now += DAY
        await Retention(world.game).count_today(lambda guild: present if guild == world.guild else None)


async def in_play(database):
    world = World(database)
    await world.act(GM, tension.add, 1)
    return world


async def test_a_removed_server_is_kept_for_30_days_and_its_deletion_is_logged(database, caplog):
    world = await in_play(database)
    campaign = await world.look(GM, lambda table: table.campaign.id)
    await Retention(world.game).note_removed(world.guild)
    await run_for(world, 30)
    assert (await world.tension(), caplog.text) == (1, "")
    await run_for(world, 1)
    assert await world.tension() == 0
    assert f"Deleting campaign {campaign} of server {world.guild}" in caplog.text


async def test_days_on_which_the_bot_was_off_do_not_count(database):
    removed, commands_only = await in_play(database), await in_play(database)
    await Retention(removed.game).note_removed(removed.guild)
    await Retention(commands_only.game).note_use(commands_only.guild)
    for world in (removed, commands_only):
        world.clock.now += 367 * DAY
        await run_for(world, 30)
    assert (await removed.tension(), await commands_only.tension()) == (1, 1)


async def test_a_day_counts_once_however_often_the_bot_starts(database):
    world = await in_play(database)
    for _ in range(40):
        world.clock.now += 60
        await Retention(world.game).count_today(lambda guild: False)
    await run_for(world, 30)
    assert await world.tension() == 1
    await run_for(world, 1)
    assert await world.tension() == 0


async def test_days_on_which_its_shard_was_down_do_not_count(database):
    world = await in_play(database)
    await Retention(world.game).note_removed(world.guild)
    await run_for(world, 40, present=None)
    await run_for(world, 30)
    assert await world.tension() == 1


async def test_adding_the_bot_back_ends_the_count(database):
    world = await in_play(database)
    await Retention(world.game).note_removed(world.guild)
    await run_for(world, 29)
    await run_for(world, 1, present=True)
    await run_for(world, 30)
    assert await world.tension() == 1


@pytest.mark.slow
async def test_a_server_with_the_commands_alone_is_kept_for_a_year_after_its_last_use(database):
    world = await in_play(database)
    await run_for(world, 20)
    await Retention(world.game).note_use(world.guild)
    await run_for(world, 365)
    assert await world.tension() == 1
    await run_for(world, 1)
    assert await world.tension() == 0


async def test_use_costs_one_write_a_day(database):
    world = await in_play(database)
    retention = Retention(world.game)
    await retention.note_use(world.guild)
    with patch.object(database, "write", wraps=database.write) as write:
        for _ in range(48):
            world.clock.now += 3600
            await retention.note_use(world.guild)
    assert write.call_count == 2


async def test_use_also_keeps_a_campaign_that_begins_later_that_day(database):
    world = World(database)
    await Retention(world.game).note_use(world.guild)
    await world.act(GM, tension.add, 1)
    await world.act(GM, campaign_data.erase)
    await world.act(GM, tension.add, 2)
    await run_for(world, 40)
    assert await world.tension() == 2


async def test_adding_the_bot_and_then_removing_it_counts_as_a_removal(database):
    world = await in_play(database)
    retention = Retention(world.game)
    await retention.note_use(world.guild)
    await retention.note_joined(world.guild)
    await retention.note_removed(world.guild)
    await run_for(world, 31)
    assert await world.tension() == 0
