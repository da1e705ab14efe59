"""The largest entries that play can store are exported, and imported again."""

import csv
import io
from dataclasses import replace

import pytest

from engine import limits
from engine.actions.campaign import campaign_data, exports
from engine.actions.characters import character_files
from engine.files import sizes
from engine.files.characters import read_characters
from engine.store.connect import connect
from tests.support.campaign_files import read_campaign
from tests.support.world import GM, World

NUMBERS = ["IRON", "GRIT", "XP", "Scrip", "Legend", "Strain", "Erosion"]
TEXTS = ["Scar", "Root", "Drive", "Anchor", "Secret", "Notes"]


def roster(numbers, columns):
    table = io.StringIO()
    csv.writer(table).writerows([["Name", *columns], *([f"Extra {n}", *columns.values()] for n in numbers)])
    return read_characters("a.csv", table.getvalue().encode())


@pytest.fixture
async def home(tmp_path):
    world = World(await connect(f"sqlite:///{tmp_path / 'game.db'}"))
    yield world
    await world.game.close()


async def travelled(home):
    """The last entry, once the whole campaign has been through an export, an import and another export."""
    file = read_campaign((await home.look(GM, exports.export))[1])
    far = World(home.game.database)
    await far.act(GM, campaign_data.restore, file)
    arrived = read_campaign((await far.look(GM, exports.export))[1])
    assert arrived.characters == file.characters
    assert [each.changes for each in arrived.log[: len(file.log)]] == [each.changes for each in file.log]
    return file.log[-1]


@pytest.mark.slow
async def test_an_import_that_changes_every_column_of_every_character(home):
    everyone = range(limits.CHARACTERS_PER_SERVER)
    for rank, word in ((1, "Old"), (3, "New")):
        file = roster(everyone, dict.fromkeys(NUMBERS, rank) | dict.fromkeys(TEXTS, word))
        await home.act(GM, character_files.import_file, file, npc=True, replace=True)
    assert len((await travelled(home)).changes) > sizes.MOST_ITEMS


@pytest.mark.slow
async def test_an_entry_that_is_too_long_to_read_at_once(home):
    gear = ", ".join(f'"{number:03} {"keepsake" * 7}"' for number in range(limits.ITEMS))
    full = roster([0], {"Gear": gear})
    (first,), (draft,) = full.characters, full.drafts.values()
    everyone = roster(range(350), {"IRON": 2})
    drafts = {each.name: replace(draft, texts={}) for each in everyone.characters}
    loaded = [replace(first, name=name) for name in drafts]
    await home.act(GM, character_files.import_file, replace(full, characters=loaded, drafts=drafts), npc=True)
    await home.act(GM, character_files.import_file, everyone, npc=True, replace=True)
    assert len(repr((await travelled(home)).changes)) > sizes.RECORD_LENGTH
