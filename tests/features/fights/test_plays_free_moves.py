"""Talents that change Speed or give a free move. The figures are from Chapters 7 and 10."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.effects import condition_actions
from engine.actions.fights import count, named_actions, placing
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling, talent_actions
from engine.errors import Refusal
from engine.rules.combat.moves import Way
from tests.support import casting
from tests.support.streets import Street
from tests.support.talents import grant
from tests.support.world import ANN, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


async def with_talent(world, talent, *places):
    street = await Street(world).lay(*places, more="ECHO 5, GRIT 4, Channel 1")
    await world.act(GM, grant, "Hero", talent)
    return street


async def cast(street, talent, target=None, steps=0, then=""):
    typed = RollInput(note=talent, tn=str(13 - 3 * steps))
    return await street.act(ANN, channeling.channel, None, typed, target=target, dice=casting.THIRTEEN + then)


async def test_tactical_repositioning_is_two_metres_out_of_turn_once_a_round(world):
    street = await with_talent(world, "Tactical Repositioning", ("Pal", 0, 0), ("Hero", 19, 0), ("Bandit", 19, 20))
    await street.act(ANN, talent_actions.use, "Tactical Repositioning")
    with pytest.raises(Refusal, match="1 to 2 m"):
        await street.act(ANN, named_actions.act, "Shift", metres=3)
    await street.act(ANN, named_actions.act, "Shift")
    hero = await street.fighter()
    assert (hero.place, hero.tick, hero.shifted, (await world.sheet("Hero")).mettle) == (2, 19, False, 2)
    with pytest.raises(Refusal, match="It is Pal's turn"):
        await street.act(ANN, named_actions.act, "Shift")
    with pytest.raises(Refusal, match="only while not Repositioned"):
        await street.act(ANN, talent_actions.use, "Tactical Repositioning")
    await street.act(GM, placing.move, "Pal", 10)
    await street.act(ANN, talent_actions.use, "Tactical Repositioning")


@pytest.mark.parametrize(("steps", "place"), [(0, -50), (1, -50), (2, -99)])
async def test_thread_walker_goes_as_far_as_far_for_each_hop_and_nothing_holds_it(world, steps, place):
    street = await with_talent(world, "Thread-Walker", ("Hero", 0, 0), ("Bandit", 19, 1))
    await street.act(GM, condition_actions.add, "Immobilized", "Hero")
    await cast(street, "Thread-Walker", steps=steps)
    await street.act(ANN, named_actions.act, "Shift", way=Way.AWAY)
    assert ((await street.fighter()).place, (await street.fight()).openings) == (place, [])


async def test_the_null_zone_halves_its_users_speed(world):
    street = await with_talent(world, "The Null Zone", ("Hero", 0, 0), ("Bandit", 19, 50))
    await cast(street, "The Null Zone")
    await street.act(ANN, named_actions.act, "Rush")
    assert (await street.fighter()).place == 8


async def test_whoever_resists_a_gravity_well_has_half_their_speed(world):
    street = await with_talent(world, "Gravity Well", ("Hero", 0, 0), ("Bandit", 19, 20))
    await cast(street, "Gravity Well", "Bandit", then=casting.RESISTS)
    await street.act(GM, named_actions.act, "Rush", "Bandit")
    assert (await street.fighter("Bandit")).place == 20 - 2 * 3


async def test_what_raises_quick_raises_speed(world):
    street = await with_talent(world, "Adrenal Spike", ("Hero", 0, 0), ("Bandit", 19, 50))
    typed = RollInput(note="Adrenal Spike", tn="13")
    await street.act(ANN, channeling.channel, None, typed, dice=casting.THIRTEEN, tapping=["Steps to IRON"])
    await street.act(ANN, named_actions.act, "Rush")
    assert (await street.fighter()).place == 2 * (8 + 2)


@pytest.mark.parametrize(("mods", "tempo"), [(None, 5), ("Horseback Fury", 4)])
async def test_a_lance_gains_its_rating_on_a_charge_and_horseback_fury_saves_a_tick(world, mods, tempo):
    street = await Street(world).lay(("Hero", 0, 0), ("Bandit", 19, 10))
    await world.act(GM, characters.edit, "Hero", "Weapon: Cavalry Lance")
    await world.act(GM, grant, "Hero", "Horseback Fury")
    world.game.roller = lambda dice, sides: [5] * dice
    roll = (await street.act(ANN, named_actions.act, "Charge", mods=mods)).entry.roll
    assert (roll.damage, (await street.fighter()).tick) == (4 + 1 + (4 if mods else 0), tempo)


async def test_a_sand_rider_strikes_and_is_gone(world):
    street = await Street(world).lay(("Hero", 19, 0))
    world.game.roller = lambda dice, sides: [2] * dice
    await street.act(GM, count.add, "Vulture Sand-Rider", place=10)
    await street.act(GM, attack_actions.attack, "Hero", named="Vulture Sand-Rider")
    await street.act(GM, talent_actions.use, "Hit and Run", named="Vulture Sand-Rider")
    await street.act(GM, named_actions.act, "Shift", "Vulture Sand-Rider", way=Way.AWAY)
    assert (await street.fighter("Vulture Sand-Rider")).place == 18
