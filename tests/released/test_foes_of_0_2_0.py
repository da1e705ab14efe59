"""A fight that 0.2.0 left running goes on with its foes as they were: through a migration, and through a file.

0.2.0 made the export, and then gave the results below for the same attacks, with every die a 7.
"""

import json
from pathlib import Path

import pytest
import sqlalchemy as sa

from engine.actions.attacks import attack_actions
from engine.actions.campaign import campaign_data
from engine.actions.characters import characters
from engine.actions.fights import count
from engine.actions.foes import encounter_lists
from engine.store.connect import connect
from tests.released.test_upgrades import store_as_schema
from tests.support.campaign_files import read_campaign
from tests.support.world import ANN, GM, World

EXPORT = (Path(__file__).parent / "0.2.0-foes.json").read_bytes()
# The attacker, the target and the weapon; then the target's Vitality and conditions.
AS_0_2_0_PLAYED_IT = [
    ("Hank", "Fen-Wraith", "Peacemaker", 5, ["Concussion"]),
    ("Hank", "Consortium Rail-Guard", "Peacemaker", 5, []),
    ("Hank", "The Brood Mother", "Peacemaker", 27, []),
    ("Hank", "Elder Rhun", "Peacemaker", 6, []),
    ("Fen-Wraith", "Hank", "Cold Touch", 57, []),
    ("Vulture Mirage-Weaver", "Hank", "Bowie Knife", 55, []),
    ("Stormcaller", "Hank", "Static Burst", 52, []),
    ("The Brood Mother", "Hank", "Tendril Lash", 49, []),
]


@pytest.fixture(params=["migrated", "imported"])
async def old(request, tmp_path):
    url, file = f"sqlite:///{tmp_path / 'old.db'}", json.loads(EXPORT)
    if request.param == "migrated":
        with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
            store_as_schema(connection, file, "0002")
    world = World(await connect(url))
    world.guild, world.game.roller = file["guild_id"], lambda dice, sides: [min(7, sides)] * dice
    if request.param == "imported":
        await world.act(GM, campaign_data.restore, read_campaign(EXPORT))
    yield world
    await world.game.close()


async def test_the_fight_goes_on_as_it_would_have(old):
    for attacker, target, weapon, vitality, conditions in AS_0_2_0_PLAYED_IT:
        await old.act(GM, attack_actions.attack, target, weapon=weapon, named=attacker, mods="+3")
        hit = await old.sheet(target)
        assert (hit.vitality, hit.strain, [each.name for each in hit.conditions]) == (vitality, 0, conditions)
    fighters = (await old.look(GM, count.behind_the_screen)).order
    assert len(fighters) == 7 and not any(each.sheet.talents for each in fighters if each.npc)
    assert (await old.sheet("The Brood Mother")).vitality == 27


async def test_a_foe_added_to_it_now_has_its_abilities(old):
    (joined,) = await old.act(GM, count.add, "Bone Sentinel")
    assert "Shard Burst" in joined.character.sheet.talents


async def test_an_old_npc_keeps_its_tier_in_a_budget(old):
    assert (await old.look(GM, encounter_lists.one, "Posse")).budget.points == 3


async def test_a_players_own_talent_does_not_become_the_ability_of_that_name(old):
    text = (await old.look(ANN, characters.editable, "Hank")).text
    await old.act(ANN, characters.edit, "Hank", text.replace("Armor 2", "Armor 3"))
    sheet = (await old.sheet("Hank")).sheet
    talents = await old.look(GM, lambda table: table.book.talents_of(sheet))
    assert [(each.name.title(), each.rules) for each in talents] == [("Flying", ()), ("Regeneration", ())]
