"""Find out which channels have been deleted, without guessing."""

import logging
from collections.abc import Callable, Iterable

import aiohttp
import discord
from cachetools import TTLCache

MOST_ASKED = 50  # by one command
TRUSTED_SECONDS = 600  # Discord blocks a host that is refused too often.
REMEMBERED = 5000
_UNKNOWN_CHANNEL = 10003

log = logging.getLogger(__name__)


class ChannelCheck:
    """Asks Discord whether channels still exist, and remembers for a while which it has asked about."""

    def __init__(self, client: discord.Client, clock: Callable[[], float]) -> None:
        self._client = client
        self._asked: TTLCache[int, bool] = TTLCache(REMEMBERED, TRUSTED_SECONDS, clock)

    async def deleted(self, guild_id: int, channel_ids: Iterable[int]) -> list[int]:
        """Return the channels that Discord says are gone.

        It asks about each that the cache lacks, since an archived or private thread is missing from there too.
        """
        guild = self._client.get_guild(guild_id)
        unsure = [each for each in channel_ids if not (guild and guild.get_channel_or_thread(each))]
        unasked = [each for each in unsure if each not in self._asked]
        return [each for each in unasked[:MOST_ASKED] if await self._is_gone(each)]

    async def _is_gone(self, channel_id: int) -> bool:
        try:
            await self._client.http.get_channel(channel_id)
        except (discord.HTTPException, aiohttp.ClientError, OSError) as fault:
            if getattr(fault, "code", None) == _UNKNOWN_CHANNEL:
                return True
            log.info("Could not check a channel: %s", fault)
        self._asked[channel_id] = True
        return False
