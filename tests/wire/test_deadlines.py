"""Deadlines in real processes: two at once on PostgreSQL, kills, and a long outage."""

import asyncio
import random
from collections import Counter

import pytest
import sqlalchemy as sa

from engine.game import Game
from engine.store.schema import deadlines, entries
from tests.support.hurried import Hurry, open_table
from tests.support.process import words
from tests.support.standin import READ_HISTORY
from tests.support.timekeeping import rows_of
from tests.wire.table import saying, seat, shown

MINUTE, HOUR, DAY = 60, 3600, 86400
TABLES = 8
pytestmark = pytest.mark.parametrize("database_url", ["postgres"], indirect=True)


def all_are(step):
    return lambda connection: {each["step"] for each in rows_of(connection)} == {step}


def logged(connection, condition):
    """When each matching entry was made, by campaign."""
    return connection.execute(sa.select(entries.c.campaign_id, entries.c.created_at).where(condition)).all()


def by_channel(wire, phrase):
    return Counter(each["channel_id"] for each in saying(wire, phrase) if "-# #" in words(each) or "⏳" in phrase)


class Pair:
    """Two processes on one shard, so that they race for everything."""

    def __init__(self, wire, hurry, seed):
        self.wire, self.hurry, self.random, self.processes = wire, hurry, random.Random(seed), []

    async def start(self):
        self.processes = [await self.wire.spawn(**self.hurry.settings) for _ in range(2)]
        await self.wire.until(lambda: len(self.wire.sessions) == 2, 90)
        await self.hurry.checked()

    async def kill_during(self, seconds_on, most_requests):
        """Move the clock on, and kill each process at or soon after one of the requests that follow."""
        wire, seen, loop = self.wire, [], asyncio.get_running_loop()
        doom = [(self.random.randint(1, most_requests), self.random.choice((0, 0, 0.01, 0.04))) for _ in range(2)]

        def count(call):
            seen.append(call)
            for process, (request, delay) in zip(self.processes, doom, strict=True):
                if request == len(seen):  # With no delay, the request has had its effect and is never answered.
                    loop.call_later(delay, process.kill) if delay else process.kill()

        wire.before_answering = count
        self.hurry.jump(seconds_on)
        await self.run_until(lambda _: all(each.returncode is not None for each in self.processes))
        wire.before_answering = lambda call: None
        await wire.until(lambda: not wire.sessions)

    async def run_until(self, condition):
        """Whenever the bots fall quiet, move the clock on, so that a dead one's claims run out."""
        async with asyncio.timeout(90):
            while not await self.hurry.database.read(condition):
                requests = len(self.wire.calls)
                await asyncio.sleep(0.7)
                if len(self.wire.calls) == requests and any(each.returncode is None for each in self.processes):
                    self.hurry.jump(2 * MINUTE)

    async def stop(self):
        for each in self.processes:
            if each.returncode is None:
                each.kill()
            await each.wait()


