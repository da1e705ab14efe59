import asyncio
import random
import re
import sqlite3
import sys
from contextlib import AsyncExitStack, closing, suppress

import pytest

from engine.actions.campaign import exports
from engine.game import Game
from engine.records.campaign import Actor
from engine.store.connect import connect
from tests.support.campaign_files import read_campaign
from tests.support.cluster import PASSWORD
from tests.support.effort import effort
from tests.support.process import TOKEN, words
from tests.support.script import CALEB

FUMBLE = {"check": "2", "tn": "60"}  # in the short edition, whatever the dice


async def stored(wire, url):
    game = Game(await connect(url))
    try:
        done = await game.look(Actor(guild_id=int(wire.guild_id), user_id=1, manages_server=True), exports.export)
    finally:
        await game.close()
    return read_campaign(done.result[1])


def announced(wire):
    return {int(number) for message in wire.messages.values() for number in re.findall(r"-# #(\d+)", words(message))}


async def set_up(wire):
    await wire.ask(wire.gm, "gm setup", edition="short")
    await wire.ask(wire.ann, "character create", name="Caleb", sheet=f"{CALEB}, Strain cap 99, Erosion cap 99")


async def keep_playing(wire):
    with suppress(ConnectionError):
        while True:
            await wire.slash(wire.ann, "roll", FUMBLE | {"bleed": 1})


@pytest.mark.quick
async def test_kill_9_keeps_every_announced_change_and_halves_none(wire, database_url):
    chance = random.Random(9)
    for life in range(effort(quick=2, full=8)):
        async with wire.bot(DATABASE_URL=database_url) as process:
            if life == 0:
                await set_up(wire)
            goal = len(announced(wire)) + chance.randint(5, 30)
            players = [asyncio.create_task(keep_playing(wire)) for _ in range(8)]
            await wire.until(lambda goal=goal: len(announced(wire)) >= goal, 30)
            process.kill()
            for player in players:
                player.cancel()
    campaign = await stored(wire, database_url)
    outcomes = [entry.roll.outcome for entry in campaign.log if entry.kind == "roll"]
    assert announced(wire) <= {entry.number for entry in campaign.log} == set(range(1, campaign.last_entry + 1))
    assert campaign.tension == sum(each.tension for each in outcomes) > 40
    assert campaign.characters[0].strain == sum(each.backlash == "flicker" for each in outcomes)


async def test_sigterm_finishes_what_is_in_flight(wire):
    async with wire.bot() as process:
        await set_up(wire)
        with closing(sqlite3.connect(wire.folder / "data/veil-lead.db", isolation_level=None)) as rival:
            rival.execute("BEGIN IMMEDIATE")
            waiting = await asyncio.gather(*(wire.slash(wire.ann, "roll", FUMBLE) for _ in range(5)))
            process.terminate()
            await asyncio.sleep(0.3)
            assert "restarting" in await wire.ask(wire.ann, "roll", **FUMBLE)
        assert await process.wait() == 0
    assert all("Fumble" in words(each.followups[0]) for each in waiting)
    assert (await stored(wire, f"sqlite:///{wire.folder}/data/veil-lead.db")).tension == 5


@pytest.mark.parametrize("database_url", ["postgres", "pgbouncer"], indirect=True)
async def test_two_processes_race_on_one_campaign_and_double_deliveries_count_once(wire, database_url):
    url, turn = database_url, random.Random(2)
    async with wire.bot(DATABASE_URL=url), wire.bot(DATABASE_URL=url):
        await set_up(wire)
        wire.pick_sessions = lambda sessions: [turn.choice(sessions)]
        strains = [wire.ask(wire.ann, "track", what="strain", change="+1") for _ in range(40)]
        await asyncio.gather(*strains, *(wire.ask(wire.ann, "roll", **FUMBLE) for _ in range(100)))
        wire.pick_sessions = lambda sessions: [*sessions, sessions[0]]
        for _ in range(5):
            cards = await asyncio.gather(*(wire.ask(wire.ann, "roll", **FUMBLE) for _ in range(6)))
            assert all(card.count("Fumble") == 1 for card in cards)
    campaign = await stored(wire, url)
    assert (campaign.tension, campaign.characters[0].strain, len(campaign.log)) == (130, 40, 172)


