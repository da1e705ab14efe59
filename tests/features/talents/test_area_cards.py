"""What menus and the attack panel show of reach and areas, before anything is rolled."""

import pytest

from tests.support.talents import give


@pytest.fixture
async def club(club):
    """Caleb is up. Mara stands beside the Thug, and the Brute is a long way behind them."""
    club.game.roller = lambda dice, sides: [6] * dice
    for name in ("Thug", "Brute"):
        await club.gm.do("character create", name=name, npc=True, sheet="Pool 3, Defense 8, Vitality 30")
    await club.gm.do("character edit", character="Caleb", sheet="ECHO 5\nGear: Dynamite, Laudanum, Nail Bomb")
    await give(club, "Caleb", "Mass Hysteria", "Collapse the Weave", "Iron Skin", "Gravity Well", "Paralytic Touch")
    return club


async def fight(club, *, line=True):
    await club.gm.do("count start", **({"distance": 10} if line else {}))
    await club.ann.do("count join", mods="+9")
    for name, place in {"Mara": 9, "Thug": 10, "Brute": 30}.items():
        await club.gm.do("count add", npc=name, **({"at": place} if line else {}))
    await club.gm.press(club.count, "Begin")


async def picked(club, talent):
    return await club.ann.pick(await club.ann.press(club.count, "Talents"), talent)


def offered(seen, placeholder):
    (menu,) = (part for _, part in seen.controls if part.get("placeholder", "").startswith(placeholder))
    return {each["label"]: each.get("description", "") for each in menu["options"]}


async def test_the_panel_shows_a_friend_in_the_blast_and_roll_needs_no_second_tap(club):
    await fight(club)
    panel = (await club.ann.do("attack", weapon="Dynamite")).says("at Thug", "It catches your own side: Mara")
    await club.gm.do("mettle", action="dive", character="Mara")
    await club.restart()
    club.game.roller = lambda dice, sides: [6] * dice
    rolled = (await club.ann.press(panel, "Roll")).lacks("❓", "⚠️")
    rolled.says("Dynamite at 2 targets", "damage to Thug")


async def test_a_talents_card_names_whom_it_catches_and_one_tap_uses_it(club):
    await fight(club)
    card = (await picked(club, "Mass Hysteria")).says("foes within Near", "It catches Thug.").lacks("Brute")
    (await club.ann.press(card, "Use on all foes in reach")).says("Mass Hysteria", "Thug").lacks("❓")


async def test_a_talents_card_warns_of_friends(club):
    await fight(club)
    (await picked(club, "Collapse the Weave")).says("It catches Thug.", "It catches your own side: Mara.")
    assert offered(await picked(club, "Gravity Well"), "Use it on")["Thug (NPC)"] == "10 m · ⚠️ also catches Mara"


async def test_menus_offer_only_those_in_reach(club):
    await fight(club)
    card = (await picked(club, "Iron Skin")).says("reaches Point-blank", "Nobody else is in reach")
    assert list(offered(card, "Use it on")) == ["Caleb"]
    await club.gm.do("count move", character="Mara", at=2)
    item = await club.ann.pick(await club.ann.press(await club.ann.sheet(), "Gear"), "Laudanum")
    assert offered(item, "Use on") == {"On Mara": "2 m"}


async def test_with_no_line_one_tap_picks_all_foes(club):
    await fight(club, line=False)
    card = await picked(club, "Mass Hysteria")
    assert len(offered(card, "Use it on")) == 4
    (await club.ann.press(card, "Use on all foes")).says("Thug, Brute")


async def test_a_wraith_that_has_been_met_asks_nobody_again_after_an_import(club):
    await fight(club)
    asked = (await club.gm.do("count add", npc="Fen-Wraith", at=20)).says("Fear Aura", "Caleb", "Mara")
    for player in (club.ann, club.bob):
        await player.press(asked, "Roll")
    file = await (await club.gm.do("gm export")).download()
    await club.gm.press(await club.gm.upload("gm import", *file), "Confirm")
    await club.gm.do("count show")
    (await club.gm.do("count move", character="Caleb", at=5)).lacks("Fear Aura", "⚠️")
