"""Whether a player's gift is taken depends on nothing that the NPC has, and the NPC keeps it all."""

import re
from dataclasses import replace

import pytest
from frozendict import frozendict

from engine import limits
from engine.actions.by_post import speaking
from engine.actions.campaign import campaign_data, exports
from engine.actions.characters import character_files, characters, sheet_changes
from engine.actions.effects import track_actions
from engine.actions.gear import gear
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.files.characters import read_characters
from engine.records.campaign import Actor
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.text.gear import equipment
from tests.support.campaign_files import read_campaign
from tests.support.world import ANN, BOB, GM

FULL = "Pool 3, Scrip 999990\nGear: Lantern x999, " + ", ".join(f'"Relic {n}"' for n in range(99))
GIFTS = ("20 Scrip", "Lantern", "Locket")
PAST_THE_LIMITS = 1_000_010, 1000, 101


async def banker(world):
    """The Banker's Scrip, Lanterns and number of items."""
    who = await world.sheet("Banker")
    return who.value(Track.SCRIP), who.sheet.gear["Lantern"], len(who.sheet.gear)


async def met(world, name, sheet):
    await world.act(GM, characters.create, name, sheet, npc=True)
    await world.act(GM, speaking.say, "Next!", name)


@pytest.fixture
async def gifts(world):
    """The numbers of the entries in which Caleb took a full NPC past each limit."""
    await met(world, "Banker", FULL)
    for each in GIFTS:
        await world.act(ANN, gear.add, each)
    return [(await world.act(ANN, gear.give, each, "Banker")).entry.number for each in GIFTS]


async def test_a_full_npc_answers_as_an_empty_one_does(club):
    ann, gm, told = club.ann, club.gm, []
    for name, sheet in (("Banker", FULL), ("Beggar", "Pool 3")):
        await gm.do("character create", name=name, sheet=sheet, npc=True)
        await gm.do("say", text="Next!", character=name)
        for each in GIFTS:
            await ann.do("gear add", item=each)
        cards = [(await ann.do("gear give", item=each, to=name)).says(f"To {name}").public_text for each in GIFTS]
        told.append([re.sub(rf"#\d+|{name}", "", each) for each in cards])
    assert told[0] == told[1]
    sheet = (await gm.do("sheet", character="Banker")).says("1000010")
    await gm.press(sheet, "Gear")
    for item, limit in (("20 Scrip", "999999"), ("Lantern", "999 of one"), ("Mirror", "100 different")):
        await ann.do("gear add", item=item)
        (await gm.do("gear give", item=item, to="Banker", character="Caleb")).refuses(limit)


async def test_undo_and_redo_move_the_whole_of_it(world, gifts):
    for number in gifts:
        undo = await world.act(GM, undoing.undo, number)
        assert await banker(world) != PAST_THE_LIMITS
        await world.act(GM, undoing.redo, undo.report.entry.number)
        assert await banker(world) == PAST_THE_LIMITS
    for item in ("1 Scrip", "Lantern", "Locket"):
        spent = await world.act(GM, gear.give, item, "Mara", None, "Banker")
        await world.act(GM, undoing.undo, spent.entry.number)
        assert await banker(world) == PAST_THE_LIMITS
    for number in gifts:
        await world.act(GM, undoing.undo, number)
    assert await banker(world) == (999_990, 999, 100)


async def test_it_survives_edits_an_import_and_a_new_owner(world, gifts):
    form = await world.look(GM, characters.editable, "Banker")
    await world.act(GM, characters.edit, "Banker", form.text.replace("Pool 3", "Pool 4"), from_form=True)
    await world.act(GM, characters.edit, "Banker", "IRON 3")
    assert await banker(world) == PAST_THE_LIMITS
    _, data = await world.look(GM, exports.export)
    await world.act(GM, campaign_data.restore, read_campaign(data), confirmed=True)
    await world.act(GM, characters.give, "Banker", BOB)
    assert await banker(world) == PAST_THE_LIMITS
    await world.act(BOB, gear.give, "1 Scrip", "Caleb", None, "Banker")
    with pytest.raises(Refusal, match="999999"):
        await world.act(BOB, gear.add, "1 Scrip", None, "Banker")
    assert await banker(world) == (1_000_009, 1000, 101)


