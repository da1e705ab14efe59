"""The dice as the application's own emojis. One process uploads them, and every process looks them up."""

import asyncio
import hashlib
import inspect
import logging

import aiohttp
import discord

from bot.kit import face_art
from bot.kit.faces import FACES

# This hash is part of each emoji's name, so that an older drawing is never taken for this one. Older emojis stay, as
# posted cards show them. It hashes the source, since the pixels differ a little between hosts.
DRAWING = hashlib.sha256(inspect.getsource(face_art).encode()).hexdigest()[:5]
PAUSE_SECONDS = 0.5  # before each upload, so that play comes first
SOONEST_RETRY, LATEST_RETRY = 5, 3600  # seconds

log = logging.getLogger(__name__)


def emoji_name(face: str) -> str:
    return f"{face}_{DRAWING}"


class DiceEmojis:
    def __init__(self, client: discord.Client) -> None:
        self._client = client
        self.by_face: dict[str, discord.Emoji] = {}

    async def keep_current(self, *, uploads: bool) -> None:
        """Look the emojis up until cancelled, and with `uploads` add any that are missing.

        It repeats because someone may delete one in the developer portal.
        """
        wait = SOONEST_RETRY
        while True:
            try:
                await self.find()
                if uploads:
                    await self.upload_missing(PAUSE_SECONDS)
            except (discord.HTTPException, aiohttp.ClientError, OSError) as fault:
                log.warning("Dice without a picture show as text, until another try: %s", fault)
            await asyncio.sleep(LATEST_RETRY if len(self.by_face) == len(FACES) else wait)
            wait = min(2 * wait, LATEST_RETRY)

    async def find(self) -> None:
        """Fetch the application's emojis, and note which faces have one."""
        by_name = {each.name: each for each in await self._client.fetch_application_emojis()}
        self.by_face = {face: by_name[emoji_name(face)] for face in FACES if emoji_name(face) in by_name}

    async def upload_missing(self, pause: float = 0) -> None:
        for face in FACES:
            if face not in self.by_face:
                await asyncio.sleep(pause)
                image = await asyncio.to_thread(face_art.face_png, *FACES[face])
                self.by_face[face] = await self._client.create_application_emoji(name=emoji_name(face), image=image)
