import asyncio
import json
import random
import re
import signal
import sys
from contextlib import asynccontextmanager
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path

import aiohttp
import pytest

from bot.cli.demo import set_table
from engine.records.campaign import Actor
from engine.rules.sheets.tracks import Track
from tests.support.club import Person, Seen
from tests.support.script import is_a_starter


@asynccontextmanager
async def running_demo(folder):
    """Gives the page's address, and checks that Ctrl-C ends the demo cleanly."""
    command = Path(sys.executable).with_name("veil-lead")
    # A test run in a shell's background ignores Ctrl-C, and the demo would inherit that.
    heeding_ctrl_c = partial(signal.signal, signal.SIGINT, signal.SIG_DFL)
    process = await asyncio.create_subprocess_exec(
        command, "demo", "--no-browser", cwd=folder, stdout=-1, stderr=-1, preexec_fn=heeding_ctrl_c
    )
    try:
        first_line = await asyncio.wait_for(process.stdout.readline(), 60)
        yield re.search(r"http://127\.0\.0\.1:\d+/\S*", first_line.decode())[0]
    finally:
        process.send_signal(signal.SIGINT)
        _, errors = await asyncio.wait_for(process.communicate(), 30)
    assert (process.returncode, errors, list(folder.iterdir())) == (0, b"", [])


class Page:
    """Makes the requests that the demo's page does."""

    def __init__(self, web, url):
        self.web, (self.url, capability), self.sequence = web, url.split("#"), 0
        self.headers = {"X-Simcord-Capability": capability}

    async def call(self, path, body=None):
        method = "GET" if body is None else "POST"
        async with self.web.request(method, f"{self.url}api/{path}", json=body, headers=self.headers) as answer:
            return await answer.json()

    async def open_as(self, name):
        state = await self.call("pages", {})
        self.headers["X-Simcord-Context"] = state["context"]["id"]
        await self.act("viewer", viewer_id=next(each["id"] for each in state["viewers"] if each["name"] == name))

    async def act(self, kind, **fields):
        state = await self.call("state")
        self.sequence += 1
        fields |= {"kind": kind, "sequence": self.sequence, "request_id": str(self.sequence), "protocol_version": 3}
        fields |= {"generation": state["context"]["generation"], "bot_generation": state["botGeneration"]}
        receipt = await self.call("action", fields | {"published_revision": state["publishedRevision"]})
        assert receipt["settlement"] == "settled" and not receipt["uncertain"], receipt
        return await self.call("state")

    async def run(self, name, /, **options):
        command = next(each for each in (await self.call("commands"))["entries"] if each["invocation"] == name)
        named = {"command_id": command["commandId"], "schema_fingerprint": command["schemaFingerprint"]}
        return await self.act("run_command", path=command["path"], options=options, **named)


@pytest.mark.slow
async def test_the_demo_serves_its_table_a_form_a_rehearsal_and_todays_date(tmp_path):
    async with running_demo(tmp_path) as url, aiohttp.ClientSession() as web:
        async with web.get(url) as front:
            assert "Viewing as" in await front.text()
        page = Page(web, url)
        await page.open_as("GM")
        await page.run("encounter save", name="Depot", foes="4 Consortium Rail-Guard")
        started = datetime.now(UTC)
        state = await page.run("encounter rehearse", name="Depot")
        assert "Rehearsal: Depot" in json.dumps(state)
        present = datetime.fromisoformat(state["profile"]["presentationTime"])
        assert started < present < datetime.now(UTC) + timedelta(minutes=1)
        assert (await page.run("character edit", character="Caleb"))["modal"]


def seeded(seed):
    dice = random.Random(seed)
    return lambda count, sides: [dice.randint(1, sides) for _ in range(count)]


ALL_ALIKE = {f"all {face}s": lambda count, sides, face=face: [min(face, sides)] * count for face in (1, 8, 5, 7)}
DICE = ALL_ALIKE | {f"seed {seed}": seeded(seed) for seed in range(6)}


@pytest.mark.parametrize("dice", DICE)
async def test_five_taps_show_a_talent_a_foe_that_plays_itself_and_why_whatever_the_dice(empty_club, dice):
    club = empty_club
    club.channel, (player, *_) = await set_table(club.env)
    club.game.roller = DICE[dice]
    newcomer, welcome = Person(club, player, club.channel), club.posted_since(set())

    ready = await newcomer.press(welcome.says("1. ", "tap Use Gun Kata"), "Use Gun Kata")
    fight = await newcomer.press(ready.says("Defense at least 13", "2. Tap Face the Rail-Guard"), "Face the Rail-Guard")
    fight.says("The foes play", "vs TN 13", "Caleb acts now").lacks("⏳")
    Seen(club, None, fight.messages[-1:]).says("3. Tap Attack", "4. Tap Roll", "5. Tap Why?")
    panel = await newcomer.press(fight, "Attack")
    shot = await newcomer.press(panel.says("%"), "Roll")
    assert (await newcomer.press(shot, "Why?")).says("Caleb", "TN 9").lacks("⚠️").private
    (await newcomer.sheet()).says("Mettle 2/2")

    (await newcomer.press(ready, "Face the Rail-Guard")).says("The Count").lacks("⚠️", "3. Tap")


async def test_the_demos_characters_are_whole_starters_and_a_newcomer_can_build_another(empty_club):
    club, env = empty_club, empty_club.env
    club.game.roller = lambda dice, sides: [2] * dice
    club.channel, (player, _, gm) = await set_table(env)
    newcomer = Person(club, player, club.channel)
    welcome = club.posted_since(set())
    draft = await newcomer.fill(await newcomer.press(welcome, "Build a character"), name="Wren")
    assert draft.says("Origin").private
    await newcomer.press(await newcomer.press(draft, "Surprise me"), "Confirm")

    as_gm = Actor(guild_id=gm.guild.id, user_id=gm.id, manages_server=True)
    people = (await club.game.look(as_gm, lambda table: table.people([1, 2, 3, 4]))).result
    party = [each for each in people.values() if not each.npc]
    assert {each.name: each.value(Track.XP) for each in party} == {"Caleb": 12, "Mara": 12, "Wren": 0}
    for each in party:
        assert is_a_starter(each.sheet) and each.sheet.calling and each.sheet.weapon and len(each.sheet.talents) == 2
    assert all(each.memories for each in party[:2])
