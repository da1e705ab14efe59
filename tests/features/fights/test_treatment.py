"""Anyone can treat anyone, in or out of a fight."""

import pytest

from tests.support.fighting import line_up, set_vitality

GOOD, BAD = "87222", "32222"  # by Mara: 15, and 5


async def test_first_aid_heals_one_and_stops_a_bleed_once_in_a_scene(club):
    bob = club.bob
    (await bob.do("treat", patient="Caleb")).refuses("needs no treatment")
    await set_vitality(club, "Caleb", 4)
    await club.ann.do("condition add", name="bleed")
    (await bob.do("treat", GOOD, patient="Caleb")).says("First aid", "TN 11", "Vitality 5/10", "no longer Bleed")
    (await club.ann.do("treat", patient="Caleb", care="first-aid")).refuses("has had first aid in this scene")
    await club.gm.do("scene end")
    await bob.do("treat", BAD, patient="Caleb")
    (await bob.do("treat", patient="Caleb")).refuses("has had first aid")
    await club.gm.do("gm undo")
    (await bob.do("treat", GOOD, patient="Caleb")).says("Vitality 6/10")


@pytest.mark.parametrize(("wound", "tn"), [("Flesh Wound", 9), ("Broken Bone", 13), ("Internal Bleeding", 15)])
async def test_a_wounds_cure(club, wound, tn):
    (await club.bob.do("treat", patient="Caleb", care=wound)).refuses(f"has no {wound}")
    await club.ann.do("condition add", name=wound)
    assert wound in await club.bob.suggestions("treat", "care")
    (await club.bob.do("treat", GOOD, patient="Caleb")).says(f"vs TN {tn}", f"no longer {wound}")


async def test_the_most_urgent_care_comes_first(club):
    await club.ann.do("condition add", name="Broken Bone")
    await set_vitality(club, "Caleb", -1)
    (await club.ann.do("treat", patient="Caleb")).refuses("Downed")
    for told in ("is stable", "First aid", "no longer Broken Bone"):
        (await club.bob.do("treat", GOOD, patient="Caleb")).says(told)
    (await club.bob.do("treat", patient="Caleb", care="prayer")).refuses("no care called")


async def test_in_the_count_it_takes_six_ticks_by_taps(club):
    card = await line_up(club, ("Mara", 0), ("Caleb", 9), ("Bandit", 9))
    (await club.bob.pick(card, "Treat")).refuses("Nobody")
    await club.ann.do("condition add", name="Flesh Wound")
    menu = await club.bob.pick(card.says("Caleb · Flesh Wound"), "Treat")
    await club.bob.pick(menu, "Caleb: Flesh Wound", GOOD)
    assert card.lacks("Flesh Wound").acting == ("Mara", 6)


async def test_treating_an_npc_tells_nothing_of_its_vitality(club):
    await line_up(club, ("Mara", 0), ("Bandit", 9))
    await set_vitality(club, "Bandit", -2)
    (await club.bob.do("treat", GOOD, patient="Bandit", care="stabilize")).says("vs TN 11").lacks("Vitality")
