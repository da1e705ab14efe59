"""Seeded play among Hordes and wavering foes: no Horde is left too small, and undo and Redo restore every state."""

import random

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.campaign import exports
from engine.actions.effects import condition_actions
from engine.actions.fights import count, morale_actions, named_actions
from engine.actions.undo import fixing, undoing
from tests.support.campaign_files import read_campaign, snapshot_of
from tests.support.declared import Call
from tests.support.random_moves import Move, push
from tests.support.random_play import RandomPlay, commands, in_play
from tests.support.world import ANN, BOB, GM

MEMBERS = ("Dust Vulture Raider", "Consortium Enforcer", "Walking Dead")


def foe(s):
    return s.pick(each for each in s.fighters if each.npc).name


def shoot(s):
    weapon, named = s.pick(["Peacemaker", "Derringer", "Carbine"]), s.pick(["Caleb", "Mara"])
    return Call(attack_actions.attack, foe(s), weapon=weapon, named=named)


MOVES = (
    Move(2, lambda s: Call(count.add, s.pick(MEMBERS), horde=s.number(3, 5))),
    Move(8, shoot),
    Move(6, push),
    Move(8, lambda s: Call(fixing.fix, s.roll().entry.number, str(s.number(5, 16)))),
    Move(2, lambda s: Call(condition_actions.add, "Bleed", foe(s))),
    Move(4, lambda s: Call(named_actions.act, "Interact", s.up().name)),
    Move(1, lambda s: Call(morale_actions.check, s.pick(["9", "11"]))),
    Move(1, lambda s: Call(named_actions.act, "Intimidate", "Caleb", target=foe(s))),
    Move(2, lambda s: Call(named_actions.act, "Rally", foe(s))),
)


@pytest.mark.slow
@pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
@pytest.mark.parametrize("seed", range(3))
async def test_every_state_is_sound_and_can_be_gone_back_to(world, seed):
    game = RandomPlay(world, random.Random(seed), MOVES)
    await world.act(GM, count.start)
    for user in (ANN, BOB):
        await world.act(user, count.join)
    await world.act(GM, count.add, MEMBERS[0], horde=4)
    await game.look()
    for _ in range(50):
        await game.step()
        assert not [each for each in game.scene.everyone if each.size in (1, 2)]
        assert all(each.number in game.scene.fight.people for each in game.scene.everyone)
    assert any(each.size == 0 for each in game.scene.everyone)
    log = read_campaign((await world.look(GM, exports.export))[1]).log
    places = {each.number: place for place, each in enumerate(log)}
    for number in commands(log[min(game.states) :]):
        before = in_play(await world.look(GM, snapshot_of))
        undone = await world.act(GM, undoing.undo, number)
        await world.act(GM, undoing.redo, undone.report.entry.number)
        assert in_play(await world.look(GM, snapshot_of)) == before
        await world.act(GM, undoing.undo, number)
        assert in_play(await world.look(GM, snapshot_of)) == in_play(game.states[places[number]]), log[places[number]]
