"""A character from 0.1.0 has its weapon in hand and its figures, but for a Parry weapon's Defense."""

import json
import shutil
import sqlite3
from contextlib import closing
from pathlib import Path

import pytest

from engine.files.characters import read_characters
from engine.store.connect import connect
from engine.text.gear.equipment import armor_of, defense_of, in_hand
from tests.support.campaign_files import read_campaign, snapshot_of
from tests.support.world import GM, World

RELEASE = Path(__file__).parent / "0.1.0"
pytestmark = pytest.mark.parametrize(("weapon", "defense"), [("Peacemaker", 9), ("saber", 10)])


def check(character, weapon, defense):
    sheet = character.sheet
    assert (sheet.weapon, in_hand(sheet).name, defense_of(sheet)) == (weapon, weapon.title(), defense)
    assert (sheet.mettle, sheet.vitality, sheet.strain_cap, sheet.erosion_cap, armor_of(sheet)) == (2, 10, 6, 6, 0)
    assert character.strain == 2


def holding(weapon, filename):
    return (RELEASE / filename).read_bytes().replace(b'"Peacemaker"', json.dumps(weapon).encode())


def test_from_a_character_export(weapon, defense):
    check(read_characters("a.json", holding(weapon, "character.json")).characters[0], weapon, defense)


def test_from_a_campaign_export(weapon, defense):
    check(read_campaign(holding(weapon, "campaign.json")).characters[-1], weapon, defense)


async def test_from_its_database(weapon, defense, tmp_path):
    path = shutil.copy(RELEASE / "veil-lead.db", tmp_path)
    with closing(sqlite3.connect(path)) as old, old:
        old.execute("UPDATE characters SET sheet = replace(sheet, 'Peacemaker', ?)", [weapon])
    world = World(await connect(f"sqlite:///{path}"))
    world.guild = json.loads((RELEASE / "campaign.json").read_bytes())["guild_id"]
    try:
        check((await world.look(GM, snapshot_of)).characters[-1], weapon, defense)
    finally:
        await world.game.close()
