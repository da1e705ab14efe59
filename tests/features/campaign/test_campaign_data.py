import gzip
import json
import random
from dataclasses import replace

import pytest

from engine.actions.campaign import campaign_data, exports
from engine.actions.characters import character_files, characters
from engine.actions.overview import log
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.files import campaign
from engine.files.characters import read_characters
from tests.support.campaign_files import read_campaign, write_campaign
from tests.support.effort import effort
from tests.support.random_play import commands, in_play, play
from tests.support.world import ANN, BOB, GM, World


async def exported(world, **options):
    return read_campaign((await world.look(GM, exports.export, **options))[1])


def without_ids(file):
    return replace(file, guild_id=0, log=[replace(each, channel_id=None, made_in=None) for each in file.log])


@pytest.mark.parametrize("seed", range(effort(quick=1, full=4)))
async def test_export_then_import_gives_an_equal_campaign(world, database, seed):
    history = (await play(world, random.Random(seed), 90, fights=seed % 2)).states
    file, elsewhere = await exported(world), World(database)
    assert replace(file, log=[]) == history[max(history)] and len(file.log) == max(history)
    as_stored = sorted(file.log, key=lambda each: each.number)
    # An export is joined from stored text, and must say just what the records would.
    assert json.loads((await world.look(GM, exports.export))[1]) == json.loads(write_campaign(file, as_stored)[1])
    await elsewhere.act(GM, campaign_data.restore, file)
    assert without_ids(await exported(elsewhere)) == without_ids(file)
    pages = [await each.look(GM, log.log, 1) for each in (world, elsewhere)]
    assert [entry.number for entry in pages[0].entries] == [entry.number for entry in pages[1].entries]
    for number in commands(file.log[min(history) :]):
        await elsewhere.act(GM, undoing.undo, number)
    assert in_play(await exported(elsewhere)) == in_play(history[min(history)])


async def test_a_large_export_is_compressed_and_one_without_its_log_still_plays(world, database, monkeypatch):
    monkeypatch.setattr(campaign, "COMPRESS_FROM", 100)
    await world.roll(ANN, "2", "55 1", bleed=1)
    name, data = await world.look(GM, exports.export, log=False)
    assert name.endswith(".gz") and json.loads(gzip.decompress(data))["version"] == 3
    elsewhere = World(database)
    await elsewhere.act(GM, campaign_data.restore, read_campaign(data))
    await elsewhere.roll(ANN, "2", "55 1", bleed=1)
    assert ((await elsewhere.sheet()).strain, await elsewhere.tension()) == (2, 2)
    with pytest.raises(Refusal, match="cut short"):
        read_campaign(data[:-20])


@pytest.mark.parametrize(
    ("spoil", "field"),
    [
        (lambda file: file.update(tension=-1), "tension"),
        (lambda file: file.update(last_entry=1), "log"),
        (lambda file: file.pop("log"), "log"),
        (lambda file: file["characters"][1].update(name="caleb"), "characters"),
        (lambda file: file["characters"][0].update(owner_id=2**70), "characters.0.owner_id"),
        (lambda file: file["log"][2]["detail"].update(dice=[[9]]), "log.2.detail.dice"),
        (lambda file: file["log"][2]["changes"][0].update(after="3"), "log.2.changes"),
        (lambda file: file["log"][2].update(created_at=1.8e12), "log.2.created_at"),
        (lambda file: file["log"][2].update(detail=None), "log.2.detail"),
        (lambda file: file["log"][2].update(audience="me"), "log.2.audience"),
    ],
)
async def test_a_spoilt_campaign_names_the_field(world, spoil, field):
    await world.roll(ANN, "2", "55")
    file = json.loads((await world.look(GM, exports.export))[1])
    spoil(file)
    with pytest.raises(Refusal, match=f"Field {field}:"):
        read_campaign(json.dumps(file).encode())


async def test_a_character_file_is_taken_whole_or_not_at_all(world):
    rows = "Name,IRON\n" + "".join(f"Extra {n},2\n" for n in range(25))
    with pytest.raises(Refusal, match="25 characters"):
        await world.act(ANN, character_files.import_file, read_characters("a.csv", rows.encode()))
    assert len((await exported(world)).characters) == 2


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(effort(quick=1, full=3)))
async def test_forgetting_leaves_no_trace_and_a_campaign_that_still_works(world, seed):
    user = 987654321987654321
    await world.act(ANN, characters.give, "Caleb", user)
    await world.act(user, characters.give, "Caleb", ANN)
    await play(world, random.Random(seed), 60, fights=seed > 0)
    await world.act(user, characters.create, "Wanderer", "IRON 2, Secret: Buried gold")
    await world.roll(user, "2", note="My own words")
    await world.act(BOB, campaign_data.forget)
    await world.act(user, campaign_data.forget)
    data = (await world.look(GM, exports.export))[1].decode()
    assert not [trace for trace in (str(user), "Wanderer", "Buried gold", "My own words") if trace in data]
    for number in commands(read_campaign(data.encode()).log):
        assert (await world.act(GM, undoing.undo, number)).target.number == number
