"""Hidden fighters, copies, and foes from the bestiary."""

import re

import pytest

from tests.support.club import Count
from tests.support.fighting import BANDIT, line_up, set_vitality
from tests.support.script import CALEB


@pytest.fixture
def even(club):
    club.game.roller = lambda dice, sides: [6] * dice
    return club


async def test_a_hidden_fighters_turn_reads_as_the_gms_until_it_acts(even):
    gm, ann = even.gm, even.ann
    card = await line_up(even, ("Caleb", 9), begin=False)
    before = card.text
    assert (await gm.do("count add", npc="Ashborn", copies=2, hidden=True)).says("Ashborn (hidden 2)").private
    assert (await gm.do("count move", character="Ashborn (hidden 2)", tick=1)).private and card.text == before
    await gm.press(card, "Begin")
    assert card.says("The GM's turn").lacks("Ashborn", "Tick 1 ").buttons == ["GM: take the turn", "Join", "Orders"]
    (await ann.press(card, "GM")).refuses("Only a GM")
    (await ann.do("count act", action="aim")).refuses("the GM's turn")
    (await ann.do("party")).says("the GM").lacks("Ashborn")
    behind = await gm.press(card, "GM")
    assert (await gm.press(behind, "Stay hidden")).private and behind.says("Tick 9 · Ashborn (hidden 2)")
    await gm.pick(behind, "Interact")
    card.says("Ashborn: Interact").lacks("hidden", "Ashborn 2")
    (await gm.do("gm undo")).says("Ashborn · Interact").lacks("hidden")
    card.lacks("Ashborn")
    (await ann.do("log")).lacks("hidden")


async def test_a_hidden_initiative_feeds_no_tension_and_cannot_be_revealed_alone(club):
    await club.gm.do("count start")
    club.game.roller = lambda dice, sides: [1] * dice
    rolled = (await club.gm.do("count add", npc="Ashborn", hidden=True)).says("Fumble")
    await club.tension("1/6")
    rolled.says("#-1")
    (await club.gm.press(await club.gm.do("show", entry=-1), "Reveal")).refuses("Reveal the fighter itself")
    (await club.gm.do("count add", npc="Caleb", hidden=True)).refuses("can't be hidden")


async def test_a_known_npc_who_hides_is_as_absent_as_any_other(even):
    card = await line_up(even, ("Caleb", 0), ("Bandit", 9))
    await even.gm.do("npc add", name="Crowe", foe="Ashborn")
    await even.gm.do("npc introduce", npc="Crowe")
    absent = (await even.ann.do("attack", target="Crowe")).text
    await even.gm.do("count add", npc="Crowe", hidden=True)
    assert (await even.ann.do("attack", target="Crowe")).text == absent
    await set_vitality(even, "Bandit", 0)
    card.says("Every foe is down").lacks("Crowe")
    (await even.gm.press(card, "End")).asks("1 still hidden")
    (await even.gm.do("gm screen")).says("1 still hidden").lacks("Every foe is down")
    await even.gm.press((await even.gm.roll("2", character="Crowe")).asks("Crowe, hidden"), "Reveal")
    card.says("Crowe")


async def test_copies_take_the_lowest_numbers_and_are_cleared_from_the_end_card(even):
    gm, card = even.gm, await line_up(even, ("Caleb", 0), begin=False)
    assert "Ashborn" in await gm.suggestions("count add", "npc", "ash")
    assert await even.ann.suggestions("count add", "npc", "ash") == []
    await gm.do("count add", npc="ashborn", copies=2)
    await gm.do("count add", npc="Ashborn", hidden=True)
    await even.ann.do("attack", target="Ashborn 1", weapon="carbine", mods="+2")
    assert (await gm.do("count end")).says("Caleb · hit 1 of 1").buttons == ["Clear copies"]
    assert await gm.suggestions("attack", "target") == ["Caleb", "Mara"]
    assert (await gm.do("character list")).text.count("Ashborn") == 2, "the one that nobody saw is gone"
    (await even.ann.press(card, "Clear")).refuses("Only a GM")
    await gm.press(card, "Clear")
    assert not card.says("Ashborn 2").buttons
    await gm.do("count start")
    (await gm.do("count add", npc="Ashborn", copies=2)).says("Ashborn 1", "Ashborn 2")


