"""Real bot processes whose clock a test moves, and many tables for them to keep time at."""

import asyncio
import os
import sys
import time
from dataclasses import replace
from functools import partial
from pathlib import Path

import sqlalchemy as sa

from engine.actions.campaign import setup
from engine.actions.characters import characters
from engine.actions.group_rolls import requests
from engine.records.campaign import Actor
from engine.store.schema import heartbeats
from tests.support.script import CALEB
from tests.support.standin import V2

LONGEST_STEP = 8 * 60  # A longer one would be an outage.


def main():
    """Run the bot with its clock as far ahead as a file says, and with a shorter minute."""
    from bot import cli
    from bot.answering.timer import checks
    from bot.cli import process

    ahead = Path("seconds-ahead")
    checks.CHECK_SECONDS = float(os.environ["MINUTE"])
    process.Game = partial(process.Game, clock=lambda: time.time() + float(ahead.read_text()))
    process.VeilLead = partial(process.VeilLead, tends_emojis=False)
    sys.argv = ["veil-lead", "run"]
    return cli.main()


class Hurry:
    """The clock of a stand-in's bots, and the settings that start one. `database` is the test's own way into theirs."""

    def __init__(self, wire, url, database, minute=0.1):
        self.wire, self.database, self.ahead = wire, database, 0
        self.settings = {
            "target": ("tests.support.hurried:main",),
            "PYTHONPATH": str(Path(__file__).parents[2]),
            "DATABASE_URL": url,
            "MINUTE": str(minute),
        }
        self.jump(0)

    def now(self):
        return time.time() + self.ahead

    def jump(self, seconds):
        self.ahead += seconds
        (self.wire.folder / "next").write_text(str(self.ahead))
        (self.wire.folder / "next").replace(self.wire.folder / "seconds-ahead")

    async def checked(self):
        """Wait until some bot has begun a check at the present time."""
        moment, latest = self.now(), sa.select(sa.func.max(heartbeats.c.beat_at))
        await self.until(lambda connection: (connection.execute(latest).scalar() or 0) >= moment)

    async def until(self, condition, seconds=90):
        """Wait for something to be so in the database."""
        async with asyncio.timeout(seconds):
            while not await self.database.read(condition):
                await asyncio.sleep(0.05)

    async def run_to(self, moment):
        """Move the clock on in steps, each of which a bot sees, so that there is no outage."""
        await self.checked()
        while self.now() < moment:
            self.jump(min(LONGEST_STEP, moment - self.now()))
            await self.checked()


async def open_table(wire, game, player):
    """Give a new server a deadline of an hour and a posted request that waits on a player. Returns its channel."""
    guild_id, channel_id = int(wire._id()), wire.add_channel()
    gm = Actor(guild_id=guild_id, user_id=int(wire.gm["user"]["id"]), manages_server=True, channel_id=int(channel_id))
    own = replace(gm, user_id=int(player["user"]["id"]), manages_server=False)
    await game.act(own, lambda table: characters.create(table, "Caleb", CALEB))
    await game.act(gm, lambda table: setup.setup(table, deadline=1))
    asked = await game.act(gm, lambda table: requests.ask(table, "stealth", who="Caleb"))
    card = wire._create({"flags": V2, "components": [{"type": 10, "content": "Roll Stealth"}]}, {})
    card["channel_id"] = channel_id
    game.cards.note(guild_id, asked.campaign, asked.result.entry.number, int(channel_id), int(card["id"]), first=True)
    return channel_id
