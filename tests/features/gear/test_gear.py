"""Gear by command and by taps, and undoing any one entry among others."""

import pytest

from bot.features.characters.ids import OpenGear
from engine import limits
from engine.actions.gear import gear
from engine.records.campaign import Actor
from engine.table import access
from engine.text.gear import equipment
from tests.support.presses import press_control, tap_again


async def sheet_of(club, name="Caleb"):
    gm = Actor(guild_id=club.guild.id, user_id=club.gm.id, manages_server=True)
    return (await club.game.look(gm, lambda table: access.find(table, name))).result.sheet


async def carried(club, name="Caleb"):
    return equipment.carried(await sheet_of(club, name))


async def undo(club, seen):
    return await club.gm.do("gm undo", entry=seen.number)


async def test_adding_and_removing(club):
    ann = club.ann
    assert "Dynamite 0 → 3" in (await ann.do("gear add", item="3 dynamite")).public_text
    (await ann.do("gear add", item="*Pocket* Watch")).says("*Pocket* Watch 0 → 1")
    (await ann.do("gear add", item="duster")).says("Armor 1 (was 0)")
    (await ann.do("gear remove", item="dynamite", count=2)).says("Dynamite 3 → 1")
    for options, words in [
        ({"item": "Dynamite", "count": 2}, "only 1"),
        ({"item": "Dynamite", "count": -1}, "1 to 999"),
        ({"item": "Rope"}, "no carried item"),
    ]:
        (await ann.do("gear remove", **options)).refuses(words)
    (await ann.do("gear add", item="Dynamite", count=999)).refuses("999 of one item")
    (await ann.do("gear add", item="Old Betsy (WR 4)")).refuses("one Tempo")
    (await club.bob.do("gear add", item="Rope", character="Caleb")).refuses("another player's")
    assert await carried(club) == {"Dynamite": 1, "*Pocket* Watch": 1, "Duster": 1}
    assert await ann.suggestions("gear remove", "item", "du") == ["Duster"]


async def test_buying_pays_the_price_times_the_grade(club):
    ann = club.ann
    await club.gm.do("gm award", scrip=200)
    (offered,) = await ann.suggestions("gear buy", "item", "superior sab")
    (await ann.do("gear buy", item=offered)).says("Scrip 80 (was 200)", "Weapon none → Superior Saber")
    (await ann.do("gear buy", item="poor derringer")).says("Scrip 57").lacks("Weapon")
    (await ann.do("gear buy", item="lantern", count=2)).says("Scrip 27", "Lantern 0 → 2")
    (await ann.do("gear buy", item="Duster")).refuses("costs 50 Scrip", "has 27")
    for item in ("Badge", "Pickaxe", "Pocket Watch", "Hatchet (WR 9, Tempo 1)", "Superior Duster"):
        (await ann.do("gear buy", item=item)).refuses("price")
    assert await carried(club) == {"Superior Saber": 1, "Poor Derringer": 1, "Lantern": 2}


@pytest.mark.parametrize(
    ("typed", "name"),
    [("peacemaker", "Peacemaker"), ("knife", "Bowie Knife"), ("WR 3 Tempo 4 melee", None), ("3/4 melee", None)],
)
async def test_a_weapon_that_only_the_hand_lists_is_never_lost_or_doubled(club, typed, name):
    ann = club.ann
    await ann.do("character edit", sheet=f"Weapon: {typed}")
    weapon = equipment.in_hand(await sheet_of(club))
    (listed,) = await carried(club)
    assert name in (None, listed)
    added = await ann.do("gear add", item="Saber")
    drawn = (await ann.do("gear equip", item="saber")).says("→ Saber", "Defense 12").lacks("0 → 1")
    assert await carried(club) == {listed: 1, "Saber": 1}
    await undo(club, drawn)
    await undo(club, added)
    (await ann.do("gear add", item=listed)).says("1 → 2")
    await ann.do("gear give", item=listed, to="Mara", count=2)
    assert (await carried(club), await carried(club, "Mara")) == ({}, {listed: 2})
    assert equipment.in_hand(await sheet_of(club, "Mara")) == weapon


