"""Seeded play in which orders, the Away and the foes go on by themselves after every move."""

import random

import pytest

from engine.actions.by_post import waits
from engine.actions.tactics import order_actions
from engine.actions.turns import fights
from engine.records.entry import PLAY_GOES_ON
from engine.store import bulk
from engine.store.mapping import ENTRIES
from tests.support.campaign_files import snapshot_of
from tests.support.declared import Call
from tests.support.random_moves import FIGHT_MOVES, Move, give_an_order
from tests.support.random_play import RandomPlay, commands, in_play, undo_agreeing
from tests.support.streets import Street
from tests.support.world import GM


def go_away(scene):
    who = scene.pick(each for each in scene.fighters if not each.npc)
    return Call(order_actions.set_away, who.number, away=not who.away)


@pytest.mark.parametrize(("seed", "distance"), [(1, None), (2, 20)])
async def test_a_fight_always_waits_on_someone_and_undoes_to_its_start(world, seed, distance, monkeypatch):
    places = ("Hero", 0, 0), ("Thug", 1, 6), ("Pal", 2, 0), ("Crook", 3, 12)
    await Street(world).lay(*places, distance=distance, more="Weapon: Peacemaker")
    act = world.game.act

    async def and_go_on(actor, action):
        done = await act(actor, action)
        if actor.user_id:
            [each async for each in world.game.go_on(world.guild, done)]
        return done

    monkeypatch.setattr(world.game, "act", and_go_on)
    start = await world.look(GM, snapshot_of)
    game = RandomPlay(world, random.Random(seed), (*FIGHT_MOVES, Move(120, give_an_order), Move(20, go_away)))
    await game.look()
    for _ in range(60):
        await game.step()
        running = await world.look(GM, lambda table: [each.board.goes_on for each in fights.running(table)])
        assert not running or (running == [False] and await world.look(GM, waits.everything))
    whole = await world.look(GM, lambda table: list(bulk.every(table.rows, ENTRIES)))
    log = sorted((each for each in whole if each.position[0] > start.last_entry), key=lambda each: each.position)
    assert any(each.title == PLAY_GOES_ON for each in log)
    for number in commands(log):
        await undo_agreeing(world, number)
    assert in_play(await world.look(GM, snapshot_of)) == in_play(start)
