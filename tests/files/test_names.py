"""Any name survives export and import."""

import asyncio
import csv
import io

import pytest
from hypothesis import assume, example, given, settings
from hypothesis import strategies as st

from engine import limits
from engine.actions.campaign import campaign_data, exports
from engine.actions.characters import character_files, characters
from engine.errors import Refusal
from engine.files.characters import read_characters
from engine.store.connect import connect
from tests.support.campaign_files import read_campaign
from tests.support.effort import effort
from tests.support.world import ANN, GM, World

NAMES = st.text(min_size=1, max_size=limits.NAME)


async def travel(folder, typed):
    """The name as saved, as a character's export brings it to a second server, and a campaign's to a third."""
    database = await connect(f"sqlite:///{folder / 'game.db'}")
    home, second, third = World(database), World(database), World(database)
    try:
        try:
            await home.act(ANN, characters.create, typed, "IRON 2")
        except Refusal:
            assume(False)
        character, data = await home.look(ANN, character_files.export)
        await second.act(ANN, character_files.import_file, read_characters("a.json", data))
        await third.act(GM, campaign_data.restore, read_campaign((await home.look(GM, exports.export))[1]))
        return character.name, [(await each.look(ANN, character_files.export))[0].name for each in (second, third)]
    finally:
        await home.game.close()


@pytest.mark.slow
@settings(max_examples=effort(quick=15, full=60))
@given(typed=NAMES)
@example(typed="Kid™")
@example(typed='"\\u0041" ☠ 👩‍🌾')
@example(typed="Ã©")
def test_any_name_survives_both_exports(tmp_path_factory, typed):
    saved, arrived = asyncio.run(travel(tmp_path_factory.mktemp("names"), typed))
    assert arrived == [saved, saved]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@given(data=st.data())
def test_any_letters_in_a_csv_are_read_as_written(encoding, data):
    letters = st.characters(codec="cp1252" if encoding == "cp1252" else "utf-8", categories=["L", "So"])
    # The spaces keep a pair of Windows-1252 letters from being valid UTF-8 too, which nothing could tell apart.
    name = "Doc " + " ".join(data.draw(st.text(letters, min_size=1, max_size=20)))
    table = io.StringIO()
    csv.writer(table).writerows([["Name", "IRON"], [name, 2]])
    file = read_characters("a.csv", table.getvalue().encode(encoding))
    assert file.characters[0].name == name
    assert file.needs_a_look == (encoding == "cp1252" and not name.isascii())
