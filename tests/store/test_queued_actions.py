"""Actions that queue up share a transaction and their first reads. Each must still see all that came before it."""

import asyncio
import sqlite3
from contextlib import closing
from dataclasses import replace

import pytest

from engine.actions.campaign import tension
from engine.actions.characters import characters
from engine.actions.effects import track_actions
from engine.actions.rolls import plain_rolls
from engine.errors import AlreadyHandled, Refusal
from engine.rules.sheets.tracks import Track
from engine.store.sqlite.database import SqliteDatabase
from engine.store.sqlite.pipeline import BatchingConnection
from tests.support.script import MARA
from tests.support.world import ANN, BOB, GM, World


@pytest.fixture
async def on_sqlite(tmp_path, monkeypatch):
    """Neither a batch nor an action runs out of time, however busy the machine is."""
    monkeypatch.setattr("engine.store.sqlite.writer.BATCH_SECONDS", 3600)
    monkeypatch.setattr("engine.store.pacing.SLICE_SECONDS", 3600)
    world = World(await SqliteDatabase.open(tmp_path / "game.db"))
    yield await world.seated()
    await world.game.close()


def seat_of(table):
    return table.seated, table.has_other_characters


async def test_queued_actions_are_numbered_in_order_and_read_in_one_trip(on_sqlite, monkeypatch):
    trips, execute = [], BatchingConnection.execute
    monkeypatch.setattr(BatchingConnection, "execute", lambda *args: trips.append(args) or execute(*args))
    on_sqlite.dice.load("1 2 3 4 5")
    rolls = await asyncio.gather(*(on_sqlite.act(user, plain_rolls.roll, "1d6") for user in range(200, 205)))
    assert [each.entry.number for each in rolls] == [3, 4, 5, 6, 7]
    assert len(trips) == 2  # one to read, and one to write and commit


async def test_a_queued_action_sees_a_change_to_its_character(on_sqlite):
    strain = on_sqlite.act(GM, track_actions.adjust, Track.STRAIN, "+2", "Caleb")
    _, (caleb, _) = await asyncio.gather(strain, on_sqlite.act(ANN, seat_of))
    assert caleb.strain == 2


async def test_a_queued_action_sees_a_change_to_its_campaign(on_sqlite):
    _, pool = await asyncio.gather(on_sqlite.act(GM, tension.add, 2), on_sqlite.act(ANN, tension.show))
    assert pool.tension == 2


async def test_a_queued_action_sees_a_change_of_seat(on_sqlite):
    await on_sqlite.act(ANN, characters.create, "Wren", MARA)
    for name in ("Caleb", "Wren"):
        _, (seated, _) = await asyncio.gather(on_sqlite.act(ANN, characters.use, name), on_sqlite.act(ANN, seat_of))
        assert seated.name == name


async def test_a_queued_action_sees_a_character_that_was_handed_to_its_actor(on_sqlite):
    _, (mara, has_others) = await asyncio.gather(
        on_sqlite.act(GM, characters.give, "Caleb", BOB), on_sqlite.act(BOB, seat_of)
    )
    assert mara.name == "Mara" and has_others


async def test_an_interaction_counts_once_though_it_is_queued_twice(on_sqlite):
    on_sqlite.dice.load("4")
    actor = on_sqlite.actor(ANN)
    presses = (actor, replace(actor, user_id=BOB))
    first, second = await asyncio.gather(
        *(on_sqlite.game.act(each, lambda table: plain_rolls.roll(table, "1d6")) for each in presses),
        return_exceptions=True,
    )
    assert first.logged == [3] and isinstance(second, AlreadyHandled)


async def test_a_refused_action_leaves_its_number_to_the_next(on_sqlite):
    def refuses_late(table):
        plain_rolls.roll(table, "1d6")
        table.rows.flush()
        raise Refusal("late")

    on_sqlite.dice.load("1 2")
    actions = on_sqlite.act(ANN, refuses_late), on_sqlite.act(BOB, plain_rolls.roll, "1d6")
    refused, rolled = await asyncio.gather(*actions, return_exceptions=True)
    assert isinstance(refused, Refusal) and rolled.entry.number == 3


async def test_what_was_read_ahead_does_not_outlive_its_transaction(on_sqlite, tmp_path, monkeypatch):
    monkeypatch.setattr("engine.store.sqlite.writer.BATCH_SECONDS", -1)  # Each action has a commit of its own.
    execute = BatchingConnection.execute

    def lets_another_process_in(connection, *args):
        cursor = execute(connection, *args)
        if not connection.in_transaction:
            with closing(sqlite3.connect(tmp_path / "game.db")) as rival, rival:
                rival.execute("UPDATE campaigns SET tension = tension + 1")
        return cursor

    monkeypatch.setattr(BatchingConnection, "execute", lets_another_process_in)
    pools = await asyncio.gather(*(on_sqlite.act(user, tension.show) for user in (ANN, BOB)))
    assert [each.tension for each in pools] == [0, 1]


async def test_one_servers_backlog_does_not_hold_up_anothers_commit(on_sqlite):
    database, done = on_sqlite.game.database, []

    async def bystander():
        await database.write(lambda _: None, lane=2)
        return len(done)

    *_, done_by_then = await asyncio.gather(*(database.write(done.append, lane=1) for _ in range(30)), bystander())
    assert done_by_then < 10
