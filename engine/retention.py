"""Delete the data of servers that no longer use the bot.

A server that removed the bot is kept for a while, in case that was a mistake. A server can also install the commands
without the bot user, which only its interactions show, and it is kept for much longer after the last one. Both periods
count only the days on which the bot ran and found the server absent, so an outage or a wrong clock deletes nothing.
"""

import logging
from collections.abc import Callable
from functools import partial

from engine import jobs, limits
from engine.errors import Refusal, Unavailable
from engine.game import Game
from engine.store import absences, application

DAY = 86400

log = logging.getLogger(__name__)


class Retention:
    """Counts down the days of each server that the bot is not in, and deletes its data when they run out."""

    def __init__(self, game: Game) -> None:
        self._game, self._database = game, game.database
        self._use_saved_on: dict[int, int] = {}  # the day, for each server that plays without the bot user

    @property
    def _today(self) -> int:
        return int(self._game.clock() // DAY)

    async def claim_database(self, application_id: int, *, adopting: bool) -> None:
        """Refuse to run on another application's data, all of whose servers would seem to have removed the bot."""
        owner = await self._database.write(partial(application.claim, discord_id=application_id, adopting=adopting))
        if owner == application_id:
            return
        if not adopting:
            raise Refusal(
                f"This database belongs to Discord application {owner}, but DISCORD_TOKEN is application "
                f"{application_id}'s. Use the right token, or another DATABASE_URL. To adopt the data, start once with "
                f"ADOPT_APPLICATION={application_id}. Servers then have {limits.RETENTION_DAYS} days to add this bot."
            )
        log.warning("Application %d has adopted this database from application %d", application_id, owner)

    async def note_joined(self, guild_id: int) -> None:
        """Stop the countdown of a server that has added the bot."""
        self._use_saved_on.pop(guild_id, None)
        await self._database.write(partial(absences.cancel, guild_ids=[guild_id]), guild_id)

    async def note_removed(self, guild_id: int) -> None:
        """Start the countdown of a server that has removed the bot."""
        self._use_saved_on.pop(guild_id, None)
        await self._restart_countdown(guild_id, limits.RETENTION_DAYS)

    async def note_use(self, guild_id: int) -> None:
        """Keep a server that sent an interaction although the bot is not a member. This writes once a day."""
        if self._use_saved_on.get(guild_id) == self._today:
            return
        self._use_saved_on[guild_id] = self._today
        try:
            await self._restart_countdown(guild_id, limits.UNUSED_DAYS)
        except Unavailable:
            self._use_saved_on.pop(guild_id, None)
            raise

    async def _restart_countdown(self, guild_id: int, days: int) -> None:
        await self._database.write(partial(absences.restart, guild_id=guild_id, days=days, today=self._today), guild_id)

    async def count_today(self, is_present: Callable[[int], bool | None]) -> None:
        """Count today against each absent server, and delete those whose time is up.

        `is_present` gives None for a server that this process cannot know about, and that server is left alone.
        """
        known = await self._database.read(absences.days_left)
        if back := [guild for guild, days in known.items() if days is not None and is_present(guild)]:
            await self._database.write(partial(absences.cancel, guild_ids=back))
        if absent := [guild for guild in known if is_present(guild) is False]:
            await self._database.write(
                partial(absences.count_day, guild_ids=absent, days_if_new=limits.RETENTION_DAYS, today=self._today)
            )
        for guild in absent:
            if (days := known[guild]) is not None and days <= 0:
                await self._delete_if_expired(guild)

    async def _delete_if_expired(self, guild_id: int) -> None:
        doomed = await self._database.write(partial(absences.discard_if_expired, guild_id=guild_id))
        for campaign_id in doomed:
            log.warning(
                "Deleting campaign %d of server %d, which removed the bot or stopped using it", campaign_id, guild_id
            )
        await jobs.delete_leftovers(self._game, lambda guild: guild == guild_id)
