"""The real bot, commands and database, at a simulated table in the browser."""

import asyncio
import tempfile
import textwrap
import webbrowser
from datetime import UTC, datetime, timedelta
from functools import partial
from pathlib import Path
from typing import Any, cast

import click
import discord
import simcord
from discord import app_commands
from simcord.preview import Preview

from bot.answering import render
from bot.cli.demo_dice import dice_assets
from bot.cli.tour import welcome
from bot.client import VeilLead
from engine.actions.characters import builder
from engine.errors import Refusal
from engine.files.subprocesses import MOST_SECONDS
from engine.game import Game
from engine.records.campaign import Actor
from engine.rules.sheets.memories import Pillar
from engine.store.sqlite.database import SqliteDatabase

# As picked in the builder, a line for each of: Origin and Tragedy, Calling, Freebies, Talents and kit.
PICKS = {
    "Caleb": (
        "Rail-Rider, QUICK, Ride, The Illness, "
        "Gunhand, QUICK, Ballistics, Ballistics, Awareness, Awareness, Force, Brawl, "
        "SAVVY, Stealth, Resilience, Athletics, Force, "
        "Gun Kata, Dead Eye, Badge"
    ),
    "Mara": (
        "Veil-Touched, ECHO, Insight, The Betrayal, "
        "Psy-Slinger, Channel, Channel, Focus, Ballistics, Awareness, Awareness, "
        "ECHO, Medicine, Medicine, Lore, Lore, "
        "Old Tongue"
    ),
}
MEMORIES = {
    "Caleb": (Pillar.SCAR, "The fever that emptied the mill town"),
    "Mara": (Pillar.ANCHOR, "A brass compass that points home"),
}
XP_TO_SPEND = 12
PHONE_LINE = 40  # characters
BANDIT = "Pool 4, Defense 8, Vitality 7, Armor 1, Weapon Peacemaker"


async def host_demo(port: int | None, *, browser: bool) -> None:
    """Run the bot in a simulated server, and serve its page until that is closed."""
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # The simulator's ids repeat on each start, so each start needs a fresh database.
    with tempfile.TemporaryDirectory(prefix="veil-lead-demo-") as folder:
        game = Game(await SqliteDatabase.open(Path(folder) / "demo.db"))
        try:
            bot = _fitting_a_phone(VeilLead(game, shard_count=1, tends_emojis=False))
            # The page shows only what the bot has done within this timeout, and a rehearsal takes a while.
            async with simcord.run(bot, settle_timeout=MOST_SECONDS) as env:
                # simcord's clock starts on a fixed day. If it ran, its 3-second deadline would end a rehearsal.
                cast(Any, env.backend.clock)._epoch = datetime.now(UTC)
                assets = await dice_assets(bot)
                channel, people = await set_table(env)
                async with env.preview(
                    channel, viewers=people, layout="channel", port=port, assets=assets, presentation_time=env.now()
                ) as preview:
                    click.echo(f"The table is at {preview.url}\nPress Ctrl+C to leave.")
                    if browser:
                        webbrowser.open(preview.url)
                    await _keep_time_until_closed(preview)
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"The demo could not start: {error}") from None
        finally:
            await game.close()


async def _keep_time_until_closed(preview: Preview) -> None:
    """Keep the page's present, from which it counts each entry's age, just ahead of the real one."""
    closed = asyncio.create_task(preview.wait_closed())
    while not closed.done():
        preview.capture_time = datetime.now(UTC) + timedelta(seconds=2)
        await asyncio.wait([closed], timeout=1)


def _fitting_a_phone(bot: VeilLead) -> VeilLead:
    """Shorten the commands' descriptions.

    The page puts a name and its description on one line, and a long one pushes Send off a narrow screen.
    """
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            command.description = _shortened(command.qualified_name, command.description)
            options = {each.name: _shortened(each.name, each.description) for each in command.parameters}
            app_commands.describe(**options)(command)
    return bot


def _shortened(name: str, description: str) -> str:
    return textwrap.shorten(description, PHONE_LINE - len(name), placeholder="…")


async def set_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    """Make the demo's server, with a GM, two players' characters and a Bandit. Returns its channel and its people."""
    env.backend.bot_user.name = "veil-lead"
    guild = env.create_guild("Rustwater")
    channel = guild.create_text_channel("table", topic="The Veil & Lead")
    gm = guild.add_member(
        env.create_user("GM"), roles=[guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))]
    )
    players = [guild.add_member(env.create_user(f"Player {seat}")) for seat in (1, 2)]
    backstage = guild.create_text_channel("backstage")
    for player, (name, picks) in zip(players, PICKS.items(), strict=True):
        build = partial(builder.build, name=name, picks=picks.split(", "))
        await cast(VeilLead, env.bot).game.act(Actor(guild_id=guild.id, user_id=player.id), build)
        pillar, text = MEMORIES[name]
        await player.slash(backstage, "memory set", pillar=pillar.lower(), text=text)
        await gm.slash(backstage, "track", what="xp", change=f"+{XP_TO_SPEND}", character=name)
    await gm.slash(backstage, "character create", name="Bandit", sheet=BANDIT, npc=True)
    await env.bot.get_partial_messageable(channel.id).send(**render.message(welcome(gm.id), 0))
    return channel, [*players, gm]
