"""A fight that 0.2.0 stored, with conditions and prepaid Talents. `rolls.json` has what 0.2.0 made of each roll."""

import json
import shutil
from pathlib import Path

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.campaign import campaign_data
from engine.actions.effects.ground import speeds
from engine.actions.fights import placing, treatment_actions
from engine.actions.turns import fights
from engine.actions.undo import fixing, undoing
from engine.records.upgrades.effects import condition_to_3
from engine.store.connect import connect
from engine.store.mapping import ENTRIES
from tests.support.campaign_files import read_campaign
from tests.support.migrated import connect_migrated
from tests.support.world import BOB, GM, World

FOLDER = Path(__file__).parent / "0.2.0-effects"
DEAD_EYE_SHOT = 27


@pytest.fixture(params=["database", "export"])
async def old(request, tmp_path):
    file = read_campaign((FOLDER / "export.json").read_bytes())
    if request.param == "database":
        world = World(await connect(f"sqlite:///{shutil.copy(FOLDER / 'veil-lead.db', tmp_path)}"))
        world.guild = file.guild_id
    else:
        world = World(await connect_migrated(f"sqlite:///{tmp_path / 'game.db'}"))
        await world.act(GM, campaign_data.restore, file)
    world.game.roller = lambda dice, sides: [6] * dice
    yield world
    await world.game.close()


def figures(roll):
    return [roll.outcome.final_sum, roll.declaration.terms.tn, roll.success, roll.damage]


async def attack(world, target, named, weapon="Peacemaker", mods=None):
    """Attack, and take it back. Returns the roll, and the attacker as they were in between."""
    entry = (await world.act(GM, attack_actions.attack, target, weapon=weapon, mods=mods, named=named)).entry
    attacker = await world.sheet(named)
    await world.act(GM, undoing.undo, entry.number)
    return entry.roll, attacker


async def test_sheets_and_rolls_are_as_they_were(old):
    for stored in json.loads((FOLDER / "export.json").read_bytes())["characters"]:
        now = await old.sheet(stored["name"])
        assert (now.mettle, now.vitality) == (stored["mettle"], stored["vitality"])
        assert [each.name for each in now.conditions] == [each["name"] for each in stored["conditions"]]
        for part in ("attributes", "skills", "talents"):
            assert getattr(now.sheet, part) == stored["sheet"][part]
    for number, then in json.loads((FOLDER / "rolls.json").read_bytes()).items():
        assert figures((await old.look(GM, lambda table, at=int(number): table.rows.get(ENTRIES, at))).roll) == then

    # WR 3, 1 Step and Dead Eye's 2, less 1 Armor. A TN of 12 takes away just the Step.
    fixed = await old.act(GM, fixing.fix, DEAD_EYE_SHOT, "12")
    assert (figures(fixed.roll.entry.roll), (await old.sheet("Slick")).vitality) == ([12, 12, True, 4], 21)


async def test_conditions_and_prepaid_talents_still_act(old):
    tns = {("Dug", "Peacemaker"): 12, ("Dug", "Saber"): 8, ("Cut", "Peacemaker"): 8, ("Cut", "Saber"): 6}
    tns |= {("Slick", "Peacemaker"): 11, ("Slick", "Saber"): 11}
    for (target, weapon), tn in tns.items():
        assert (await attack(old, target, "Gushing", weapon))[0].declaration.terms.tn == tn, (target, weapon)
    assert len((await old.roll(GM, "stealth", character="Slick")).entry.roll.dice) == 3

    # Mara is Prone and Concussed: QUICK 2 + Finesse 2 is untouched, and SAVVY 3 + Medicine 2 loses two.
    assert [len((await old.roll(BOB, check)).entry.roll.dice) for check in ("finesse", "medicine")] == [4, 3]
    brawl, _ = await attack(old, "Dug", "Mara", "Unarmed")
    assert [(each.name, each.value) for each in brawl.declaration.modifiers] == [("Prone", -2)]
    getaway = (await old.roll(BOB, "stealth", mods="The Getaway")).entry.roll
    assert (getaway.outcome.final_sum, (await old.sheet("Mara")).mettle) == (15, 2)
    shot, caleb = await attack(old, "Gushing", "Caleb", mods="Dead Eye")
    assert (shot.damage, caleb.mettle, caleb.prepaid) == (5, 1, {})

    await old.act(GM, placing.move, "Cut", 14)
    dazed, gushing = await old.sheet("Dazed"), await old.sheet("Gushing")
    assert (dazed.vitality, [each.name for each in dazed.conditions], gushing.vitality) == (29, ["Bleed"], 29)
    assert (await old.look(GM, fights.fighter_of, dazed)).tick == 10
    await old.act(GM, treatment_actions.treat, "Gushing", "stabilize", named="Mara")
    await old.act(GM, treatment_actions.treat, "Dazed", "first-aid", named="Mara")
    assert (await old.sheet("Gushing")).conditions == (await old.sheet("Dazed")).conditions == ()


async def test_prone_and_cover_act_on_a_line(old):
    mara, dug = await old.sheet("Mara"), await old.sheet("Dug")
    assert mara.sheet.speed > await old.look(GM, speeds.of, mara) == 2
    assert {"Rush", "Sprint"} <= set(dug.condition("Hard Cover").ended_by)
    cut = await old.sheet("Cut")  # Its label, Prone Melee, is only a modifier.
    assert await old.look(GM, speeds.of, cut) == cut.sheet.speed


def test_only_the_books_grappled_gains_its_speed():
    modifier = {"name": "Grappled", "track": "tn", "value": -2, "source": "grappled"}
    books = {"name": "Grappled", "against": [{"modifier": modifier}], "ends": "fight", "held_by": [3]}
    own = {"name": "Grappled", "modifiers": [{"name": "", "track": "pool", "value": -1, "source": None}]}
    limits = [[each["do"].get("most_speed") for each in condition_to_3(old)["rules"]] for old in (books, own)]
    assert limits == [[None, 0], [None]]
