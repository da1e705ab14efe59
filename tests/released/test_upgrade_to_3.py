"""Gear, rounds, jams and a prepaid Talent as 0.2.0 exported them mid-fight: through a migration, and through a file."""

import json
from dataclasses import replace
from pathlib import Path

import pytest
import sqlalchemy as sa
from sqlalchemy.ext.asyncio import create_async_engine

from engine.actions.attacks import guns as gunplay
from engine.actions.campaign import campaign_data
from engine.actions.talents import talent_actions
from engine.actions.turns import fights
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.files.characters import read_characters
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.gear import Armor, Item
from engine.store.connect import connect
from engine.store.mapping import ENTRIES
from engine.table import access
from tests.released.test_upgrades import store_as_schema
from tests.support.campaign_files import read_campaign
from tests.support.world import GM, World

EXPORT = (Path(__file__).parent / "0.2.0-mid-fight.json").read_bytes()
BETSY = "Old Betsy (WR 4, Tempo 5, 2 rounds, Stun)"
SABER = Weapon("Saber", 3, 5, "Melee", kind="melee", qualities=("Parry",))


def guns(table):
    (fight,), caleb = fights.running(table), access.numbered(table, 1)
    found = [gunplay.gun(fight, caleb, each) for each in gunplay.carried_weapons(caleb)]
    return {each.name: (each.left, each.jammed) for each in found}


async def check_upgraded(world):
    """Caleb has paid for Marked Man, fired a Derringer, fired his Poor Carbine, and then jammed it."""
    caleb, mara = await world.look(GM, lambda table: [access.numbered(table, each) for each in (1, 2)])
    assert caleb.sheet.items[BETSY] == Item(1, Weapon("Old Betsy", 4, 5, capacity=2, qualities=("Stun",)))
    assert caleb.sheet.items["Boiler Plate"] == Item(armor=Armor(1, hardened=True))
    assert (caleb.sheet.items["Dynamite"], mara.sheet.held.weapon) == (Item(3), replace(SABER, grade="Superior"))
    untouched = {"Old Betsy": (2, False), "Peacemaker": (6, False)}
    for carbine, derringer in [((5, True), 1), ((6, False), 1), ((7, False), 1), ((7, False), 2)]:
        assert await world.look(GM, guns) == untouched | {"Carbine": carbine, "Derringer": (derringer, False)}
        assert (await world.act(GM, undoing.undo, await world.look(GM, latest_standing))).missed == []
    await world.act(GM, talent_actions.use, "Marked Man", None, "Caleb")
    caleb = await world.look(GM, access.numbered, 1)
    assert (caleb.mettle, list(caleb.prepaid), caleb.uses) == (2, ["Marked Man"], {})


def latest_standing(table):
    entries = (table.rows.get(ENTRIES, number) for number in range(table.campaign.last_entry, 0, -1))
    return next(each.number for each in entries if each and each.kind != "undo" and not each.undone_by)


async def test_a_database_is_migrated(database_url):
    file = json.loads(EXPORT)
    if database_url.startswith("sqlite"):
        with sa.create_engine(database_url, poolclass=sa.NullPool).begin() as connection:
            store_as_schema(connection, file, "0002")
    else:
        url = sa.make_url(database_url).set(drivername="postgresql+psycopg", query={})
        async with create_async_engine(url, poolclass=sa.NullPool).begin() as connection:
            await connection.run_sync(store_as_schema, file, "0002")
    world = World(await connect(database_url))
    world.guild = file["guild_id"]
    try:
        await check_upgraded(world)
    finally:
        await world.game.close()


async def test_a_file_is_upgraded(database):
    world, file = World(database), read_campaign(EXPORT)
    assert all(each.made_in == each.channel_id for each in file.log) and file.log[-1].made_in
    await world.act(GM, campaign_data.restore, file)
    await check_upgraded(world)


def old_sheet(**sheet):
    file = {"format": "veil-lead-characters", "version": 2, "characters": [{"name": "Jo", "sheet": sheet}]}
    return read_characters("jo.json", json.dumps(file).encode()).characters[0].sheet


@pytest.mark.parametrize(
    ("text", "in_hand", "is_a_weapon_in_the_gear"),
    [
        ("sabre", SABER, True),
        ("sab", SABER, False),
        ("Saber (WR 4, Pool 7)", replace(SABER, rating=4, pool=7), True),
        ("3/4 brawl", Weapon("Weapon", 3, 4, "Brawl", kind="melee"), False),
        ("Poor Tom (wr:2 t:3, breaker)", Weapon("Poor Tom", 2, 3, breaker=True), True),
        ("a sharp look", None, False),
        ("Club (WR 2)", None, False),
    ],
)
def test_what_a_weapons_text_meant(text, in_hand, is_a_weapon_in_the_gear):
    sheet = old_sheet(weapon=text, gear={text: 2})
    assert (sheet.weapon, sheet.held.weapon) == (text, in_hand)
    assert sheet.items == {text: Item(2, in_hand if is_a_weapon_in_the_gear else None)}


@pytest.mark.parametrize("sheet", [{"weapon": 3}, {"gear": ["Rope"]}, {"gear": {"Rope": 0}}, {"weapon": "x" * 61}])
def test_a_spoilt_old_sheet_is_refused_by_its_field(sheet):
    with pytest.raises(Refusal, match=r"Field characters\.0\.sheet\."):
        old_sheet(**sheet)
