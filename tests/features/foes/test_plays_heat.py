"""The Iron Revenant's Heat Aura: after three attacks with metal from Close, each one more costs 1 Vitality."""

import pytest

from engine.actions.undo import undoing
from tests.support.lairs import Lair, sum_of

REVENANT, MISS = "Iron Revenant", sum_of(8)


async def strike(lair, attacker, weapon):
    await lair.turn_of(attacker)
    return await lair.attack(attacker, REVENANT, MISS, weapon)


@pytest.mark.parametrize(
    ("attacker", "weapon", "distance", "lost"),
    [
        ("Bo", "Saber", None, [0, 0, 0, 1, 2]),
        ("Ada", "Peacemaker", 5, [0, 0, 0, 1, 2]),
        ("Ada", "Peacemaker", 6, [0] * 5),
        ("Ada", "Peacemaker", None, [0, 0, 0, 1, 2]),
        ("Bo", "Unarmed", 2, [0] * 5),
    ],
)
async def test_metal_burns_its_wielder_from_the_fourth_attack(world, attacker, weapon, distance, lost):
    lair = await Lair(world).open(REVENANT, distance=distance)
    assert "Heat Aura" in (await lair.sheet(REVENANT)).sheet.talents
    for each in lost:
        await strike(lair, attacker, weapon)
        assert await lair.vitality(attacker) == 20 - each


async def test_a_push_counts_no_second_attack_and_an_undo_takes_one_back(world):
    lair = await Lair(world).open(REVENANT)
    await strike(lair, "Bo", "Saber")
    second = await strike(lair, "Bo", "Saber")
    await lair.push(second, 3, "5")
    assert await lair.conditions("Bo") == {"Hot Steel"}
    await lair.gm(undoing.undo, second.entry.number)
    assert await lair.conditions("Bo") == {"Warm Steel"}
