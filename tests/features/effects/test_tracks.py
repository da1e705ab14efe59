import random
from contextlib import suppress

import pytest

from engine.actions.characters import characters
from engine.actions.effects import condition_actions, track_actions
from engine.errors import MemoryOwed, Refusal
from engine.rules.sheets.tracks import Track
from tests.support.world import ANN, BOB


async def test_any_run_of_changes_keeps_every_track_to_its_rules(world):
    chance, expected = random.Random(2), {"mettle": 3, "strain": 0, "erosion": 0, "vitality": 10, "owed": 0}
    for _ in range(200):
        track, amount = chance.choice(["mettle", "strain", "erosion", "vitality"]), chance.randint(-4, 4)
        with suppress(Refusal):
            await world.act(ANN, track_actions.adjust, Track(track), f"{amount:+}")
        value = expected[track] + amount
        if track == "mettle" and value < 0:
            value = expected[track]
        if track == "strain" and value > 6:
            expected["vitality"] = max(-4, expected["vitality"] - (value - 6))
        if track == "erosion" and value >= 7:
            value, expected["owed"] = 0, min(5, expected["owed"] + 1)
        low, high = {"mettle": (0, 3), "strain": (0, 6), "erosion": (0, 6), "vitality": (-4, 10)}[track]
        expected[track] = max(low, min(high, value))
        caleb = await world.sheet()
        assert {name: getattr(caleb, name) for name in expected} == expected


@pytest.mark.parametrize(
    ("track", "value", "check", "dice"),
    [
        ("strain", 2, "initiative", 5),
        ("strain", 3, "initiative", 4),
        ("strain", 3, "ballistics", 6),
        ("strain", 6, "initiative", 3),
        ("strain", 6, "6", 5),
        ("erosion", 2, "awareness", 4),
        ("erosion", 3, "awareness", 2),
        ("erosion", 4, "quick + insight", 4),
        ("erosion", 5, "quick + insight", 2),
        ("erosion", 5, "initiative", 3),
        ("erosion", 7, "initiative", 2),
        ("erosion", 7, "quick + force", 1),
        ("vitality", 6, "ballistics", 6),
        ("vitality", 5, "ballistics", 5),
        ("vitality", 5, "awareness", 4),
        ("vitality", 5, "6", 6),
    ],
)
async def test_the_sheet_adds_its_own_penalties(world, track, value, check, dice):
    await world.act(ANN, characters.edit, None, "Erosion cap 9")
    await world.act(ANN, track_actions.adjust, Track(track), f"={value}")
    assert len((await world.roll(ANN, check, "5" * dice)).entry.roll.dice) == dice


@pytest.mark.parametrize(
    ("name", "mods", "check", "typed", "dice"),
    [
        ("suppressed", None, "6", None, 4),
        ("suppressed", None, "6", "suppressed", 4),
        ("suppressed", None, "6", "without suppressed", 6),
        ("Shiver", None, "awareness", None, 3),
        ("Shiver", None, "ballistics", None, 6),
        ("Shiver", None, "6", None, 6),
        ("Broken arm", "-1 die, off-hand", "6", None, 3),
        ("Broken arm", "-1 die, off-hand", "6", "without broken arm", 6),
        ("Hurt 2", "-1 die", "6", "without hurt 2", 6),
    ],
)
async def test_conditions(world, name, mods, check, typed, dice):
    await world.act(ANN, condition_actions.add, name, None, mods)
    assert len((await world.roll(ANN, check, "5" * dice, mods=typed)).entry.roll.dice) == dice


async def test_a_flicker_can_never_be_risked_at_the_cap_or_in_debt(world):
    await world.act(ANN, track_actions.adjust, Track.STRAIN, "=6")
    with pytest.raises(Refusal, match="Depleted"):
        await world.roll(ANN, "6", bleed=1)
    await world.act(BOB, track_actions.adjust, Track.EROSION, "=8")
    with pytest.raises(MemoryOwed):
        await world.roll(BOB, "6", desperation=True)


@pytest.mark.parametrize(("check", "mettle"), [("sailing", 3), ("ballistics", 1), ("40", 3)])
async def test_a_refused_roll_costs_nothing(world, check, mettle):
    await world.act(ANN, track_actions.adjust, Track.METTLE, f"={mettle}")
    with pytest.raises(Refusal):
        await world.roll(ANN, check, desperation=True, bleed=1)
    assert (await world.sheet()).mettle == mettle


async def test_editing_keeps_tracks(world):
    await world.act(ANN, track_actions.adjust, Track.STRAIN, "+2")
    await world.act(ANN, track_actions.adjust, Track.VITALITY, "-3")
    await world.act(ANN, characters.edit, None, "IRON 4, GRIT 5")
    caleb = await world.sheet()
    assert (caleb.strain, caleb.vitality, caleb.mettle, caleb.sheet.skills["Ballistics"]) == (2, 7, 4, 3)