async def test_a_foes_attack_rolls_its_own_pool_and_a_players_does_not(even):
    await even.gm.do("character create", name="Crowe", npc=True, sheet="Pool 3\nWeapons: Cane (WR 1, Tempo 4, Pool 7)")
    await even.bob.do("track", what="mettle", change="=0")
    (await even.gm.do("attack", target="Mara", character="Crowe")).says("[6]  [6]  6  6  6  6  6")
    (await even.ann.do("attack", target="Mara", weapon="WR 1 Tempo 4 Pool 20")).says("QUICK 3 + Ballistics 3")


async def test_a_player_reaches_the_same_whatever_hides(even):
    """Two servers differ only in the hidden fighter's name, number, Tick and roll. Controls' ids are compared too."""
    reached = []
    for names, tick, mods in ((["Lurker", "Spare"], 1, "+9"), (["Spare", "Skulk"], 5, "-9")):
        gm, ann = even.elsewhere(even.gm, even.ann)
        await ann.do("character create", name="Caleb", sheet=f"{CALEB}, Weapon: Carbine")
        for name in names:
            await gm.do("character create", name=name, sheet=BANDIT, npc=True)
        (hidden,) = set(names) - {"Spare"}
        await gm.do("count start")
        await ann.do("count join", mods="-9")
        await gm.do("count add", npc=hidden, hidden=True, mods=mods)
        await gm.do("count move", character=hidden, tick=tick)
        seen = [await gm.press(Count(even, gm.channel), "Begin")]
        for command in ("party", "log", "show", "character list", "attack", "tension show", "sheet"):
            seen.append(await ann.do(command))
        ids = [part["custom_id"].split(":", 2)[2] for each in seen for _, part in each.controls]
        text = re.sub(r"channels/[\d/]+|<#\d+>", "", "\n".join(each.text for each in seen))
        reached.append((text, ids, await ann.suggestions("attack", "target")))
    assert reached[0] == reached[1] and "The GM's turn" in reached[0][0]


@pytest.fixture
async def lurking(even):
    """Crowe, whom the players have met, is Prone and in cover, and hides in a fight that Caleb is in."""
    await line_up(even, ("Caleb", 0), ("Bandit", 1))
    await even.gm.do("npc add", name="Crowe", foe="Ashborn")
    await even.gm.do("npc introduce", npc="Crowe")
    await even.gm.do("condition add", name="Prone", character="Crowe")
    await even.gm.do("count add", npc="Crowe", hidden=True)
    await even.gm.do("count move", character="Crowe", tick=15)
    await even.gm.do("condition add", name="Hard Cover", character="Crowe")
    return even


@pytest.mark.parametrize("command", ["scene start", "scene end", "gm session", "count end"])
async def test_what_ends_for_a_hidden_fighter_is_not_told(lurking, command):
    before = (await lurking.ann.do("log", character="Crowe")).text
    assert "Crowe" not in (await lurking.gm.do(command)).public_text
    assert (await lurking.ann.do("log", character="Crowe")).text == before
    (await lurking.ann.do("log")).lacks("no longer")
    (await lurking.gm.do("log", character="Crowe")).says("no longer")
    assert "Crowe" not in (await lurking.gm.do("gm undo")).public_text


async def test_an_attack_panel_shows_nothing_of_a_hidden_fighters_cover(lurking):
    outside = lurking.bob.at(lurking.thread())
    (await outside.do("attack")).lacks("Cover", "Prone")
    (await outside.do("attack", target="Crowe")).lacks("Cover", "Prone")


@pytest.mark.parametrize(
    ("command", "options"),
    [
        ("gm ask", {"check": "stealth", "who": "Crowe"}),
        ("gm ask", {"check": "stealth", "who": "Crowe", "hide": "tn"}),
        ("gm extended", {"name": "Dig", "threshold": 3, "limit": 3, "who": "Crowe"}),
        ("scene start", {"who": "Caleb, Crowe"}),
        ("contest", {"check": "brawl", "opponent": "Crowe", "character": "Caleb"}),
        ("attack", {"target": "Crowe", "character": "Caleb"}),
    ],
)
async def test_a_gms_command_that_would_name_a_hidden_fighter_asks_first(lurking, command, options):
    asked = (await lurking.gm.do(command, **options)).asks("Crowe, hidden in the Count")
    lurking.count.lacks("Crowe")
    assert "Crowe" in (await lurking.gm.press(asked, "Reveal")).public_text
    lurking.count.says("Crowe")


