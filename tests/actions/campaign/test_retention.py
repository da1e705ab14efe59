"""A server that installed the commands alone never tells the bot that it is there."""

from unittest.mock import patch

from engine.actions.campaign import campaign_data, tension
from engine.game import Game
from tests.support.world import GM, World

DAY = 86400


async def tidy(world, *, after_days=0, present=False):
    world.clock.now += after_days * DAY
    await world.game.tidy_servers(lambda guild: present if guild == world.guild else None)


def restart(world):
    world.game = Game(world.game.database, world.dice, world.clock)


async def in_play(database):
    """Its first interaction came before it had a campaign."""
    world = World(database)
    await world.game.note_use(world.guild)
    await world.act(GM, tension.add, 1)
    return world


async def test_it_is_kept_for_a_year_after_its_last_use(database):
    world = await in_play(database)
    restart(world)
    await tidy(world)
    await tidy(world, after_days=300)
    await world.game.note_use(world.guild)
    world.clock.now += DAY - 1
    await world.game.note_use(world.guild)
    await tidy(world, after_days=365)
    assert await world.tension() == 1
    await tidy(world, after_days=1)
    assert await world.tension() == 0


async def test_use_costs_one_write_a_day(database):
    world = await in_play(database)
    with patch.object(database, "write", wraps=database.write) as write:
        for _ in range(48):
            world.clock.now += 3600
            await world.game.note_use(world.guild)
    assert write.call_count == 2


async def test_a_campaign_begun_after_an_erasure_is_kept_too(database):
    world = await in_play(database)
    await world.act(GM, campaign_data.erase)
    await world.act(GM, tension.add, 2)
    restart(world)
    await tidy(world)
    await tidy(world, after_days=31)
    assert await world.tension() == 2


async def test_adding_the_bot_and_then_removing_it_counts_as_a_removal(database):
    world = await in_play(database)
    await tidy(world, present=True)
    await world.game.note_presence(world.guild, present=False)
    await tidy(world, after_days=30)
    assert await world.tension() == 0
