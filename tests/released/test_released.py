"""What each release stored and offered. Add a folder for a new format; never change one that is here."""

import json
import shutil
from dataclasses import replace
from pathlib import Path

import pytest

from bot.answering import render
from bot.features.overview.cards.log import log_card
from bot.features.overview.cards.news import live_card
from bot.kit.control import CONTROLS
from engine.actions.campaign import campaign_data, exports
from engine.actions.overview import live_cards, log
from engine.actions.undo import undoing
from engine.files.characters import read_characters
from engine.store.connect import connect
from tests.support.campaign_files import read_campaign, snapshot_of
from tests.support.surface import slash_surface
from tests.support.world import ANN, GM, World

RELEASES = sorted(folder for folder in Path(__file__).parent.iterdir() if (folder / "campaign.json").exists())
pytestmark = pytest.mark.parametrize("release", RELEASES, ids=lambda folder: folder.name)


async def still_plays(world, file):
    assert [(each.name, each.sheet) for each in file.characters] == [
        (each.name, each.sheet) for each in (await world.look(GM, snapshot_of)).characters
    ]
    for start in range(file.last_entry + 1, 1, -log.LOG_PAGE):
        assert f"#{start - 1}" in str(log_card(await world.look(GM, log.log, None, start)))
    for entry in file.log:
        world.game.cards.note(
            world.guild, await world.look(GM, lambda table: table.campaign.id), entry.number, 7, 2**62
        )
    await world.game.cards.save()
    views = filter(None, [await world.look(GM, live_cards.posted, entry.number) for entry in file.log])
    assert len([render.message(live_card(each.view), 1) for each in views]) > 20
    await world.act(GM, undoing.undo)
    assert (await world.roll(ANN, "2", "88", character="Released")).entry.number == file.last_entry + 2


async def test_its_database_opens_whole(release, tmp_path):
    file = read_campaign((release / "campaign.json").read_bytes())
    world = World(await connect(f"sqlite:///{shutil.copy(release / 'veil-lead.db', tmp_path)}"))
    world.guild = file.guild_id
    try:
        assert read_campaign((await world.look(GM, exports.export))[1]) == file
        await still_plays(world, file)
    finally:
        await world.game.close()


async def test_its_campaign_export_opens_whole(release, database):
    file, world = read_campaign((release / "campaign.json").read_bytes()), World(database)
    await world.act(GM, campaign_data.restore, file)
    assert replace(await world.look(GM, snapshot_of), guild_id=file.guild_id) == replace(file, log=[])
    await still_plays(world, file)


def test_its_character_export_opens(release):
    (character,) = read_characters("a.json", (release / "character.json").read_bytes()).characters
    assert (character.name, character.strain, character.memories["Scar"].text) == ("Released", 2, "The mill")


def test_its_commands_and_controls_are_still_there(release):
    promised = json.loads((release / "surface.json").read_text())
    assert set(promised["slash"]) <= set(slash_surface())
    assert set(promised["verbs"]) <= set(CONTROLS)
