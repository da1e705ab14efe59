"""Attacks with no Pool hit with no roll. Every figure is worked out from the book."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.foes import npcs
from engine.actions.talents import talent_actions
from engine.errors import Refusal
from tests.support.field import Field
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


@pytest.fixture
async def field(database):
    field = await Field(database).between()
    field.game.roller = lambda dice, sides: [min(7, sides)] * dice
    return field


@pytest.mark.parametrize(
    ("foe", "ability", "metres", "is_a_cone"),
    [
        ("Stormcaller", "Static Burst", 20, False),
        ("Bone Sentinel", "Shard Burst", 20, False),
        ("Mirror Haunt", "Shatter-Scream", 20, False),
        ("Iron Revenant", "Boiler Scream", 20, True),
        ("Sand Leviathan", "Surfacing Breach", 6, False),
        ("Sand Leviathan", "Sand Wake", 10, True),
    ],
)
async def test_on_a_line_it_catches_everyone_in_its_range(field, foe, ability, metres, is_a_cone):
    await field.meet({foe: 50, "Ada": 50 - metres, "Thug": 49 - metres, "Ben": 50 + metres})
    used = await field.use(GM, ability, "Ada" if is_a_cone else None, foe)
    caught = {used.people[each].name for each in used.entry.detail.others}
    assert caught == ({"Ada"} if is_a_cone else {"Ada", "Ben"})


@pytest.mark.parametrize(
    ("foe", "ability", "weapon", "metres"),
    [
        ("Vulture Sand-Rider", "Harpoon Line", "Harpoon", 20),
        ("Khan Draven Ash-Blood", "Short Throw", "Throwing Knives", 20),
        ("Glass-Walker", "Long Tail", "Lash", 5),
    ],
)
async def test_an_attack_reaches_as_far_as_the_book_says(field, foe, ability, weapon, metres):
    await field.meet({foe: 50, "Ada": 50 - metres, "Ben": 49 - metres})
    assert ability in (await field.sheet(foe)).sheet.talents
    with pytest.raises(Refusal, match=f"reaches {metres} m"):
        await field.act(GM, attack_actions.attack, "Ben", weapon=weapon, named=foe)
    assert (await field.act(GM, attack_actions.attack, "Ada", weapon=weapon, named=foe)).entry.roll.damage


async def test_a_phantom_is_a_bystander_with_a_giants_strength(field):
    await field.act(GM, npcs.add, "Grave Gas Phantom")
    assert "Giant's Fugue" in (await field.sheet("Grave Gas Phantom")).sheet.talents
    rolls = [await field.roll(GM, check, character="Grave Gas Phantom") for check in ("lore", "stealth", "brawl")]
    assert [len(each.entry.roll.dice) for each in rolls] == [3, 3 + 2, 3 + 2 + 2]
