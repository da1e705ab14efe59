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
    assert card.says("The GM's turn").lacks("Ashborn", "Tick 1 ").buttons == ["GM: take the turn", "Join"]
    (await ann.press(card, "GM")).refuses("Only a GM")
    (await ann.do("count act", action="aim")).refuses("the GM's turn")
    (await ann.do("party")).says("the GM").lacks("Ashborn")
    behind = await gm.press(card, "GM")
    assert (await gm.press(behind, "Stay hidden")).private and behind.says("Tick 9 · Ashborn (hidden 2)")
    await gm.pick(behind, "Interact")
    card.says("Ashborn 1: Interact").lacks("hidden", "Ashborn 2")
    assert (await gm.do("gm undo")).says("Undid").public_text == card.lacks("Ashborn").text
    (await ann.do("log")).lacks("hidden")


async def test_a_hidden_initiative_feeds_no_tension_and_cannot_be_revealed_alone(club):
    await club.gm.do("count start")
    club.game.roller = lambda dice, sides: [1] * dice
    rolled = (await club.gm.do("count add", npc="Ashborn", hidden=True)).says("Fumble")
    await club.tension("1/6")
    (await club.gm.press(await club.gm.do("show", entry=rolled.number), "Reveal")).refuses("hidden in the Count")
    (await club.gm.do("count add", npc="Caleb", hidden=True)).refuses("can't be hidden")


async def test_a_known_npc_who_hides_is_as_absent_as_any_other(even):
    card = await line_up(even, ("Caleb", 0), ("Bandit", 9))
    await even.gm.do("npc add", name="Crowe", foe="Ashborn")
    await even.gm.do("npc introduce", npc="Crowe")
    absent = (await even.ann.do("attack", target="Crowe")).text
    await even.gm.do("count add", npc="Crowe", hidden=True)
    assert (await even.ann.do("attack", target="Crowe")).text == absent
    await set_vitality(even, "Bandit", 0)
    assert "End" not in card.lacks("Crowe", "Every foe").buttons
    await even.gm.roll("2", character="Crowe")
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
        text = re.sub(r"channels/[\d/]+", "", "\n".join(each.text for each in seen))
        reached.append((text, ids, await ann.suggestions("attack", "target")))
    assert reached[0] == reached[1] and "The GM's turn" in reached[0][0]
