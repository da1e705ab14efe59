"""Undoing a fight's actions out of order."""

import pytest

from engine.actions.campaign import undoing
from engine.actions.combat import attacks, count, intercepts
from engine.actions.rolls import benefits, fixing, rerolls
from engine.actions.sheets import characters, tracks
from engine.errors import Refusal
from engine.rules.editions import Benefit
from engine.rules.sheets.tracks import Track
from tests.support.random_fights import snapshot, the_count, without_entry_numbers
from tests.support.world import ANN, GM

HIT, CRITICAL = "76", "88"


@pytest.fixture
async def fight(world):
    """Thug is up on Tick 7, then Brute on 8, Caleb on 12 and Mara on 15. The pool holds 1."""
    for name in ("Thug", "Brute"):
        await world.act(GM, characters.create, name, "Pool 2, Vitality 9\nWeapon: Derringer", npc=True)
    await world.act(GM, count.start)
    world.game.roller = lambda dice, sides: [6] * dice
    for name, tick in {"Thug": 7, "Brute": 8, "Caleb": 12, "Mara": 15}.items():
        await world.act(GM, count.add, name)
        await world.act(GM, count.move, name, tick)
    world.game.roller = world.dice
    await world.act(GM, count.begin)
    return world


async def act(world, name, action):
    return (await world.act(GM, count.act, action, name)).entry.number


async def shoot(world, name, target, dice, **options):
    return (await world.act(GM, attacks.attack, target, named=name, dice=dice, **options)).entry.number


async def undo(world, *numbers):
    """Whether each left the Count alone."""
    return [(await world.act(GM, undoing.undo, each)).count_stays for each in numbers]


async def state(world):
    return without_entry_numbers(await snapshot(world))


async def hit_caleb(world):
    declared = await shoot(world, "Thug", "Caleb", None)
    return declared, (await world.act(ANN, attacks.answer, declared, None, dice=HIT)).entry.number


async def test_time_that_an_undo_left_alone_goes_back_with_the_later_action(fight):
    start = await state(fight)
    numbers = [await act(fight, name, "Recover") for name in ("Thug", "Brute", "Caleb")]
    assert await undo(fight, *numbers[:2]) == [True, True]
    assert await fight.tension() == 2
    assert await undo(fight, numbers[2]) == [False]
    assert await state(fight) == start


async def test_a_fix_that_was_undone_late_leaves_no_tenth_tick_behind(fight):
    await act(fight, "Thug", "Recover")
    start = await state(fight)
    shot = await shoot(fight, "Brute", "Thug", "7", weapon="WR 1 Tempo 1", mods="quick shot")
    fix = (await fight.act(GM, fixing.fix, shot, None, "called shot")).report.entry.number
    assert await fight.tension() == 2
    assert await undo(fight, fix, await act(fight, "Brute", "Wait"), shot) == [True, False, False]
    assert await state(fight) == start


async def test_a_turn_that_an_undo_started_goes_back_too(fight):
    await fight.act(GM, tracks.adjust, Track.VITALITY, "=0", "Brute")
    start = await state(fight)
    healed = (await fight.act(GM, tracks.adjust, Track.VITALITY, "+1", "Brute")).entry.number
    action = await act(fight, "Thug", "Recover")
    await undo(fight, healed)
    assert (the_count(await snapshot(fight)).clock, await fight.tension()) == (12, 2)
    await undo(fight, action)
    assert await state(fight) == start


async def test_a_tenth_tick_stays_while_a_move_keeps_the_clock_past_it(fight):
    await act(fight, "Thug", "Recover")
    start = await state(fight)
    action = await act(fight, "Brute", "Recover")
    move = (await fight.act(GM, count.move, "Caleb", 16)).entry.number
    await undo(fight, action)
    assert (the_count(await snapshot(fight)).clock, await fight.tension()) == (13, 2)
    await undo(fight, move)
    assert await state(fight) == start


async def test_undoing_a_reload_does_not_spend_the_round_of_an_undone_shot(fight):
    kept, undone = [await shoot(fight, "Thug", "Brute", HIT) for _ in range(2)]
    await undo(fight, undone, await act(fight, "Thug", "Speed Reload"))
    assert [shot for each in the_count(await snapshot(fight)).fighters.values() for shot in each.shots] == [kept]


async def test_an_undone_stun_does_not_come_back_with_the_turn_that_it_took(fight):
    start = await state(fight)
    blow = await shoot(fight, "Thug", "Brute", CRITICAL, weapon="Brass Knuckles")
    await fight.act(GM, benefits.take_benefit, blow, Benefit.QUALITY)
    assert (await state(fight))["Brute", "tick"] == 11
    await undo(fight, blow, await act(fight, "Thug", "Wait"))
    assert await state(fight) == start


async def test_an_undone_attack_does_not_wait_for_a_reaction_again(fight):
    declared, roll = await hit_caleb(fight)
    await undo(fight, declared, roll)
    assert [each.kind for each in (await snapshot(fight)).boards if each.open] == ["fight"]


async def test_undoing_an_old_intercept_does_not_reopen_the_roll(fight):
    _, roll = await hit_caleb(fight)
    stepped_in = await fight.act(GM, intercepts.intercept, roll, (await fight.sheet("Mara")).number)
    await act(fight, "Brute", "Wait")
    assert await undo(fight, stepped_in.report.entry.number) == [True]
    with pytest.raises(Refusal, match="play has moved on"):
        await fight.act(GM, rerolls.push, roll, 0)