async def test_undo_gives_a_new_owner_back_all_that_they_spent(world, gifts):
    await world.act(GM, characters.give, "Banker", BOB)
    for spend, *how in ((track_actions.adjust, Track.SCRIP, "-500"), (gear.give, "30 Scrip", "Caleb", None)):
        spent = await world.act(BOB, spend, *how, "Banker")
        await world.act(GM, undoing.undo, spent.entry.number)
        assert await banker(world) == PAST_THE_LIMITS


async def test_a_players_file_cannot_bring_more_than_can_be_typed(world, gifts):
    file = read_characters("a.csv", b"Name,IRON\nHoarder,2")
    rich = replace(file.characters[0], other_tracks=frozendict({Track.SCRIP: 1_000_000}))
    with pytest.raises(Refusal, match="999999 Scrip"):
        await world.act(ANN, character_files.import_file, replace(file, characters=[rich], drafts={}))
    hoarder = replace(file.characters[0], sheet=(await world.sheet("Banker")).sheet)
    file = replace(file, characters=[hoarder], drafts={})
    with pytest.raises(Refusal, match="100 different items"):
        await world.act(ANN, character_files.import_file, file)
    await world.act(GM, character_files.import_file, file, npc=True)
    assert (await world.sheet("Hoarder")).sheet.gear["Lantern"] == 1000


async def test_players_share_one_count_of_gifts_that_not_even_erasure_renews(world, monkeypatch):
    monkeypatch.setattr(limits, "GIFTS", 2)
    await met(world, "Mule", "Pool 2")
    await world.act(GM, gear.add, "9 Ropes, 9 Scrip", None, "stash")
    await world.act(ANN, gear.add, "9 Ropes")
    await world.act(ANN, gear.give, "1 Scrip", "Mule", None, "stash")
    await world.act(ANN, gear.give, "Rope", "Mule", None, "stash")
    await world.act(ANN, gear.give, "Rope", "Mule")
    with pytest.raises(Refusal, match="2 times"):
        await world.act(ANN, gear.give, "Rope", "Mule")
    await world.act(ANN, gear.give, "1 Scrip", "Mule", None, "stash")
    with pytest.raises(Refusal, match="2 times"):
        await world.act(BOB, gear.give, "Rope", "Mule", None, "stash")
    await world.act(GM, gear.give, "Rope", "Mule", None, "Caleb")
    assert (await world.sheet("Mule")).sheet.gear == {"Rope": 3}
    await world.act(ANN, campaign_data.forget)
    await world.act(ANN, characters.create, "Abel", "IRON 2\nGear: Rope")
    with pytest.raises(Refusal, match="2 times"):
        await world.act(ANN, gear.give, "Rope", "Mule")


async def test_the_fullest_sheet_can_be_shown_and_exported(club):
    await club.gm.do("character create", name="Hoarder", sheet="Pool 3", npc=True)
    names = [f"{'_*' * 12}{n:03} (WR 4, Tempo 5, Breaker)" for n in range(limits.ITEMS_STORED)]
    items = frozendict({each: replace(equipment.new_item(each), count=limits.AMOUNT_STORED) for each in names})

    def fill(table):
        who = access.find(table, "Hoarder")
        sheet_changes.refit(table, who, replace(who.sheet, items=items))
        table.log("Filled", who)

    gm = Actor(guild_id=club.guild.id, user_id=club.gm.id, manages_server=True)
    await club.game.act(gm, fill)
    (await club.gm.press(await club.gm.do("sheet", character="Hoarder"), "Gear")).says("Gear · Hoarder")
    await club.game.act(gm, lambda table: gear.remove(table, names[0], 1, "Hoarder"))
    _, data = (await club.game.look(gm, exports.export)).result
    assert len(read_campaign(data).characters[-1].sheet.items) == limits.ITEMS_STORED
