import random

import pytest

from engine.actions.campaign import setup, tension
from engine.actions.characters import characters, memories
from engine.actions.effects import track_actions
from engine.actions.rolls import benefits, offers, rerolls
from engine.actions.scenes import rests
from engine.errors import Refusal
from engine.rules.consequences import Price
from engine.rules.editions import Benefit
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from tests.support.effort import EVERYTHING, effort
from tests.support.script import CALEB
from tests.support.world import ANN, GM, World


async def state(world):
    caleb = await world.sheet()
    return {"tension": await world.tension()} | {
        track.value: caleb.value(track)
        for track in (Track.METTLE, Track.STRAIN, Track.EROSION, Track.VITALITY, Track.OWED)
    }


async def test_after_any_run_of_pushes_the_final_dice_decide(database):
    """One table Pushes; its twin rolls the final dice outright."""
    chance, seen = random.Random(3), set()

    def roller(count, sides):
        return chance.choices(range(1, 9), weights=(9, 2, 1, 1, 1, 1, 1, 3), k=count)

    for _ in range(effort(quick=15, full=120)):
        edition, strain, erosion = chance.choice(["full", "short"]), chance.choice([0, 5]), chance.choice([0, 6])
        declared = {"bleed": chance.randint(0, 3), "desperation": chance.random() < 0.4}
        pusher, twin = World(database), World(database)
        for world in (pusher, twin):
            await world.act(GM, setup.setup, None, edition)
            await world.act(ANN, characters.create, "Caleb", f"{CALEB}, Mettle 9")
            await world.act(ANN, track_actions.adjust, Track.STRAIN, f"={strain}")
            await world.act(ANN, track_actions.adjust, Track.EROSION, f"={erosion}")
        pusher.game.roller = roller
        entry = (await pusher.roll(ANN, "2", **declared)).entry
        pushes = 0
        for position in chance.sample(range(len(entry.roll.dice)), len(entry.roll.dice)):
            if entry.roll.outcome.backlash == "breach":
                break
            before = await state(pusher)
            entry, pushes = (await pusher.act(ANN, rerolls.push, entry.number, position)).roll.entry, pushes + 1
            after = await state(pusher)
            seen |= {"break undone"} if erosion and after["erosion"] > before["erosion"] == 0 else set()
            seen |= {"left the cap"} if after["strain"] < before["strain"] == 6 else set()
        script = [die[0] for die in entry.roll.dice] + [face for die in entry.roll.dice for face in die[1:]]
        await twin.roll(ANN, "2", "".join(map(str, script)), **declared)
        expected = await state(twin)
        assert await state(pusher) == expected | {"mettle": expected["mettle"] - pushes}
    if EVERYTHING:
        assert seen == {"break undone", "left the cap"}


async def test_a_flicker_past_the_cap_costs_vitality_and_a_push_returns_it(world):
    number = (await world.roll(ANN, "2", "55 44", bleed=2)).entry.number
    await world.act(ANN, track_actions.adjust, Track.STRAIN, "+6")
    await world.act(ANN, rerolls.push, number, 2, dice="1")
    assert await state(world) == {"tension": 1, "mettle": 2, "strain": 6, "erosion": 0, "vitality": 9, "owed": 0}
    await world.act(ANN, rerolls.push, number, 3, dice="1")
    assert await state(world) == {"tension": 0, "mettle": 1, "strain": 6, "erosion": 1, "vitality": 10, "owed": 0}


async def test_a_pool_rolled_since_is_left_alone(world):
    number = (await world.roll(ANN, "2", "55 1", bleed=1)).entry.number
    await world.act(GM, tension.roll, dice="4")
    await world.act(ANN, rerolls.push, number, 0, dice="6")
    assert await world.tension() == 0
    await world.act(GM, tension.add, 2)
    revised = await world.act(ANN, rerolls.push, number, 2, dice="6")
    assert (await world.tension(), (await world.sheet()).strain, [each.track for each in revised.missed]) == (
        2,
        0,
        ["tension"],
    )


async def test_an_exploded_die_is_replaced_whole_and_each_die_once(world):
    await world.act(ANN, characters.edit, None, "Mettle 9")
    number = (await world.roll(ANN, "2", "82 1", desperation=True)).entry.number
    assert (await world.act(ANN, rerolls.push, number, 0, dice="8 8 3")).roll.entry.roll.dice == ((8, 8, 3), (2,))
    with pytest.raises(Refusal, match="once"):
        await world.act(ANN, rerolls.push, number, 0)
    assert (await state(world))["strain"] == 0


@pytest.mark.parametrize(
    "closes",
    [
        lambda world, number: world.roll(ANN, "1", "5"),
        lambda world, number: world.act(GM, rests.start_session),
        lambda world, number: world.act(GM, rests.short_rest),
        lambda world, number: world.act(GM, rests.camp),
        lambda world, number: world.act(ANN, benefits.take_benefit, number, Benefit.NARRATIVE),
        lambda world, number: world.act(ANN, memories.burn, Pillar.ROOT),
    ],
)
async def test_what_closes_a_roll(world, closes):
    await world.act(ANN, track_actions.adjust, Track.EROSION, "=6")
    number = (await world.roll(ANN, "2", "88 11", bleed=2)).entry.number
    await closes(world, number)
    with pytest.raises(Refusal, match="closed"):
        await world.act(ANN, rerolls.push, number, 2)
    assert (await world.sheet()).mettle == 3


async def test_a_breach_stands(world):
    number = (await world.roll(ANN, "1", "5 111", bleed=3)).entry.number
    with pytest.raises(Refusal, match="Breach"):
        await world.act(ANN, rerolls.push, number, 1)


async def test_a_push_withdraws_an_offer(world):
    number = (await world.roll(ANN, "2", "66")).entry.number
    await world.act(GM, offers.offer, number, Price.TIME)
    await world.act(ANN, rerolls.push, number, 0, dice="1")
    with pytest.raises(Refusal, match="No cost"):
        await world.act(ANN, offers.answer, number, accept=True)


async def test_benefits_in_the_short_edition(world):
    await world.act(GM, setup.setup, None, "short")
    failed = await world.roll(ANN, "2", "88", tn="17")
    assert Benefit.STEP not in failed.benefits and Benefit.NARRATIVE in failed.benefits
    await world.act(ANN, track_actions.adjust, Track.STRAIN, "=3")
    await world.act(ANN, track_actions.adjust, Track.METTLE, "=0")
    number = (await world.roll(ANN, "2", "77", tn="5", mods="+5")).entry.number
    with pytest.raises(Refusal, match="Fatigued"):
        await world.act(ANN, benefits.take_benefit, number, Benefit.ADRENALINE)
    assert (await world.act(ANN, benefits.take_benefit, number, Benefit.STEP)).roll.entry.roll.steps == 5
