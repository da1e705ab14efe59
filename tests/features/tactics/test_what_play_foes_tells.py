"""The Play foes message tells each thing once, and foes that are left on wait for nobody who has gone."""

import pytest

from tests.features.fights.test_the_street import street
from tests.features.tactics.test_play_foes import TWO_BANDITS, takes_it, told
from tests.support.fighting import MISS, first_card, line_up, set_vitality
from tests.support.homebrew import brew

A_HUDDLE = ("Bandit", 0, 4), ("Thug", 1, 5), ("Caleb", 3, 0), ("Mara", 9, 0)
POWERS = """
[Smoulder]
gist = "It burns itself."
timing = "passive"
rules = [{ on = "turn", do = { damage = 1 } }]

[Shriek]
gist = "Everyone hears it."
tempo = 4
rules = [{ on = "use", area = "Near", resist = { check = "GRIT", tn = 13 }, do = { damage = 6 } }]
"""


async def give(club, name, talent):
    (await brew(club.gm, POWERS)).lacks("⚠️")
    (await club.gm.do("character edit", character=name, sheet=f"Talents: {talent}")).lacks("⚠️")


async def afflict(club, name, condition):
    (await club.gm.do("condition add", name=condition, character=name)).lacks("⚠️")


async def test_it_names_the_ability_and_the_condition_behind_harm_as_a_turn_starts(club):
    await takes_it(club, club.ann)
    card = await line_up(club, *TWO_BANDITS, ("Brute", 2))
    await give(club, "Thug", "Smoulder")
    await afflict(club, "Brute", "Bleed")
    await afflict(club, "Caleb", "Envenomed")
    played = told(await club.gm.press(card, "Play foes", MISS * 3))
    played.says("Then: Smoulder: Thug takes 1 damage", "Then: Bleed: Brute takes 1 damage").lacks("Envenomed")
    card.says("Envenomed: Caleb takes 2 damage", "Vitality 8/10").lacks("Bleeding")


async def test_bleeding_out_is_named_beside_a_conditions_harm(club):
    card = await line_up(club, ("Bandit", 0), ("Caleb", 1), ("Mara", 9))
    await set_vitality(club, "Caleb", 0)
    await afflict(club, "Caleb", "Envenomed")
    await club.gm.do("count act", action="interact")
    card.says("Envenomed: Caleb takes 2 damage", "Bleeding · Caleb", "−3/10")


async def test_the_start_of_a_first_turn_that_opens_a_prompt_is_told(club):
    card = await line_up(club, ("Bandit", 0), ("Caleb", 3))
    await club.ann.press(first_card(await club.gm.press(card, "Leave it on")), "Take it", MISS)
    await afflict(club, "Bandit", "Bleed")
    seen = await club.ann.do("count act", action="interact")
    assert seen.says("Bandit attacks Caleb").public_text.count("Bleed: Bandit takes 1 damage") == 1
    played = told(seen)
    await club.gm.press(club.count, "GM: take over")
    await club.ann.press(seen, "Take it", MISS)
    played.says("First: Bleed: Bandit takes 1 damage")


async def test_the_start_of_a_later_turn_that_opens_a_prompt_is_told(club):
    card = await line_up(club, ("Bandit", 0), ("Thug", 1), ("Caleb", 3))
    await afflict(club, "Bandit", "Blinded")
    await afflict(club, "Thug", "Bleed")
    seen = await club.gm.press(card, "Play foes")
    assert seen.says("Recover", "Thug attacks Caleb").public_text.count("Bleed: Thug takes 1 damage") == 1


async def test_a_start_that_a_roll_to_resist_puts_off_is_told_once(club):
    await takes_it(club, club.ann, club.bob)
    card = await street(club, *A_HUDDLE)
    await give(club, "Bandit", "Shriek")
    await afflict(club, "Thug", "Bleed")
    club.game.roller = lambda dice, sides: [7] * dice
    text = (await club.gm.press(card, "Play foes")).says("Thug: resists Shriek").public_text
    assert text.count("Bleed: Thug takes 1 damage") == 1


async def test_a_roll_to_resist_that_is_on_a_requests_card_is_not_told_again(club):
    card = await street(club, *A_HUDDLE)
    await give(club, "Bandit", "Shriek")
    club.game.roller = lambda dice, sides: [7] * dice
    seen = await club.gm.press(card, "Play foes")
    played = told(seen.says("Thug ✅ resists")).says("Bandit: Shriek").lacks("resists")
    await club.gm.press(first_card(await club.gm.do("gm undo")), "Redo")
    played.says("Bandit: Shriek").lacks("resists")


async def forgets(club, ann):
    await ann.press(await ann.do("forget-me", everywhere=True), "Confirm")


async def forgets_in_another_server(club, ann):
    await forgets(club, *club.elsewhere(ann))


async def deletes(club, ann):
    await ann.press(await ann.do("character delete", character="Caleb"), "Confirm")


async def leaves(club, ann):
    await ann.do("count leave")


@pytest.mark.parametrize("goes", [forgets, forgets_in_another_server, deletes, leaves])
@pytest.mark.parametrize("awaited", ["a Push", "a Reaction"])
async def test_left_on_they_go_on_when_the_player_whom_they_wait_for_goes(club, goes, awaited):
    await takes_it(club, club.bob)
    if awaited == "a Push":
        card = await line_up(club, ("Bandit", 0), ("Caleb", 1), ("Mara", 9))
        await takes_it(club, club.ann)
        await club.gm.press(card, "Leave it on", MISS)
        await club.ann.do("attack", "433333", target="Bandit", weapon="Peacemaker")
        card.says("Caleb may Push")
    else:
        card = await line_up(club, ("Bandit", 0), ("Caleb", 8))
        (await club.gm.press(card, "Leave it on")).says("Bandit attacks Caleb")
        club.game.roller = lambda dice, sides: [6] * dice
        await club.gm.do("count add", npc="Mara")
        await club.gm.do("count move", character="Mara", tick=9)
    club.game.roller = lambda dice, sides: [3] * dice
    await goes(club, club.ann)
    assert card.acting == ("Mara", 9)
