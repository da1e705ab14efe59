"""In a running fight, undo goes newest first."""

import pytest

from engine.actions.advancement import advancing
from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.effects import track_actions
from engine.actions.fights import count, named_actions, placing
from engine.actions.rolls import benefits
from engine.actions.undo import undoing
from engine.errors import Question, Refusal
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
    await start_the_fight(world)
    return world


async def start_the_fight(world):
    await world.act(GM, count.start)
    world.game.roller = lambda dice, sides: [6] * dice
    for name, tick in {"Thug": 7, "Brute": 8, "Caleb": 12, "Mara": 15}.items():
        await world.act(GM, count.add, name)
        await world.act(GM, placing.move, name, tick)
    world.game.roller = world.dice
    await world.act(GM, count.begin)


async def act(world, name, action):
    return (await world.act(GM, named_actions.act, action, name)).entry.number


async def shoot(world, name, target, dice, **options):
    return (await world.act(GM, attack_actions.attack, target, named=name, dice=dice, **options)).entry.number


async def undo(world, *numbers):
    for number in numbers:
        await world.act(GM, undoing.undo, number)


async def undo_back_to(world, number):
    return await world.act(GM, undoing.undo, number, tapping=[f"Undo back to #{number}"])


async def state(world):
    return without_entry_numbers(await snapshot(world))


async def hit_caleb(world):
    declared = await shoot(world, "Thug", "Caleb", None)
    return declared, (await world.act(ANN, attack_actions.answer, declared, None, dice=HIT)).entry.number


async def test_an_older_action_lists_what_goes_with_it_and_changes_nothing_until_the_gm_agrees(fight):
    start = await state(fight)
    first, second, third = [await act(fight, name, "Recover") for name in ("Thug", "Brute", "Caleb")]
    played = await state(fight)
    with pytest.raises(Question) as asked:
        await undo(fight, first)
    listed = [f"• #{third} Caleb: Recover", f"• #{second} Brute: Recover", f"• #{first} Thug: Recover"]
    assert str(asked.value).splitlines()[1:] == listed
    assert (await state(fight), await fight.tension()) == (played, 2)
    undone = await undo_back_to(fight, first)
    assert (undone.later, await state(fight), await fight.tension()) == (2, start, 1)
    await fight.act(GM, undoing.redo, undone.report.entry.number)
    assert await state(fight) == played


async def test_a_jam_cannot_outlive_the_shot_that_caused_it(fight):
    start = await state(fight)
    shot = await shoot(fight, "Thug", "Brute", "118", weapon="Gatling")
    await act(fight, "Thug", "Clear a Jam")
    await undo_back_to(fight, shot)
    assert await state(fight) == start


async def test_the_latest_action_goes_with_its_own_revisions_unasked(fight):
    start = await state(fight)
    blow = await shoot(fight, "Thug", "Brute", CRITICAL, weapon="Brass Knuckles")
    await fight.act(GM, benefits.take_benefit, blow, Benefit.QUALITY)
    assert (await state(fight))["Brute", "tick"] == 11
    await undo(fight, blow)
    assert await state(fight) == start


async def test_a_wound_from_the_gm_is_a_step_too(fight):
    start = await state(fight)
    wound = (await fight.act(GM, track_actions.adjust, Track.VITALITY, "=0", "Brute")).entry.number
    await act(fight, "Thug", "Recover")
    await undo_back_to(fight, wound)
    assert await state(fight) == start


async def test_an_award_is_no_part_of_the_fight(fight):
    action = await act(fight, "Thug", "Recover")
    await fight.act(GM, advancing.award, 5, 0)
    second_award = (await fight.act(GM, advancing.award, 2, 0)).entry.number
    await act(fight, "Brute", "Recover")
    await undo(fight, second_award)
    await undo_back_to(fight, action)
    assert (await fight.sheet()).value(Track.XP) == 5


async def test_a_turn_that_an_undo_started_goes_back_too(fight):
    await fight.act(GM, count.end)
    await fight.act(GM, track_actions.adjust, Track.VITALITY, "=0", "Brute")
    healed = (await fight.act(GM, track_actions.adjust, Track.VITALITY, "+1", "Brute")).entry.number
    await start_the_fight(fight)
    action = await act(fight, "Thug", "Recover")
    await undo(fight, healed)
    assert (the_count(await snapshot(fight)).clock, await fight.tension()) == (12, 3)
    await undo(fight, action)
    assert (the_count(await snapshot(fight)).clock, await fight.tension()) == (7, 2)


async def test_an_attack_that_was_answered_goes_back_with_its_answer(fight):
    declared, _ = await hit_caleb(fight)
    await undo_back_to(fight, declared)
    assert [each.kind for each in (await snapshot(fight)).boards if each.open] == ["fight"]


async def test_a_fight_that_was_mended_after_its_end_stays_over_until_that_is_put_back(fight):
    hit = await shoot(fight, "Thug", "Brute", HIT)
    wounded = (await fight.sheet("Brute")).vitality
    await act(fight, "Brute", "Wait")
    end = (await fight.act(GM, count.end)).entry.number
    mended = (await fight.act(GM, undoing.undo, hit)).report.entry.number
    assert wounded < (await fight.sheet("Brute")).vitality == 9
    with pytest.raises(Refusal, match=f"Press Redo on #{mended} first"):
        await undo(fight, end)
    await fight.act(GM, undoing.redo, mended)
    await undo(fight, end)
    await undo_back_to(fight, hit)
    assert ((await fight.sheet("Brute")).vitality, the_count(await snapshot(fight)).clock) == (9, 7)


async def test_undos_are_put_back_in_the_reverse_order(fight):
    await act(fight, "Thug", "Recover")
    await act(fight, "Brute", "Recover")
    played = await state(fight)
    first, second = [(await fight.act(GM, undoing.undo)).report.entry.number for _ in range(2)]
    with pytest.raises(Refusal, match=f"#{second} .* Press its Redo first"):
        await fight.act(GM, undoing.redo, first)
    for number in (second, first):
        await fight.act(GM, undoing.redo, number)
    assert await state(fight) == played