async def test_shards_start_together_and_one_registers_the_commands(wire, cluster):
    url = cluster.new_database()
    async with AsyncExitStack() as stack:
        for shard in "01":
            process = await wire.spawn(DATABASE_URL=url, SHARD_COUNT="2", SHARD_IDS=shard)
            stack.push_async_callback(process.wait)
            stack.callback(process.terminate)
        await wire.until(lambda: len(wire.sessions) == 2, 60)
        assert sorted(shard for shard, _ in wire.sessions) == [[0, 2], [1, 2]]
        assert "TN 13" in await wire.ask(wire.ann, "roll", check="6")
    assert [call.method for call in wire.calls].count("PUT") == 1


async def test_a_restarted_postgres(wire, cluster):
    async with wire.bot(DATABASE_URL=cluster.new_database()):
        await wire.ask(wire.gm, "tension add")
        await asyncio.to_thread(cluster.stop)
        try:
            assert "nothing changed" in await wire.ask(wire.gm, "tension add")
        finally:
            await asyncio.to_thread(cluster.start)
        assert "Tension 2/6" in await wire.ask(wire.gm, "tension add")
    assert PASSWORD not in wire.log.read_text() and TOKEN not in wire.log.read_text()


@pytest.mark.skipif(sys.platform != "linux", reason="limits another process's file size, which takes Linux")
@pytest.mark.quick
async def test_a_full_disk(wire):
    import resource

    async with wire.bot() as process:
        await set_up(wire)
        _, hard = resource.prlimit(process.pid, resource.RLIMIT_FSIZE)
        size = (wire.folder / "data/veil-lead.db-wal").stat().st_size
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (size, hard))
        assert "nothing changed" in await wire.ask(wire.ann, "memory set", pillar="scar", text="Unmistakable words")
        assert "nothing changed" in await wire.ask(wire.ann, "roll", **FUMBLE)
        resource.prlimit(process.pid, resource.RLIMIT_FSIZE, (hard, hard))
        assert "Tension 1/6" in await wire.ask(wire.ann, "roll", **FUMBLE)
    assert "database failed" in wire.log.read_text() and "Unmistakable" not in wire.log.read_text()


async def test_discord_refusing_and_failing(wire):
    def cards():
        return [message for message in wire.messages.values() if "Fumble" in words(message)]

    async with wire.bot():
        await set_up(wire)
        for count, status in enumerate((429, 500, 403), 1):
            wire.faults.append(("POST", "callback", status, 0))
            await wire.slash(wire.ann, "roll", FUMBLE)
            await wire.until(lambda count=count: len(cards()) == count)
            assert f"Tension {count}/6" in words(cards()[-1]) and not wire.faults
        wire.faults += [("POST", "callback|messages", 403, 50013)] * 4  # the card three ways, then "Done."
        assert (await wire.slash(wire.ann, "roll", FUMBLE)).latency is None and not wire.faults
        assert (await wire.ask(wire.ann, "log")).count("Fumble") == 4


async def test_a_dropped_gateway(wire):
    async with wire.bot():
        await wire.ask(wire.gm, "tension add")
        await wire.drop_gateway()
        await wire.until(lambda: not wire.sessions)
        await wire.ready(60)
        assert "Tension 2/6" in await wire.ask(wire.gm, "tension add")
    assert [call.method for call in wire.calls].count("PUT") == 1


async def test_a_deleted_card_that_is_still_needed_is_posted_again(wire):
    async with wire.bot():
        await set_up(wire)
        await wire.ask(wire.bob, "character create", name="Mara", sheet="IRON 2")
        card = (await wire.slash(wire.gm, "gm ask", {"check": "stealth"})).message
        del wire.messages[card["id"]]
        pressed = await wire.click(wire.ann, card, "Roll")
        await wire.until(lambda: any("Waiting on Mara" in words(each) for each in pressed.followups))
        fresh = pressed.followups[-1]
        await wire.click(wire.bob, fresh, "Roll")
        await wire.until(lambda: "of 2 succeeded" in words(fresh))


async def test_a_flood_meets_a_limit_of_its_own(wire):
    async with wire.bot():
        answers = []
        for _ in range(9):
            answers += await asyncio.gather(*(wire.ask(wire.ann, "roll", check="6", tn="5") for _ in range(100)))
        assert all("TN 5" in each for each in answers[:500])
        assert any("500 commands in a burst" in each for each in answers)
        assert "TN 13" in await wire.ask(wire.bob, "roll", check="6")


async def test_a_healthy_bot_touches_its_health_file(wire):
    async with wire.bot(HEALTH_FILE="healthy"):
        await wire.until((wire.folder / "healthy").exists, 30)