@pytest.mark.parametrize("seed", [21])
async def test_two_processes_killed_around_a_deadline_answer_exactly_once(wire, database_url, database, seed):
    wire.remembers_nonces = False  # as when a restart takes longer than Discord remembers
    hurry = Hurry(wire, database_url, database)
    game, start = Game(database, clock=lambda: start), hurry.now()
    channels = [await open_table(wire, game, wire.ann) for _ in range(TABLES)]
    await game.cards.save()
    pair = Pair(wire, hurry, seed)
    try:
        await pair.start()
        await hurry.run_to(start + 25 * MINUTE)
        await pair.kill_during(5 * MINUTE, TABLES // 2)
        assert not await database.read(all_are("reminded")), "the kill came too late to matter"
        await pair.start()
        await pair.run_until(all_are("reminded"))
        reminded = {each["campaign_id"]: each["reminded_at"] for each in await database.read(rows_of)}

        await hurry.run_to(start + 57 * MINUTE)
        assert not await database.read(lambda each: logged(each, entries.c.kind == "roll"))
        await pair.kill_during(8 * MINUTE, 3 * TABLES)
        assert await database.read(rows_of), "the kill came too late to matter"
        await pair.start()
        await pair.run_until(lambda each: not rows_of(each))
    finally:
        await pair.stop()

    for made in (entries.c.kind == "roll", entries.c.title == "Time is up"):
        answers = await database.read(lambda each, made=made: logged(each, made))
        assert sorted(campaign for campaign, _ in answers) == sorted(reminded) and len(reminded) == TABLES
        assert all(at - reminded[campaign] >= HOUR / 2 for campaign, at in answers)
    for phrase in ("⏳ Waiting on", "Time is up for Caleb"):
        posted = by_channel(wire, phrase)
        assert set(posted) == set(channels) and max(posted.values()) <= 2, phrase
    assert ["succeeded" in words(each) for each in saying(wire, "Roll Stealth")] == [True] * TABLES
    assert "Traceback" not in wire.log.read_text()


async def test_a_reminder_is_never_posted_a_third_time_where_the_bot_cannot_look_back(wire, database_url, database):
    wire.remembers_nonces, wire.denied = False, READ_HISTORY
    hurry = Hurry(wire, database_url, database)
    await open_table(wire, Game(database), wire.ann)
    hurry.jump(30 * MINUTE)
    for _ in range(2):
        process = await wire.spawn(**hurry.settings)
        wire.before_answering = lambda call, process=process: call.method == "POST" and process.kill()
        await asyncio.wait_for(process.wait(), 90)
        await wire.until(lambda: not wire.sessions)
        hurry.jump(5 * MINUTE)
    wire.before_answering = lambda call: None
    async with wire.bot(**hurry.settings):
        await hurry.until(all_are("stopped"))
    first, second = (each.body for each in wire.calls if each.method == "POST")
    assert first["enforce_nonce"] and first["nonce"] == second["nonce"]


async def test_after_a_30_day_outage_nobody_has_lost_a_turn(wire, database_url, database):
    hurry = Hurry(wire, database_url, database)
    answered = sa.select(entries.c.number).where(entries.c.title == "Time is up")
    async with wire.bot(**hurry.settings):
        await seat(wire)
        await wire.ask(wire.gm, "gm setup", deadline=1)
        await wire.ask(wire.gm, "count start")
        await wire.ask(wire.ann, "count join")
        await wire.until(lambda: any("Caleb" in words(each) for each in saying(wire, "Join to roll")), 20)
        await wire.click(wire.gm, saying(wire, "Join to roll")[-1], "Begin")
        await shown(wire, "acts now")
        await hurry.run_to(hurry.now() + 31 * MINUTE)
        await hurry.until(all_are("reminded"))
        await wire.answer(wire.slash(wire.gm, "gm ask", {"check": "medicine", "who": "Mara"}))  # not yet reminded of
    hurry.jump(30 * DAY)
    wire.notifications.clear()
    async with wire.bot(**hurry.settings):
        await hurry.checked()
        back, reminded = hurry.now(), sa.select(sa.func.min(deadlines.c.reminded_at))
        await hurry.until(lambda each: all_are("reminded")(each) and each.execute(reminded).scalar() > back - DAY)
        assert {each.user for each in wire.notifications} == {wire.ann["user"]["id"], wire.bob["user"]["id"]}
        await hurry.run_to(back + 28 * MINUTE)
        assert not await database.read(lambda each: each.execute(answered).all())
        assert "⚠️" not in await wire.ask(wire.ann, "count act", action="interact")
        await hurry.run_to(back + 33 * MINUTE)
        told = words(await shown(wire, "Medicine for #"))
        assert "Mara" in told and "Caleb" not in told


async def test_a_server_without_the_bot_user_is_warned_and_nobody_is_answered_for(wire, database_url, database):
    wire.has_bot_user = False
    hurry = Hurry(wire, database_url, database)
    async with wire.bot(**hurry.settings):
        await seat(wire)
        assert "can't post reminders here" in await wire.ask(wire.gm, "gm setup", deadline=1)
        await wire.ask(wire.gm, "gm ask", check="stealth")
        await hurry.run_to(hurry.now() + 2 * HOUR)
        assert await database.read(all_are("stopped"))
        await wire.ask(wire.gm, "party")
        await shown(wire, "my bot user is not in this server")
    assert not await database.read(lambda each: logged(each, entries.c.kind == "roll"))
