"""What 0.2.0 kept under a negative guild id or as a row of `messages` is carried over, and then finished."""

import json
from pathlib import Path

import pytest
import sqlalchemy as sa

from engine import jobs
from engine.records.calls import Call, PostedCall
from engine.store import absences, bulk, erasure, roster, schema
from engine.store.cards import postings
from engine.store.connect import connect
from tests.released.test_upgrades import store_as_schema
from tests.support.world import GM, World

FILE = json.loads((Path(__file__).parent / "0.2.0-mid-fight.json").read_bytes())
GUILD, CALEBS_PLAYER = FILE["guild_id"], FILE["characters"][0]["owner_id"]
ANOTHER_PLAYER, STRANGER = 2**62 + 1, 2**62 + 2
CHANNEL, COPY, CALL = 2**60, 2**61, 2**61 + 1
DISCARDED, HALF_IMPORTED = 2, 3


def leave_unfinished(connection):
    store_as_schema(connection, FILE, "0002")
    old = sa.MetaData()
    old.reflect(connection)
    counts = dict.fromkeys(("tension", "tension_generation", "last_entry", "last_character"), 0)
    for guild_id in (-DISCARDED, -1_790_000_000_123_456):
        connection.execute(old.tables["campaigns"].insert().values(guild_id=guild_id, edition="full", **counts))
    connection.execute(old.tables["seats"].insert().values(campaign_id=HALF_IMPORTED, user_id=STRANGER, character=1))
    notes = [
        (1, "copy", "2", COPY, CHANNEL),
        (1, "pool", "7", CALL, CHANNEL),
        (1, "forgetting", str(CALEBS_PLAYER), 0, 0),
        (1, "forgetting", str(ANOTHER_PLAYER), 0, 0),
        (DISCARDED, "forgetting", str(STRANGER), 0, 0),
    ]
    connection.execute(old.tables["messages"].insert().values(notes))


@pytest.fixture
async def upgraded(database_url):
    url = sa.make_url(database_url)
    url = url if url.get_backend_name() == "sqlite" else url.set(drivername="postgresql+psycopg")
    with sa.create_engine(url, poolclass=sa.NullPool).begin() as connection:
        leave_unfinished(connection)
    world = World(await connect(database_url))
    world.guild = GUILD
    yield world
    await world.game.close()


async def column(world, which):
    return await world.game.database.read(lambda connection: list(connection.execute(sa.select(which)).scalars()))


async def test_posted_copies_and_calls_are_still_found(upgraded):
    assert await upgraded.look(GM, lambda table: postings.older_copies(table.rows, 2)) == [(CHANNEL, COPY)]
    assert await upgraded.look(GM, lambda table: postings.entry_posted_as(table.rows, COPY)) == 2
    calls = await upgraded.look(GM, lambda table: postings.calls(table.rows))
    assert calls == [PostedCall(Call("pool", 7), CHANNEL, CALL)]


async def test_hidden_campaigns_belong_to_no_server_and_are_deleted(upgraded):
    database = upgraded.game.database
    assert await database.read(bulk.hidden) == {DISCARDED: None, HALF_IMPORTED: None}
    assert list(await database.read(absences.days_left)) == [GUILD]
    assert await upgraded.game.campaigns_knowing(STRANGER) == []
    await jobs.delete_leftovers(upgraded.game, lambda guild: False)
    assert await column(upgraded, schema.campaigns.c.id) == [1]


async def test_an_erasure_that_was_cut_short_is_finished(upgraded):
    waiting = await upgraded.game.database.read(erasure.unfinished)
    assert sorted(waiting) == [(GUILD, 1, CALEBS_PLAYER), (GUILD, 1, ANOTHER_PLAYER)]
    await jobs.finish_interrupted(upgraded.game, lambda guild: True)
    assert [each.name for each in await upgraded.look(GM, lambda table: roster.party(table.rows))] == ["Mara"]
    assert await column(upgraded, schema.unfinished_erasures.c.user_id) == []
