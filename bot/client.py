"""The Discord client."""

import logging

import discord
from discord import app_commands

from bot.answering import Interaction, say
from bot.answering.faults import explain
from bot.answering.host import Host
from bot.commands import COMMANDS
from bot.controls import route
from engine.game import Game

# Replies need none of these. Editing a card later, and showing a chart or an export, do.
PERMISSIONS = discord.Permissions(
    view_channel=True, send_messages=True, send_messages_in_threads=True, embed_links=True, attach_files=True
)

log = logging.getLogger(__name__)


class VeilLead(Host):
    def __init__(self, game: Game, *, shard_count: int | None = None, shard_ids: list[int] | None = None) -> None:
        super().__init__(
            game,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,
        )
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._command_failed)
        for command in COMMANDS:
            self.tree.add_command(command)

    async def setup_hook(self) -> None:
        await self.tree.sync()
        invite = discord.utils.oauth_url(self.application_id or 0, permissions=PERMISSIONS)
        log.info("Invite the bot to a server with %s", invite)

    async def on_interaction(self, interaction: Interaction) -> None:
        await route(interaction)

    async def _command_failed(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await say(interaction, explain(error))
