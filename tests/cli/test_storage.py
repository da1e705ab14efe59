import asyncio
import random

import pytest

from bot.cli import main
from bot.cli.settings import Settings
from engine.actions.campaign import campaign_data, exports, tension
from engine.errors import Refusal
from engine.store.connect import connect
from tests.support.campaign_files import snapshot_of
from tests.support.cluster import PASSWORD
from tests.support.random_play import play
from tests.support.world import GM, World


@pytest.fixture
async def live(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.delenv("DATABASE_URL", raising=False)
    world = await World(await connect("sqlite:///data/veil-lead.db")).seated()
    yield world
    await world.game.close()


async def same_server_in(url, world):
    twin = World(await connect(url))
    twin.guild = world.guild
    return twin


async def test_a_backup_taken_in_mid_play_is_consistent(live, capsys):
    await live.act(GM, tension.add, 1)
    copying = asyncio.create_task(asyncio.to_thread(main, ["backup", "copy.db"]))
    while not copying.done():
        await live.act(GM, tension.add, 1)
    assert copying.result() == 0
    copy = await same_server_in("sqlite:///copy.db", live)
    snapshot = await copy.look(GM, snapshot_of)
    await copy.game.close()
    assert snapshot.tension == snapshot.last_entry - 2 > 0
    assert [main(["backup", name]) for name in ("copy.db", "nowhere/copy.db")] == [2, 2]
    assert "never overwrites" in capsys.readouterr().err


@pytest.mark.parametrize("database_url", ["postgres", "pgbouncer"], indirect=True)
@pytest.mark.slow
async def test_moving_to_postgres(live, database_url, capsys):
    url = database_url
    await play(live, random.Random(5), 80, fights=True)
    erased = await World(live.game.database).seated()
    erased_id = await erased.look(GM, lambda table: table.campaign.id)
    await erased.act(GM, campaign_data.erase)
    assert await asyncio.to_thread(main, ["copy-database", url]) == 0
    assert "1 campaigns" in capsys.readouterr().out
    moved = await same_server_in(url, live)
    assert await moved.look(GM, exports.export) == await live.look(GM, exports.export)
    assert await World(moved.game.database).act(GM, lambda table: table.campaign.id) > erased_id
    await moved.game.close()
    for bad, cause in (
        (url, "empty one"),
        (url.replace("veil:", "nobody:"), "authentication"),
        ("sqlite:///x.db", "PostgreSQL URL"),
    ):
        assert await asyncio.to_thread(main, ["copy-database", bad]) == 2
        assert cause in (said := capsys.readouterr().err) and PASSWORD not in said


@pytest.mark.parametrize(
    ("typed", "shards"), [("", None), ("0,2", [0, 2]), ("1-3", [1, 2, 3]), ("[0, 1]", [0, 1]), ("3", [3])]
)
def test_shard_ids(typed, shards):
    assert Settings(_env_file=None, shard_count=4, shard_ids=typed).shards() == shards


@pytest.mark.parametrize(("count", "typed"), [(None, "0"), (4, "4"), (4, "3-1"), (4, "a")])
def test_bad_shard_ids(count, typed):
    with pytest.raises(Refusal, match="SHARD_IDS"):
        Settings(_env_file=None, shard_count=count, shard_ids=typed).shards()
