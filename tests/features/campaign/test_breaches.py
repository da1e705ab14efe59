import json

import pytest


async def rolled(club, faces, **options):
    await club.gm.do("tension set", dice=6)
    return await club.gm.do("tension roll", faces, **options)


@pytest.mark.parametrize(
    ("face", "creature"), list(enumerate(["Hollow Man"] * 3 + ["Ashborn"] * 2 + ["Fen-Wraith"], 1))
)
async def test_a_breach_names_a_creature_that_can_be_added(club, face, creature):
    (await rolled(club, f"111456 {face}")).says("Rupture · Breach", f"{creature} (d6: {face})", "/npc add")
    (await club.gm.do("npc add", name=creature)).says(f"From the bestiary: {creature}")


@pytest.mark.parametrize(("town", "rupture"), [(False, "Reckoning"), (True, "Breach")])
async def test_five_ones_bring_a_creature(club, town, rupture):
    (await rolled(club, "111116 4", town=town)).says(rupture, "Ashborn")


@pytest.mark.parametrize(("faces", "town"), [("113456", False), ("111156", False), ("111456", True)])
async def test_no_other_rupture_does(club, faces, town):
    (await rolled(club, faces, town=town)).says("Rupture").lacks("Creature")


async def test_the_creature_is_stored_and_a_breach_from_before_has_none(club):
    number = (await rolled(club, "111456 6")).number
    await club.restart()
    (await club.gm.do("show", entry=number)).says("Fen-Wraith")

    name, data = await (await club.gm.do("gm export")).download()
    campaign = json.loads(data, object_hook=lambda each: {k: v for k, v in each.items() if k != "creature_face"})
    (there,) = club.elsewhere(club.gm)
    await there.upload("gm import", name, json.dumps(campaign).encode())
    (await there.do("show", entry=number)).says("Rupture · Breach").lacks("Creature")