async def test_changing_weapons_in_the_count_is_draw(club):
    ann, bob = club.ann, club.bob
    for person in (ann, bob):
        await person.do("gear add", item="Peacemaker")
        await person.do("gear add", item="Saber")
    club.game.roller = lambda count, sides: [5] * count
    await club.gm.do("count start")
    await ann.do("count join", mods="+10")
    await bob.do("count join")
    (await bob.do("gear equip", item="Saber")).refuses("Caleb's turn")
    (await ann.do("gear equip", item="Peacemaker")).refuses("already")
    drawn = (await ann.do("gear equip", item="Saber")).says("Draw", "Tempo 2, to Tick", "Peacemaker → Saber")
    await undo(club, drawn)
    assert (await sheet_of(club)).weapon == "Peacemaker"


async def test_undoing_one_entry_among_others(club):
    ann = club.ann
    first = await ann.do("gear add", item="Rope", count=2)
    await ann.do("gear add", item="Rope")
    (await undo(club, first)).says("Rope 3 → 1").lacks("Not taken back")
    given = await ann.do("gear give", item="Rope", to="Mara")
    dropped = await club.bob.do("gear remove", item="Rope")
    (await undo(club, given)).refuses("Mara", "now carry none")
    assert await carried(club) == {}
    await undo(club, dropped)
    await ann.do("gear add", item="Rope", count=5)
    await undo(club, given)
    assert (await carried(club), await carried(club, "Mara")) == ({"Rope": 6}, {})


async def test_no_refund_for_what_was_handed_on(club):
    await club.gm.do("gm award", scrip=60)
    bought = await club.ann.do("gear buy", item="Saber")
    given = await club.ann.do("gear give", item="Saber", to="Mara")
    (await undo(club, bought)).refuses("Saber")
    await club.ann.do("gear add", item="Rope")
    await undo(club, given)
    assert ((await sheet_of(club)).weapon, (await sheet_of(club, "Mara")).weapon) == ("Saber", "")
    (await undo(club, bought)).says("Scrip 60 (was 0)", "Saber → none")
    assert await carried(club) == {"Rope": 1}


async def test_an_npcs_gear_stays_behind_the_screen(club):
    gm = club.gm
    await gm.do("character create", name="Zorblax", npc=True, sheet="Pool 4")
    assert (await gm.do("gear add", item="Dynamite", count=77, character="Zorblax")).private
    given = await gm.do("gear give", item="Dynamite", to="Caleb", character="Zorblax")
    assert given.messages[0].ephemeral and "Dynamite 0 → 1" in given.public_text
    for text in (given.public_text, (await undo(club, given)).public_text, (await club.ann.do("log")).text):
        assert "Zorblax" not in text and "77" not in text
    (await press_control(club.ann, OpenGear(3))).refuses("Only a GM")


async def test_the_card_does_it_all_by_taps_and_once(club):
    ann = club.ann
    await club.gm.do("gm award", scrip=100)
    card = (await press_control(ann, OpenGear(1))).says("Nothing is carried", "Scrip 100")
    assert card.private
    await ann.fill(await ann.press(card, "Add"), item="Old: Betsy (WR 4, Tempo 5)", count="2")
    card.says("×2 · in hand")
    shop = await ann.press(card, "Buy")
    shop.lacks("Peacemaker")
    assert "Scrip 40" in (await ann.pick(card, "Saber")).public_text
    (await tap_again(ann, shop, "Saber")).refuses("nothing more was bought")
    await club.restart()
    await ann.press(card, "Back")
    await ann.pick(card, "Saber")
    await ann.press(card, "Equip")
    card.says("Saber · in hand")
    item = await ann.pick(card, "Old")
    await ann.pick(card, "Mara")
    (await tap_again(ann, item, "Drop one")).refuses("now carries 1")
    await ann.pick(card, "Old")
    await ann.press(card, "Drop")
    assert await carried(club) == {"Saber": 1}
    assert await carried(club, "Mara") == {"Old: Betsy (WR 4, Tempo 5)": 1}
    assert (await press_control(club.bob, OpenGear(1))).says("Saber").controls == []


async def test_a_full_pack_pages(club):
    names = [f"{'_*' * 28}{n:03}" for n in range(limits.ITEMS)]
    actor = Actor(guild_id=club.guild.id, user_id=club.ann.id)
    for name in names:
        await club.game.act(actor, lambda table, name=name: gear.add(table, name, limits.ITEM_COUNT))
    (await club.ann.do("gear add", item="Rope")).refuses("100 different items")
    card = (await press_control(club.ann, OpenGear(1))).says("1 of 5").lacks("…\n")
    for _ in range(4):
        await club.ann.press(card, "Next")
    await club.ann.pick(card, names[-1])
    await club.ann.press(card, "Drop all")
    assert len(await carried(club)) == limits.ITEMS - 1
