"""Whatever is done or undone, each player's public wait has its deadline, and none is answered before its reminder."""

import random
from contextlib import suppress

import pytest

from engine.actions.by_post import deadlines, expiry, reminders, waits
from engine.actions.by_post.safe_answers import ANSWERABLE
from engine.actions.campaign import setup
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.game import nobody
from engine.records.deadlines import HOUR, Step, Watch
from tests.support.effort import effort
from tests.support.random_moves import FIGHT_MOVES, MOVES
from tests.support.random_play import RandomPlay
from tests.support.world import GM


def awaited_and_timed(table):
    public = (each for each in waits.everything(table) if each.player and each.card.audience == "all")
    timed = (key for key, each in deadlines.stored(table).items() if key.player and each.step is not Step.TELLING)
    return {deadlines.key_of(each) for each in public if each.need in ANSWERABLE}, set(timed)


async def check(world, campaign):
    """Do as the timer would. Returns whether it answered."""
    game, actor, watch = world.game, nobody(world.guild, campaign, 7), Watch(0, world.clock.now)
    before = await world.look(GM, lambda table: list(deadlines.stored(table).values()))
    answered = await game.act(actor, lambda table: expiry.answer(table, watch))
    assert not answered.result or any(world.clock.now - (each.reminded_at or 1e12) >= HOUR / 2 for each in before)
    async for _ in game.go_on(world.guild, answered):
        pass
    while claim := (await game.act(actor, lambda table: reminders.claim(table, watch))).result:
        await game.act(actor, lambda table, claim=claim: reminders.record(table, claim, watch))
    return bool(answered.result)


@pytest.mark.parametrize("seed", range(effort(quick=1, full=2)))
async def test_the_rows_follow_any_play(world, seed):
    chance, answers = random.Random(seed), 0
    await world.act(GM, setup.setup, deadline=1)
    campaign = await world.look(GM, lambda table: table.campaign.id)
    play = RandomPlay(world, chance, (*MOVES, *FIGHT_MOVES))
    await play.look()
    for step in range(80):
        await play.step()
        if step % 4 == 3:
            world.clock.now += HOUR / 2
            answers += await check(world, campaign)
        if step > 20 and chance.random() < 0.1:
            with suppress(Refusal):
                await world.act(GM, undoing.undo, None)
        await play.look()
        awaited, timed = await world.look(GM, awaited_and_timed)
        assert awaited == timed
    assert answers