async def test_a_player_cannot_roll_against_a_hidden_fighter_from_anywhere(lurking):
    elsewhere = lurking.bob.at(lurking.thread())
    (await lurking.ann.do("contest", kind="stealth", opponent="Crowe")).refuses("not in this fight")
    (await lurking.bob.do("contest", kind="stealth", opponent="Crowe")).refuses("out of reach")
    (await elsewhere.do("contest", kind="stealth", opponent="Crowe")).refuses("out of reach")
    (await elsewhere.do("attack", target="Crowe")).refuses("out of reach")


async def test_giving_a_hidden_fighter_to_a_player_reveals_it(lurking):
    asked = await lurking.gm.do("character give", character="Crowe", player=lurking.bob.member)
    await lurking.gm.press(asked, "Reveal")
    lurking.count.says("🟦 Tick 15 · Crowe")


async def test_an_undone_attack_on_the_fifth_hidden_copy_keeps_the_name_that_the_table_saw(even):
    await line_up(even, ("Caleb", 0))
    await even.gm.do("count add", npc="Ashborn", copies=5, hidden=True)
    asked = await even.gm.do("attack", target="Ashborn (hidden 5)", character="Caleb")
    attack = await even.gm.press(asked, "Reveal")
    for seen in (await even.gm.do("gm undo"), attack.says("at Ashborn"), await even.ann.do("log")):
        seen.lacks("hidden", "Ashborn 5")


async def test_a_stunned_hidden_fighter_loses_its_turn_unseen(even):
    card = await line_up(even, ("Caleb", 0), ("Bandit", 3))
    await even.gm.do("count add", npc="Ashborn", hidden=True)
    await even.gm.do("count move", character="Ashborn", tick=2)
    await even.gm.do("condition add", name="Stunned", character="Ashborn")
    await even.ann.pick(card, "Interact")
    assert card.lacks("Ashborn", "Stunned", "Someone").acting == ("Bandit", 3)
    (await even.gm.do("gm screen")).says("Tick 5 · hidden")


async def test_a_hidden_copy_that_the_gm_edited_is_kept(even):
    await line_up(even, ("Caleb", 0))
    await even.gm.do("count add", npc="Ashborn", copies=2, hidden=True)
    await even.gm.do("character edit", character="Ashborn (hidden 2)", sheet="Name: Old Cinder\nNotes: knows the way")
    await even.gm.do("count end")
    await even.gm.do("count start")
    (await even.gm.do("character list")).says("Old Cinder").lacks("Ashborn")
    assert await even.gm.suggestions("attack", "target", "old") == ["Old Cinder (NPC)"]


async def test_hidden_arrivals_are_in_the_gms_log_and_export_and_go_with_one_undo(even):
    gm = even.gm
    await gm.do("encounter save", name="Ambush", foes="10 Ashborn")
    await gm.do("encounter start", name="Ambush", hidden=True)
    await even.ann.do("count join")
    page = await gm.do("log")
    assert re.findall(r"^#(-?\d+)", page.text, re.M) == ["5", *map(str, range(-10, -3))]
    assert re.findall(r"^#(-?\d+)", (await gm.press(page, "Older")).text, re.M) == [
        "-3",
        "-2",
        "-1",
        "4",
        "3",
        "2",
        "1",
    ]
    assert re.findall(r"^#(-?\d+)", (await gm.press(page, "Newer")).text, re.M) == ["5", *map(str, range(-10, -3))]

    (far_gm,) = even.elsewhere(gm)
    await far_gm.upload("gm import", *await (await gm.do("gm export")).download())
    (await far_gm.do("log")).says("#-10")

    await gm.do("gm undo")
    await gm.do("gm undo")
    (await gm.do("character list")).lacks("Ashborn")


async def test_hidden_foes_take_no_players_place(even):
    await even.gm.do("count start")
    for _ in range(3):
        await even.gm.do("count add", npc="Ashborn", copies=10, hidden=True)
    (await even.ann.do("count join")).lacks("⚠️")


async def test_from_another_channel_a_hidden_npc_is_as_far_as_an_absent_one(lurking):
    outside = lurking.bob.at(lurking.thread())
    hidden = [(await outside.do("attack", **options)).text for options in ({"target": "Crowe"}, {})]
    await lurking.gm.do("count leave", character="Crowe")
    assert [(await outside.do("attack", **options)).text for options in ({"target": "Crowe"}, {})] == hidden
    await lurking.gm.at(outside.channel).roll("2", character="Crowe")
    (await outside.do("attack", target="Crowe")).says("at Crowe")
