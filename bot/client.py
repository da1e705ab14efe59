"""The Discord client."""

import asyncio
import logging
from contextlib import suppress

import discord
from discord import app_commands

from bot.answering import Interaction, elsewhere, install, say, turn_cards
from bot.answering.faults import explain
from bot.answering.host import Host
from bot.answering.redraw import blank_the_rest
from bot.answering.timer import beats
from bot.answering.timer.checks import Timer
from bot.features.overview.cards.news import SHARED_CARDS
from bot.features.tree import COMMANDS, MENUS
from bot.partial_channels import accept_partial_channels
from bot.registration import register_commands
from bot.wiring.router import route
from engine import jobs
from engine.errors import Refusal, Unavailable
from engine.game import Game
from engine.retention import Retention

HOUSEKEEPING_SECONDS = 3600
REGISTRATION_SECONDS = 5  # the longest that connecting waits for the commands to be registered

log = logging.getLogger(__name__)


class VeilLead(Host):
    """The bot: it registers the commands, routes presses, and runs the timer and the hourly housekeeping."""

    def __init__(
        self,
        game: Game,
        *,
        shard_count: int | None = None,
        shard_ids: list[int] | None = None,
        tends_emojis: bool = True,
        adopting_application: int | None = None,
    ) -> None:
        super().__init__(
            game,
            SHARED_CARDS,
            intents=discord.Intents(guilds=True),
            allowed_mentions=discord.AllowedMentions.none(),
            max_messages=None,
            shard_count=shard_count,
            shard_ids=shard_ids,
        )
        self.retention, self.timer = Retention(game), Timer(self)
        self._housekeeping = beats.every(HOUSEKEEPING_SECONDS, self._keep_house)
        self._tends_emojis, self._adopting_application = tends_emojis, adopting_application
        self._background: list[asyncio.Task[None]] = []
        accept_partial_channels(self)
        self.tree = app_commands.CommandTree(
            self,
            allowed_contexts=app_commands.AppCommandContext(guild=True),
            allowed_installs=app_commands.AppInstallationType(guild=True),
        )
        self.tree.error(self._command_failed)
        for command in (*COMMANDS, *MENUS):
            self.tree.add_command(command)

    @property
    def _is_first(self) -> bool:
        """Whether this process has shard 0.

        Commands and emojis are the whole application's, so only that one registers them.
        """
        return not self.shard_ids or 0 in self.shard_ids

    async def setup_hook(self) -> None:
        assert self.application_id
        await self.retention.claim_database(
            self.application_id, adopting=self.application_id == self._adopting_application
        )
        if self.application and self.application.interactions_endpoint_url:
            log.warning(
                "No command will reach this bot: the application has an Interactions Endpoint URL, so Discord sends "
                "them there. Clear it under General Information in the developer portal."
            )
        if self._tends_emojis:
            self._background.append(asyncio.create_task(self.dice_emojis.keep_current(uploads=self._is_first)))
        registering = asyncio.create_task(register_commands(self, sends=self._is_first))
        self._background.append(registering)
        await asyncio.wait([registering], timeout=REGISTRATION_SECONDS)
        log.info("Invite the bot to a server with %s", install.invite_url(self))

    async def on_ready(self) -> None:
        if not self._housekeeping.is_running():
            self._housekeeping.start()
        self.timer.start()

    async def on_guild_join(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):  # Housekeeping catches up.
            await self.retention.note_joined(guild.id)

    async def on_guild_remove(self, guild: discord.Guild) -> None:
        with suppress(Unavailable):
            await self.retention.note_removed(guild.id)

    async def _keep_house(self) -> None:
        """Post turn cards that are due, count down unused servers, and finish any job that a crash cut short."""
        try:
            await turn_cards.catch_up(self)
            await elsewhere.catch_up(self)
            await self.retention.count_today(self._has_server)
            for actor, done in await jobs.finish_interrupted(self.game, self.serves):
                await elsewhere.publish(self, actor, done)
            await blank_the_rest(self, self.serves)
        except (Refusal, Unavailable) as fault:
            log.warning("Housekeeping will be tried again: %s", fault)
        except Exception:  # Otherwise discord.py would end the loop for good.
            log.exception("Housekeeping failed, and will be tried again")

    def _has_server(self, guild_id: int) -> bool | None:
        """Whether the bot is in a server.

        It is None if this process cannot know, because that shard is down or is another's.
        """
        shard = self.shard_of(guild_id)
        return None if shard is None or shard.is_closed() else self.get_guild(guild_id) is not None

    async def close(self) -> None:
        self._housekeeping.cancel()
        self.timer.stop()
        for task in self._background:
            task.cancel()
        self.tidier.stop()
        await super().close()

    async def on_interaction(self, interaction: Interaction) -> None:
        """Note the user's name, and route any press.

        Commands and autocomplete come here too, but the tree runs those.
        """
        self.wording.learn_names(interaction)
        if interaction.guild_id and not install.has_bot_user(interaction):
            await asyncio.gather(self._note_use(interaction.guild_id), route(interaction))
        else:
            await route(interaction)

    async def _note_use(self, guild_id: int) -> None:
        with suppress(Unavailable):  # Its next interaction tries again.
            await self.retention.note_use(guild_id)

    async def _command_failed(self, interaction: Interaction, error: app_commands.AppCommandError) -> None:
        await say(interaction, explain(error))
