"""Where cards and campaigns are, on each database."""

import asyncio
from dataclasses import replace

import pytest

from engine.actions.campaign import campaign_data, campaigns
from engine.actions.campaign.forgetting import Left
from engine.actions.fights import count
from engine.actions.overview import live_cards
from engine.errors import Unavailable
from engine.store.cards.postings import FightInPlay
from tests.support.world import ANN, BOB, GM

LATER = 2**40  # than any interaction's id, as a card's is


async def test_a_turn_card_is_due_until_it_is_alone_and_a_later_turn_stays_due(world):
    game, guild = world.game, world.guild
    game.roller = lambda dice, sides: [6] * dice
    started = await game.act(world.actor(GM), count.start)
    campaign, fight = started.campaign, started.result.entry.number
    game.cards.note(guild, campaign, fight, 7, LATER + 1)
    first = await world.look(GM, live_cards.turn_card, fight)
    assert first.pings == [ANN, BOB]
    await game.cards.keep_newest(guild, campaign, fight, first.pings, first.as_of)
    await game.cards.forget(guild, campaign, fight, [], first.as_of)
    await world.act(ANN, count.join)
    assert await game.cards.fights_in_play() == [FightInPlay(guild, campaign, fight, 7, False)]
    await world.act(GM, count.begin)
    turn = await world.look(GM, live_cards.turn_card, fight)
    as_of = turn.as_of
    assert turn.pings == [ANN]
    for message in (LATER + 3, LATER + 2):
        game.cards.note(guild, campaign, fight, 7, message)
    for _ in "a crash before they are deleted", "the next start":
        assert await game.cards.keep_newest(guild, campaign, fight, [ANN], as_of) == [(7, LATER + 1), (7, LATER + 2)]
    await world.act(GM, count.end)
    await game.cards.forget(guild, campaign, fight, [LATER + 1, LATER + 2], as_of)
    assert await game.cards.keep_newest(guild, campaign, fight) == []
    assert await game.cards.fights_in_play() == [FightInPlay(guild, campaign, fight, 7, True)]
    last = await world.look(GM, live_cards.turn_card, fight)
    await game.cards.forget(guild, campaign, fight, [], last.as_of)
    assert last.message_id == LATER + 3 and await game.cards.fights_in_play() == []


@pytest.mark.parametrize("fails", [False, True])
async def test_an_action_finds_a_card_whose_place_was_being_saved(world, database, monkeypatch, fails):
    game, write = world.game, database.write
    started = await game.act(world.actor(GM), count.start)
    fight = started.result.entry.number
    game.cards.note(world.guild, started.campaign, fight, 7, LATER)

    async def slowly(work):
        monkeypatch.undo()
        await asyncio.sleep(0.1)
        if fails:
            raise Unavailable("down")
        await write(work)

    monkeypatch.setattr(database, "write", slowly)
    _, found = await asyncio.gather(game.cards.save(), world.act(GM, live_cards.turn_card, fight))
    assert found.message_id == LATER


async def test_a_leaving_is_told_where_the_campaign_was_played_unless_another_has_that_channel(world):
    main = (await world.game.look(world.actor(GM), campaigns.listed)).campaign
    world.game.cards.note(world.guild, main, 1, 8, LATER + 1)
    world.game.cards.note(world.guild, main, 2, 7, LATER + 2)
    await world.act(GM, campaigns.create, "Salt")
    done = await world.game.act(replace(world.actor(ANN), pressed_in=main), campaign_data.forget)
    assert done.news == [Left(["Caleb"], 8)]
    await world.game.drop_places(world.guild, [7])
    assert (await world.look(GM, campaigns.listed)).here == "Main"
