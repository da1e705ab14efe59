"""A rehearsal, beside the same fight played through the real actions on a real database."""

import pytest

from bot.features.foes.cards.rehearsal import rehearsal_card
from bot.features.foes.cards.rehearsal_chart import rehearsal_chart
from engine.actions.attacks import attack_actions
from engine.actions.campaign import setup
from engine.actions.characters import characters
from engine.actions.effects import condition_actions, track_actions
from engine.actions.fights import count
from engine.actions.foes import encounter_actions
from engine.actions.foes import encounter_lists as queries
from engine.actions.turns import fights
from engine.errors import Refusal
from engine.rehearsal import playing, running
from engine.rehearsal.results import LAST_TICK, Ending, Rehearsal
from engine.rules.sheets.tracks import Track
from tests.support.effort import EVERYTHING, effort
from tests.support.same_dice import outcome, play_for_real, seeded
from tests.support.script import CALEB
from tests.support.world import ANN, BOB, GM, World

PARTY = {
    "Caleb": (ANN, "Weapon: Poor Derringer", "ask me"),
    "Mara": (BOB, "Weapon: Buffalo Rifle\nArmor: Duster", "always react"),
    "Silas": (103, "Weapons: Saber, Peacemaker", "take it"),
    "Wren": (104, "Vitality 5", "react when Wounded"),
}


async def prepared(database, *, gritty=True):
    world = World(database)
    for name, (user, gear, stance) in PARTY.items():
        await world.act(user, characters.create, name, f"{CALEB}\n{gear}")
        if stance != "ask me":
            await world.act(user, attack_actions.set_stance, stance)
    if not gritty:
        await world.act(GM, setup.setup, gritty=False)
    await world.act(GM, characters.create, "Kid Jessup", "Pool 6, Vitality 14\nWeapon: Gatling", npc=True)
    await world.act(GM, track_actions.adjust, Track.VITALITY, "-3", "Kid Jessup")
    await world.act(GM, condition_actions.add, "Bleed", "Silas")
    await world.act(GM, condition_actions.add, "Stunned", "Mara")
    await world.act(GM, encounter_actions.save, "Ambush", "2 Consortium Enforcer, Kid Jessup, Clockwork Hound")
    return world


@pytest.mark.parametrize("gritty", [True, False])
async def test_with_the_same_dice_a_rehearsed_fight_and_a_real_one_end_alike(database, gritty):
    sides = set()
    for seed in range(effort(quick=1, full=6)):
        world = await prepared(database, gritty=gritty)
        matchup = await world.look(GM, queries.matchup, "Ambush")
        dice, world.game.roller = seeded(seed), seeded(seed)
        rehearsed = playing.play(matchup, dice)
        await play_for_real(world, "Ambush", [user for user, *_ in PARTY.values()])
        side, ending = (await world.look(GM, count.show)).side_down, playing.ending_of(matchup, rehearsed)
        assert outcome(rehearsed) == await world.look(GM, lambda table: outcome(fights.require_fight(table)))
        assert dice(20, 8) == world.game.roller(20, 8), "one of them rolled more dice"
        assert (ending.won, ending.lost, ending.tension) == (side == "foes", side == "party", await world.tension())
        real = [await world.sheet(name) for name in PARTY]
        assert set(ending.downed) >= {each.number for each in real if each.vitality <= 0}
        assert ending.died == any(each.health == "Dead" for each in real)
        sides.add(side)
    if EVERYTHING:
        assert sides == {"foes", "party"}


async def test_each_fight_starts_afresh(database):
    matchup = await (await prepared(database)).look(GM, queries.matchup, "Ambush")
    assert outcome(playing.play(matchup, seeded(1))) == outcome(playing.play(matchup, seeded(1)))


async def test_only_each_players_active_character_fights(world):
    await world.act(ANN, characters.create, "Spare", CALEB)
    await world.act(GM, encounter_actions.save, "Ambush", "Ashborn")
    assert [each.name for each in (await world.look(GM, queries.matchup, "Ambush")).party] == ["Mara", "Spare"]


async def against_a_wall(database, wall):
    world = World(database)
    await world.act(ANN, characters.create, "Caleb", f"{CALEB}, Armor 99")
    await world.act(GM, characters.create, "Wall", wall, npc=True)
    await world.act(GM, encounter_actions.save, "Siege", "Wall")
    return world


async def test_a_stalemate_ends_and_the_card_gives_the_number_really_played(database):
    matchup = await (await against_a_wall(database, "Pool 2, Armor 99")).look(GM, queries.matchup, "Siege")
    rehearsal = Rehearsal(list(running.endings(matchup, 4, seeded(0))), cut_short="time")
    assert [each.is_a_stalemate and each.ticks >= LAST_TICK for each in rehearsal.endings] == [True] * 4
    said = str(rehearsal_card(matchup, rehearsal, rehearsal_chart(rehearsal)).blocks)
    for words in ("wins 0%", "No end by Tick 200: 100%", "after 4 of 1,000 fights", "±49.0 points"):
        assert words in said


async def test_an_attack_that_play_would_refuse_refuses_the_rehearsal(database):
    world = await against_a_wall(database, "Pool 2, Defense 99")
    await world.act(GM, condition_actions.add, "Warded", "Wall", against="TN +5")
    with pytest.raises(Refusal, match=r"can't be played.*the highest is 99"):
        await running.rehearse(await world.look(GM, queries.matchup, "Siege"), [])


def test_the_figures():
    rehearsal = Rehearsal([Ending(n < 70, n >= 70, (1,) * (n >= 50), n >= 95, n, n // 10) for n in range(100)])
    assert (rehearsal.chance(lambda each: each.won), rehearsal.chance_of_falling(1)) == (0.7, 0.5)
    assert (rehearsal.ticks, rehearsal.tension) == ((10, 50, 89), (1, 5, 8))
    assert rehearsal.margin == pytest.approx(0.098)
