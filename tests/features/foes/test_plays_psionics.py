"""Psionic foes cast with their Pool, feed Tension and pay nothing. Every figure is worked out from the book."""

import pytest

from engine.actions.characters import characters
from engine.actions.foes import npcs
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling, talent_actions
from engine.actions.undo import undoing
from engine.content.talents import TALENTS
from engine.errors import Refusal
from tests.support.script import always
from tests.support.world import GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)

SEER = {name for name, each in TALENTS.items() if each.list == "Seer"}


async def tolls(world, name):
    foe = await world.sheet(name)
    return foe.strain, foe.erosion, foe.owed


@pytest.mark.parametrize(
    ("foe", "echo", "talents"),
    [
        ("Vulture Mirage-Weaver", 3, {"The Nudge", "Veil of Silence", "Phantom Pain"}),
        ("Circle Initiate", 2, {"Glimpse"}),
        ("Circle Archivist", 4, {"Glimpse", "The Fatal Reading", "Object Reading", "Thread-Walker"}),
        ("Elder Rhun", 5, SEER),
        ("Doc Holliday", 3, set()),
        ("Director Kael", 5, set()),
    ],
)
async def test_its_echo_and_its_talents(world, foe, echo, talents):
    await world.act(GM, npcs.add, foe)
    sheet = (await world.sheet(foe)).sheet
    assert (sheet.attributes["ECHO"], {name for name, rank in sheet.talents.items() if rank}) == (echo, talents)
    assert "Seasoned Caster" in sheet.talents


@pytest.mark.parametrize(
    ("foe", "talent", "target", "face", "pool", "tn", "tension"),
    [
        ("Vulture Mirage-Weaver", "Veil of Silence", None, 7, 6, 11, 1),
        ("Vulture Mirage-Weaver", "Phantom Pain", "Caleb", 7, 6, 13, 1),
        ("Vulture Mirage-Weaver", "Phantom Pain", "Caleb", 3, 6, 13, 1),  # It fails, which costs anyone else 1 Strain.
        ("Elder Rhun", "Prophecy of Doom", "Caleb", 8, 10, 15, 2),
        ("Elder Rhun", "The Rewind", None, 8, 10, 16, 2),
    ],
)
async def test_it_casts_with_its_pool_and_pays_only_tension(world, foe, talent, target, face, pool, tn, tension):
    await world.act(GM, npcs.add, foe)
    world.game.roller = always(face)
    roll = (await world.act(GM, talent_actions.use, talent, target, foe)).entry.roll
    assert (len(roll.dice), roll.declaration.tn, roll.success) == (pool, tn, face > 3)
    assert (await tolls(world, foe), await world.tension()) == ((0, 0, 0), tension)
    await world.act(GM, undoing.undo)
    assert await world.tension() == 0


async def test_an_initiate_glimpses_its_own_roll_again_and_again_for_nothing(world):
    await world.act(GM, npcs.add, "Circle Initiate")
    for _ in range(2):  # Anyone's first in a scene is free.
        world.game.roller = always(3)
        await world.roll(GM, "lore", character="Circle Initiate")
        world.game.roller = always(7)
        await world.act(GM, talent_actions.use, "Glimpse", None, "Circle Initiate", tapping=["3"])
    assert await tolls(world, "Circle Initiate") == (0, 0, 0)


async def test_a_psionic_townsman_channels_whatever_the_gm_names_up_to_his_echo(world):
    await world.act(GM, npcs.add, "Doc Holliday")
    world.game.roller = always(7)
    typed = RollInput(note="Mend", character="Doc Holliday")
    assert len((await world.act(GM, channeling.channel, 3, typed)).entry.roll.dice) == 5
    assert await tolls(world, "Doc Holliday") == (0, 0, 0)
    with pytest.raises(Refusal, match="needs ECHO 4"):
        await world.act(GM, channeling.channel, 4, typed)


async def test_any_other_npc_still_pays(world):
    await world.act(GM, characters.create, "Hedge Witch", "Pool 6, ECHO 3, Talents: Phantom Pain", npc=True)
    world.game.roller = always(3)
    await world.act(GM, talent_actions.use, "Phantom Pain", "Caleb", "Hedge Witch")
    assert await tolls(world, "Hedge Witch") == (1, 1, 0)
