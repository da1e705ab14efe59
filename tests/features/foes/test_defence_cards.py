"""A defence shows in a card's sum once it has acted, and nowhere before."""

import pytest

from tests.support.homebrew import brew
from tests.support.talents import give

ELEVEN, FOURTEEN = "652222", "772222"
STICK = "Stick (WR 2, Tempo 4, melee)"
PACK = """
[Scorch]
public = true
rules = [{ on = "use", counts_as = "fire", do = { damage = "1d4" } }]
[Flashover]
public = true
rules = [{ on = "use", counts_as = "Fire", resist = { check = "QUICK", tn = 13 }, do = { rating = 4 } }]
[Oiled]
kind = "condition"
rules = [{ on = "harmed", by = "Fire", do = { damage = 1, condition = "Singed", until = "scene" } }]
"""


async def meet(club, foe, name=None):
    await club.ann.do("character edit", sheet="Weapon: Peacemaker\nGear: Salt Rounds")
    await club.gm.do("npc add", name=name or foe, foe=foe)
    await club.gm.do("npc introduce", npc=name or foe)


async def test_a_peacemaker_does_a_fen_wraith_no_harm_and_a_miss_does_not_say_why(club):
    await meet(club, "Fen-Wraith")
    (await club.ann.do("attack", "332222", target="Fen-Wraith")).lacks("Ethereal", "Salt")
    hit = await club.ann.do("attack", "872222", target="Fen-Wraith")
    hit.says("0 damage", "(WR 3 + 1 Step) ×0 Ethereal").lacks("Grievous", "Salt", "Intercept")
    salted = await club.ann.do("attack", ELEVEN + "8", target="Fen-Wraith", mods="salt rounds")
    salted.says("6 damage", "Immune to its Grievous Wound").lacks("Arterial", "×2")


async def test_a_push_into_a_hit_brings_the_weakness_and_undo_and_redo_follow(club):
    await meet(club, "Glass-Walker")
    miss = (await club.ann.do("attack", "7322", target="Glass-Walker", weapon="Sledgehammer")).lacks("Brittle")
    await club.ann.pick(await club.ann.press(miss, "Push"), "3", "41")
    miss.says("6 damage", "(WR 4 − 1 armor) ×2 Brittle Glass")
    undone = await club.gm.do("gm undo", entry=miss.number)
    (await club.gm.sheet("Glass-Walker")).says("Vitality 8/8")
    await club.gm.press(undone, "Redo")
    (await club.gm.sheet("Glass-Walker")).says("Vitality 2/8")


async def test_the_sum_names_added_wr_ignored_armor_and_a_d8(club):
    await meet(club, "Threadripper")
    (await club.ann.do("attack", ELEVEN + "4", target="Threadripper")).says("Phase-Shift [4]: it misses after all")
    (await club.ann.do("attack", ELEVEN + "5", target="Threadripper")).says("2 damage", "Phase-Shift [5]: it connects")
    cut = await club.ann.do("attack", "6522", target="Threadripper", weapon="Saber")
    cut.says("3 damage", "WR 4 (with +1 Iron Sensitivity) − 1 armor").lacks("Phase", "Salt")
    await club.ann.do("character edit", sheet="Armor 2")
    asked = await club.gm.do("attack", target="Caleb", character="Threadripper")
    bite = await club.ann.press(asked.lacks("past armor"), "Take it", "6522222")
    bite.says("3 damage", "past armor: Phase-Mandibles")


async def test_a_player_says_what_an_attack_counts_as(club):
    await meet(club, "Tar Widow")
    assert "aim, Fire Damage" in await club.ann.suggestions("attack", "mods", "aim, fire")
    burnt = await club.ann.do("attack", ELEVEN, target="Tar Widow", mods="fire damage")
    burnt.says("With Fire Damage", "4 damage", "×2 Flammable")
    (await club.ann.roll("ballistics", mods="fire damage")).refuses("Fire Damage", "/attack")
    (await club.ann.roll("ballistics", ELEVEN, mods="+2 fire damage")).says("13 vs TN")


@pytest.mark.parametrize(("mods", "foe"), [("", "Fen-Wraith"), ("salt rounds", "Skin-Changer"), ("", "Threadripper")])
async def test_a_players_forecast_is_that_for_anyone_with_the_same_defense(club, mods, foe):
    await meet(club, foe, "Stranger")
    await club.gm.do("character edit", character="Stranger", sheet="Defense 10")
    await club.gm.do("character create", name="Plain", sheet="Pool 4, Defense 10", npc=True)
    await club.gm.do("npc introduce", npc="Plain")
    seen = []
    for name in ("Stranger", "Plain"):
        panel = await club.ann.do("attack", **({"mods": mods} if mods else {}))
        await club.ann.pick(panel, name)
        seen.append(panel.says("Expected damage").text.replace("Stranger", "X").replace("Plain", "X"))
    assert seen[0] == seen[1]


async def test_a_rules_damage_names_the_defences_that_it_met(club):
    (await brew(club.gm, PACK)).lacks("⚠️")
    await give(club, "Caleb", own=[("Scorch", 0), ("Flashover", 0)])
    for foe in ("Tar Widow", "Walking Dead", "Redeemer Purifier"):
        await club.gm.do("npc add", name=foe)
        await club.gm.do("npc introduce", npc=foe)
    (await club.ann.do("talent", name="Scorch", target="Walking Dead")).says("Walking Dead is immune to fire")
    (await club.ann.do("talent", "1", name="Scorch", target="Tar Widow")).says("takes 2 damage [1] (1 ×2 Flammable)")
    await club.ann.do("talent", "55222", name="Flashover", target="Tar Widow")
    (await club.gm.sheet("Tar Widow")).says(f"Vitality {8 - 2 - (4 - 1) * 2}/8")
    await club.ann.do("talent", "65222", name="Flashover", target="Redeemer Purifier")  # Fire-Hardened makes it 13.
    (await club.gm.sheet("Redeemer Purifier")).says("Vitality 9/9")
    await club.gm.do("condition add", name="Oiled", character="Mara")
    (await club.ann.do("talent", "2", name="Scorch", target="Mara")).says("takes 3 damage [2] (2 + 1 Oiled)", "Singed")


async def test_an_immunity_to_a_talent_or_a_track_is_told(club):
    await meet(club, "Bone Sentinel")
    await club.bob.do("character edit", sheet="Weapon: Peacemaker")
    await give(club, "Mara", "Surface Read", "Witch-Fire")
    read = await club.bob.do("talent", "552222", name="Surface Read", target="Bone Sentinel")
    read.says("Bone Sentinel is immune to Surface Read")
    shot = await club.bob.do("talent", "552222", name="Witch-Fire", target="Bone Sentinel")
    shot.says("Witch-Fire: Bone Sentinel takes no Strain (Construct)")


async def test_a_d8_and_the_defences_that_a_hit_met_outlast_an_export_and_a_restart(club):
    await meet(club, "Threadripper")
    await club.gm.do("character edit", character="Threadripper", sheet="Talents: Construct, Phase-Shift, Flammable")
    number = (await club.ann.do("attack", ELEVEN + "5", target="Threadripper")).says("2 damage").number
    file = await (await club.gm.do("gm export")).download()
    await club.gm.press(await club.gm.upload("gm import", *file), "Confirm")
    await club.restart()
    await club.gm.do("gm fix", entry=number, mods="fire damage")
    (await club.gm.sheet("Threadripper")).says("Vitality 8/12")
