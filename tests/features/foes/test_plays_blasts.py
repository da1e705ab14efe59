"""Attacks with no Pool hit with no roll. Every figure is worked out from the book."""

import pytest

from engine.actions.characters import characters
from engine.actions.foes import npcs
from engine.actions.talents import talent_actions
from tests.support.world import GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

FAILS, PASSES = "22", "88"  # of two dice, against any TN from 11 to 16


async def blast(world, foe, ability, dice):
    """Use it on one with no armour and one with Armor 2. Give the damage and the conditions of each."""
    await world.act(GM, npcs.add, foe, None)
    for name, armor in (("Bare", 0), ("Plated", 2)):
        sheet = f"GRIT 2, QUICK 2, ECHO 2, Pool 2, Vitality 30, Armor {armor}, Weapon: Peacemaker"
        await world.act(GM, characters.create, name, sheet, npc=True)
    await world.act(GM, talent_actions.use, ability, "Bare, Plated", foe, dice=dice)
    assert not world.dice.faces
    caught = [await world.sheet(name) for name in ("Bare", "Plated")]
    return [(30 - each.vitality, {condition.name for condition in each.conditions}) for each in caught]


@pytest.mark.parametrize(
    ("foe", "ability", "dice", "bare", "plated"),
    [
        ("Stormcaller", "Static Burst", FAILS + PASSES, (3, set()), (1, set())),
        ("Bone Sentinel", "Shard Burst", FAILS + PASSES, (3, {"Bleed"}), (1, set())),
        ("Iron Revenant", "Boiler Scream", FAILS + PASSES, (2, {"Suppressed"}), (0, set())),
        ("Mirror Haunt", "Shatter-Scream", "", (2, {"Bleed"}), (0, {"Bleed"})),
        ("Sand Leviathan", "Surfacing Breach", FAILS + PASSES, (8, {"Prone"}), (0, set())),
        ("Sand Leviathan", "Sand Wake", "", (3, {"Prone"}), (1, {"Prone"})),
    ],
)
async def test_it_hits_everyone_named_for_its_rating_less_armour(world, foe, ability, dice, bare, plated):
    assert await blast(world, foe, ability, dice) == [bare, plated]
