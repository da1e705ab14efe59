"""A card says whom an effect spared and what is left to the GM, and hints at nothing that the bot has done."""

import pytest

from tests.support.casting import BRUTE, FAILS, THIRTEEN, WITCH
from tests.support.fighting import first_card, set_vitality
from tests.support.homebrew import brew
from tests.support.talents import give

PACK = """
[Fearless]
kind = "condition"
rules = [{ on = "always", do = { immune = ["fear", "psionic", "Prone"] } }]

[Trip]
mettle = 1
rules = [{ on = "hit", do = { condition = "Prone" } }]

[Glare]
rules = [{ on = "use", counts_as = "fear", do = { strain = 2 } }]

[Jolt]
rules = [{ on = "use", to = "ally", counts_as = "fear", do = { strain = 2 } }]
"""


@pytest.fixture
async def witch(club):
    cy = club.join("cy")
    await cy.do("character create", name="Witch", sheet=WITCH)
    (await brew(club.gm, PACK)).lacks("⚠️")
    for name in ("Brute", "Ogre"):
        await club.gm.do("character create", name=name, sheet=BRUTE, npc=True)
        await club.gm.roll("Stealth", "5555", character=name)
    await club.gm.do("condition add", name="Fearless", character="Brute")
    talents = ("Mass Hysteria", "Paralytic Touch", "Iron Skin", "Surface Read")
    await give(club, "Witch", *talents, own=[("Trip", 0), ("Glare", 0), ("Jolt", 0)])
    return cy


async def test_an_immune_target_is_named_only_while_the_cast_succeeds(witch):
    used = await witch.do("talent", "875555" + FAILS, name="Mass Hysteria", target="Brute, Ogre")
    roll = first_card(used).says("Brute is immune to fear").lacks("Ogre is immune")
    used.says("Ogre ❌ fails").lacks("Brute ❌")
    await witch.pick(await witch.press(roll, "Push"), "8", "5")
    roll.lacks("immune")


async def test_an_only_target_who_is_immune_to_psionics_is_named_and_not_asked(witch):
    used = await witch.do("talent", THIRTEEN, name="Paralytic Touch", target="Brute")
    assert used.says("Brute is immune to psionic").lacks("Resist").buttons == ["Push: reroll a die · 1 Mettle"]


@pytest.mark.parametrize("talent", ["Glare", "Jolt"])
async def test_a_talent_with_no_roll_names_the_immune_and_falls_on_nobody_else(witch, talent):
    (await witch.do("talent", name=talent, target="Brute")).says("Brute is immune to fear").lacks("Strain")


async def test_a_condition_that_a_hit_cannot_give_is_named_and_a_miss_tells_nothing(witch):
    (await witch.do("attack", "332", target="Brute", mods="Trip")).lacks("immune")
    hit = await witch.do("attack", "776", target="Brute", mods="Trip")
    hit.says("Brute is immune to Prone").lacks("now Prone")


async def test_a_hit_says_what_its_weapon_leaves_to_the_gm(club, witch):
    (await witch.do("attack", "776", target="Ogre")).says("damage").lacks("Left to the GM")
    await club.gm.do("character edit", character="Witch", sheet="Weapon: LeMat")
    (await witch.do("attack", "776", target="Ogre")).says("Left to the GM: its shotgun barrel")


async def test_only_a_talent_whose_steps_are_the_gms_to_spend_hints_at_them(witch):
    (await witch.do("talent", "875555", name="Iron Skin")).says("+1 Step").lacks("Each Step")
    (await witch.do("talent", "775555", name="Surface Read", target="Ogre")).says("Each Step")


async def test_a_channeled_answer_leaves_nothing_to_apply_and_its_reduction_is_told_once(club, witch):
    await give(club, "Brute", "Kinetic Dampener")
    shot = first_card(await witch.do("attack", "776", target="Brute"))
    used = await club.gm.do("talent", "7755", name="Kinetic Dampener", character="Brute")
    assert "Apply" not in used.says("+1 Step").lacks("Each Step").buttons
    assert shot.text.count("Kinetic Dampener") == 1


async def test_healing_that_could_give_nothing_back_is_refused_and_costs_nothing(club):
    await give(club, "Caleb", "Second Wind")
    (await club.ann.do("talent", name="Second Wind")).refuses("Caleb has no Vitality to get back")
    await set_vitality(club, "Caleb", 9)
    (await club.ann.do("talent", name="Second Wind")).says("heals 1", "Mettle 1/3 (was 3)")


async def test_the_frightened_are_said_to_flee(witch):
    used = await witch.do("talent", "875555" + FAILS, name="Mass Hysteria", target="Ogre")
    used.says("now Frightened (must flee, which is left to the GM")
