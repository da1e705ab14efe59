"""A fight's cards tell what happened once, and offer only what applies."""

import re

import pytest

from tests.features.fights.test_the_street import street
from tests.support.fighting import first_card, line_up, set_vitality, struck
from tests.support.script import always


async def add_foe(club, name, tick, **options):
    club.game.roller = always(6)
    (await club.gm.do("count add", npc=name, mods="+5", **options)).lacks("⚠️")
    await club.gm.do("count move", character=name, tick=tick)


async def test_a_grip_on_someone_whom_the_same_blow_fells_is_not_told(club):
    card = await line_up(club, ("Caleb", 5), begin=False)
    await add_foe(club, "Broodling", 0)
    await club.gm.press(card, "Begin")
    await set_vitality(club, "Caleb", 1)
    club.game.roller = always(6)
    (await struck(club, "Caleb", None)).says("2 damage to Caleb", "Downed").lacks("Grappled")


async def test_the_held_have_no_move_button(club):
    card = await street(club, ("Caleb", 1, 0), begin=False)
    await add_foe(club, "Broodling", 0, at=2)
    await club.gm.press(card, "Begin")
    assert "Move" in card.buttons
    (await struck(club, "Caleb", None)).says("Caleb · now Grappled")
    assert card.acting == ("Caleb", 1) and "Move" not in card.buttons


async def test_stabilize_is_offered_only_within_arms_length(club):
    card = await street(club, ("Caleb", 0, 0), ("Mara", 5, 3), ("Bandit", 9, 20))
    await set_vitality(club, "Mara", 0)
    card.says("Downed").lacks("Stabilize Mara")
    await club.gm.do("count move", character="Mara", at=2)
    card.says("Stabilize Mara")


async def test_a_weapon_and_its_qualities_are_named_once(club):
    await street(club, ("Caleb", 0, 0), ("Bandit", 9, 10))
    await club.gm.do("character edit", character="Caleb", sheet="Gear: Dynamite")
    club.game.roller = always(5)
    first_card(await club.ann.do("attack", weapon="Dynamite", target="Bandit")).says("Dynamite at").lacks("With Dyn")


async def test_a_war_cry_is_shown_as_the_one_roll_that_it_is(club):
    card = await street(club, ("Caleb", 5, 0), begin=False)
    await add_foe(club, "Khan Draven Ash-Blood", 0, at=10)
    await club.gm.press(card, "Begin")
    menu = await club.gm.press(card, "Abilities")
    await club.gm.press(menu, "War Cry")
    assert menu.says("Suppressed", "Heard the Cry").text.count("against TN 13") == 1
    assert (await club.gm.press(menu, "Use on all foes")).text.count("Waiting on Caleb") == 1


async def test_foes_left_on_tell_what_the_start_of_their_turn_did(club):
    card = await street(club, ("Caleb", 8, 0), begin=False)
    await add_foe(club, "The Brood Mother", 10, at=200)
    await club.gm.press(card, "Begin")
    club.game.roller = always(1)
    await club.ann.do("count act", action="wait")
    await club.ann.do("count act", action="aim")
    played = await club.gm.press(card, "Leave it on")
    played.says("First: Tension 2/6", "Broodling 1 joins the fight", "has nothing better to do than Recover")
    assert len(re.findall(r"(?m)^-# #\d+$", played.text)) == 1, "only the card's own number stands alone"


async def test_play_foes_names_a_condition_once_for_all_who_gain_it(club):
    await club.ann.pick(await club.ann.sheet(), "When attacked: take it")
    card = await line_up(club, ("Caleb", 1), begin=False)
    await add_foe(club, "Broodling", 0)
    await club.gm.press(card, "Begin")
    (await club.gm.press(card, "Play foes")).says("Broodling, Caleb now Grappled")


async def test_only_the_gm_learns_who_has_been_sent_for_and_when_they_come(club):
    card = await line_up(club, ("Caleb", 9), begin=False)
    await add_foe(club, "Rail Baron Thaddeus Craine", 0)
    await club.gm.press(card, "Begin")
    club.game.roller = always(2)
    called = await club.gm.do("talent", name="Call Reinforcements", character="Rail Baron Thaddeus Craine")
    called.says("sends for help").lacks("Enforcer", "4 Ticks")
    (await club.ann.do("log")).lacks("Enforcer")
    (await club.gm.do("gm screen")).says("Consortium Enforcer (hidden 2)", "Tick 4 · hidden")


@pytest.mark.parametrize(("rating", "state"), [(1, "Downed"), (9, "Dead")])
async def test_the_closing_card_tells_of_an_ashborn_that_was_still_reforming(club, rating, state):
    card = await line_up(club, ("Caleb", 0), begin=False)
    await add_foe(club, "Ashborn", 9)
    await club.gm.press(card, "Begin")
    await set_vitality(club, "Ashborn", 1)
    await club.ann.do("attack", target="Ashborn", weapon=f"Canteen (WR {rating}, Tempo 4)", mods="+2")
    card.says("Every foe is down")
    (await club.gm.do("count end")).says(f"Ashborn · {state}, but rose as it ended", "Caleb · hit 1 of 1")
