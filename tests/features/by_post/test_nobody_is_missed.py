"""The step that calls people leaves nobody out, and costs a plain roll nothing."""

import random

import pytest
import sqlalchemy as sa

from engine.actions.by_post import calls
from engine.actions.by_post.calls import Summons
from engine.actions.by_post.waits import Need
from engine.actions.campaign import tension
from engine.actions.fights import count
from engine.actions.fights.turn_calls import TurnCalled
from engine.actions.rolls import roll_actions
from engine.actions.rolls.declaring import RollInput
from engine.game import nobody
from engine.store import board_lists
from engine.store.precompiled import Precompiled
from tests.support.effort import effort
from tests.support.fighting import MISS, line_up
from tests.support.phones import LONG_ENOUGH, Phones
from tests.support.random_moves import FIGHT_MOVES, MOVES
from tests.support.random_play import RandomPlay
from tests.support.world import ANN, GM


def look_at_every_card(table):
    table.redraw |= dict.fromkeys(each.number for each in board_lists.unsettled(table.rows))


@pytest.mark.parametrize("seed", range(effort(quick=1, full=4)))
async def test_after_any_action_a_second_look_finds_nobody_to_call(world, seed):
    play = RandomPlay(world, random.Random(seed), (*MOVES, *FIGHT_MOVES))
    await play.look()
    campaign = (await world.game.look(world.actor(GM), tension.show)).campaign
    for _ in range(effort(quick=120, full=300)):
        call = await play.step()
        world.clock.now += LONG_ENOUGH
        news = (await world.game.act(nobody(world.guild, campaign), look_at_every_card)).news
        lines = [line for each in news if isinstance(each, Summons) for line in each.lines]
        # An NPC's roll that the GM left for later is told of at the next look, on purpose.
        assert [each for each in lines if each.player or each.need is not Need.ROLL] == [], call
        assert [each.pings for each in news if isinstance(each, TurnCalled)] == [], call


@pytest.mark.parametrize("in_a_fight", [False, True])
async def test_a_near_miss_calls_the_gm_with_no_further_statement(world, monkeypatch, in_a_fight):
    world.game.roller = lambda dice, sides: [5] * dice
    await (world.act(GM, count.start) if in_a_fight else world.act(GM, tension.add, 1))
    world.clock.now += LONG_ENOUGH
    statements = []

    def counting(run):
        return lambda *args, **options: statements.append(run) or run(*args, **options)

    monkeypatch.setattr(Precompiled, "run", counting(Precompiled.run))
    monkeypatch.setattr(sa.Connection, "execute", counting(sa.Connection.execute))

    async def roll():
        statements.clear()
        typed = RollInput(check="stealth", tn="11")
        done = await world.game.act(world.actor(ANN), lambda table: roll_actions.roll(table, typed))
        return len(statements), len(done.news)

    await roll()  # The later ones each close the roll before.
    with_calls, news = await roll()
    monkeypatch.setattr(calls, "announce", lambda table: None)
    assert news == 1 and await roll() == (with_calls, 0)


async def test_a_plain_roll_that_could_be_pushed_never_pings_its_own_roller(club):
    card = await line_up(club, ("Bandit", 0), ("Caleb", 1), ("Mara", 9))
    await club.ann.pick(await club.ann.sheet(), "When attacked: take it")
    await club.gm.press(card, "Leave it on", MISS)
    await club.ann.do("attack", "433333", target="Bandit", weapon="Peacemaker")
    card.says("Caleb may Push")
    club.game.roller = lambda dice, sides: [3] * dice
    phones = Phones(club)
    await club.ann.do("roll", check="stealth", tn="11")
    await club.bob.do("gear add", item="Rope")
    assert phones.heard() == set()
    card.says("Caleb may Push")
