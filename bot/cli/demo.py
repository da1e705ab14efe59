"""The real bot, commands and database, at a simulated table in the browser."""

import tempfile
import textwrap
import webbrowser
from pathlib import Path

import click
import discord
import simcord
from discord import app_commands

from bot.answering import render
from bot.cli.tour import welcome
from bot.client import VeilLead
from engine.errors import Refusal
from engine.game import Game
from engine.store.sqlite import SqliteDatabase

SHEETS = {
    "Caleb": "IRON 2, GRIT 3, QUICK 3, SAVVY 2, SWAY 1, ECHO 2, Ballistics 3 (Revolvers), Awareness 2, Stealth 1, "
    "Resilience 1, Weapon: Peacemaker, Scar: The night the mill burned",
    "Mara": "IRON 1, GRIT 2, QUICK 2, SAVVY 3, SWAY 2, ECHO 3, Channel 3, Medicine 2, Insight 2, Focus 1, Finesse 2, "
    "Weapon: Derringer, Anchor: A brass compass that points home",
}
PHONE_LINE = 40  # characters
BANDIT = "Pool 4, Defense 8, Vitality 7, Armor 1, Weapon Peacemaker"


async def host_demo(port: int | None, *, browser: bool) -> None:
    discord.VoiceClient.warn_nacl = discord.VoiceClient.warn_dave = False
    # The simulator's ids repeat on each start, so each start needs a fresh database.
    with tempfile.TemporaryDirectory(prefix="veil-lead-demo-") as folder:
        game = Game(await SqliteDatabase.open(Path(folder) / "demo.db"))
        try:
            async with simcord.run(_fitting_a_phone(VeilLead(game, shard_count=1))) as env:
                channel, people = await set_table(env)
                async with env.preview(channel, viewers=people, layout="channel", port=port) as preview:
                    click.echo(f"The table is at {preview.url}\nPress Ctrl+C to leave.")
                    if browser:
                        webbrowser.open(preview.url)
                    await preview.wait_closed()
        except (OSError, simcord.SetupError) as error:
            raise Refusal(f"The demo could not start: {error}") from None
        finally:
            await game.close()


def _fitting_a_phone(bot: VeilLead) -> VeilLead:
    """The page puts a name and its description on one line, and a long one pushes Send off a narrow screen."""
    for command in bot.tree.walk_commands():
        if isinstance(command, app_commands.Command):
            command.description = _shortened(command.qualified_name, command.description)
            options = {each.name: _shortened(each.name, each.description) for each in command.parameters}
            app_commands.describe(**options)(command)
    return bot


def _shortened(name: str, description: str) -> str:
    return textwrap.shorten(description, PHONE_LINE - len(name), placeholder="…")


async def set_table(env: simcord.Env) -> tuple[simcord.ChannelHandle, list[simcord.MemberActor]]:
    env.backend.bot_user.name = "veil-lead"
    guild = env.create_guild("Rustwater")
    channel = guild.create_text_channel("table", topic="The Veil & Lead")
    gm = guild.add_member(
        env.create_user("GM"), roles=[guild.create_role("GM", permissions=discord.Permissions(manage_guild=True))]
    )
    players = [guild.add_member(env.create_user(f"Player {seat}")) for seat in (1, 2)]
    backstage = guild.create_text_channel("backstage")
    for player, (name, sheet) in zip(players, SHEETS.items(), strict=True):
        await player.slash(backstage, "character create", name=name, sheet=sheet)
    await gm.slash(backstage, "character create", name="Bandit", sheet=BANDIT, npc=True)
    await env.bot.get_partial_messageable(channel.id).send(**render.message(welcome(gm.id), 0))
    return channel, [*players, gm]
