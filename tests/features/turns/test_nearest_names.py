"""A typed name means the nearest character that it fits, and asks between equals."""

import pytest

from tests.support.club import Count
from tests.support.script import CALEB


@pytest.fixture
async def gm(club):
    club.game.roller = lambda dice, sides: [6] * dice
    return club.gm


async def fight(gm, foe, copies=1):
    await gm.do("count start")
    await gm.do("count add", npc=foe, copies=copies)
    return Count(gm.club, gm.channel)


async def test_two_fights_at_once_each_mean_their_own_foe(gm):
    other = gm.at(gm.club.thread())
    first, second = await fight(gm, "Hollow Man"), await fight(other, "Hollow Man")
    (await other.do("track", what="vitality", change="-1", character="Hollow Man")).says("Hollow Man 2")
    await other.do("count move", character="hollow", tick=17)
    second.says("Tick 17")
    first.lacks("Tick 17")
    (await other.do("attack", target="Hollow Man", character="Caleb")).says("at Hollow Man 2")
    assert (await other.suggestions("attack", "target"))[0] == "Hollow Man 2 (NPC)"
    (await other.sheet("Hollow Man (NPC)")).lacks("Hollow Man 2")


async def test_an_unedited_copy_goes_when_the_next_fight_starts_in_its_channel(gm):
    await fight(gm, "Hollow Man", 2)
    await gm.do("count end")
    await gm.do("character edit", character="Hollow Man 2", sheet="Notes: follows them home")
    await gm.at(gm.club.thread()).do("count start")
    (await gm.do("character list")).says("Hollow Man 1")
    assert "Hollow" not in (await gm.do("count start")).public_text
    (await gm.do("character list")).says("Hollow Man 2").lacks("Hollow Man 1")
    await gm.do("gm undo")
    (await gm.do("character list")).says("Hollow Man 1")


async def test_equally_near_names_are_asked_about(gm):
    await gm.do("character create", name="Bandit", sheet="Pool 3, Vitality 9", npc=True)
    await fight(gm, "Bandit", 2)
    asked = (await gm.do("track", what="vitality", change="-1", character="Bandit")).asks()
    assert asked.buttons == ["Bandit 1 (NPC)", "Bandit 2 (NPC)", "Bandit (NPC)", "Cancel"]
    (await gm.press(asked, "Bandit 2")).says("Bandit 2", "Vitality 8/9")


async def test_more_copies_of_a_pattern_need_no_question(gm):
    await gm.do("character create", name="Bandit", sheet="Pool 3, Vitality 9", npc=True)
    count = await fight(gm, "Bandit", 2)
    await gm.do("count add", npc="Bandit", copies=2)
    count.says("Bandit 3", "Bandit 4")


async def test_a_whole_name_beats_part_of_a_nearer_one_and_the_cast_beats_the_rest(gm):
    for name in ("Marauder", "Cale the Cook"):
        await gm.do("character create", name=name, sheet="Pool 3", npc=True)
    await fight(gm, "Marauder")
    await gm.do("scene start", who="Cale the Cook")
    (await gm.do("track", what="strain", change="+1", character="Mara")).says("Mara · Strain")
    (await gm.do("track", what="strain", change="+1", character="mar")).says("Marauder · Strain")
    (await gm.do("track", what="strain", change="+1", character="cal")).says("Cale the Cook")


async def test_a_player_plays_their_character_who_is_in_this_scene(gm):
    ann, thread = gm.club.ann, gm.club.thread()
    await ann.do("character create", name="Spare", sheet=CALEB)
    await gm.at(thread).do("scene start", who="Caleb")
    (await ann.at(thread).roll("stealth")).says("Caleb")
    (await ann.roll("stealth")).says("Spare")


async def test_a_copy_that_was_given_gear_is_kept(gm):
    await fight(gm, "Ashborn", 2)
    await gm.club.ann.do("gear add", item="Gold Watch")
    await gm.club.ann.do("gear give", item="Gold Watch", to="Ashborn 1")
    await gm.do("count end")
    await gm.do("count start")
    (await gm.do("character list")).says("Ashborn 1").lacks("Ashborn 2")


async def test_an_encounter_never_swaps_a_missing_npc_for_the_bestiarys_foe(gm):
    await gm.do("npc add", name="Ashborn")
    await gm.do("encounter save", name="Ambush", foes="Ashborn")
    await gm.do("character edit", character="Ashborn", sheet="Name: Cinder")
    (await gm.do("encounter start", name="Ambush")).refuses("no longer the name of an NPC")
