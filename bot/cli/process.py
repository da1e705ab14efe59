"""The life of a bot process: start, serve, and stop without losing anything."""

import asyncio
import logging
import signal
from contextlib import suppress

import aiohttp
import discord

from bot.cli.settings import Settings
from bot.client import VeilLead
from engine.errors import Refusal
from engine.game import Game
from engine.store.connect import connect

DRAIN_SECONDS = 20


async def serve(settings: Settings) -> None:
    token = settings.discord_token.get_secret_value().strip()
    if not token:
        raise Refusal("DISCORD_TOKEN is not set. Put the bot's token in .env; docs/hosting.md says where to get one.")
    if not (token.isascii() and token.isprintable()):
        raise Refusal("DISCORD_TOKEN holds characters that no token has. Copy it again from the developer portal.")
    _start_logging()
    game = Game(await connect(settings.database_url.get_secret_value()))
    try:
        async with VeilLead(game) as client:
            await _run_until_told_to_stop(client, token)
    except discord.LoginFailure:
        raise Refusal(
            "Discord rejected DISCORD_TOKEN. Reset the token in the developer portal, and copy the new one."
        ) from None
    except (
        discord.HTTPException,
        discord.ConnectionClosed,
        discord.GatewayNotFound,
        aiohttp.ClientError,
        OSError,
    ) as error:
        raise Refusal(f"Could not connect to Discord: {error}") from None
    finally:
        await game.close()


def _start_logging() -> None:
    logging.basicConfig(level=logging.INFO, format="%(asctime)s %(levelname)s %(name)s: %(message)s")
    logging.getLogger("alembic").setLevel(logging.WARNING)
    # Its start-up lines are about voice, which the bot does not use, and would bury a one-line failure.
    logging.getLogger("discord.client").setLevel(logging.ERROR)


async def _run_until_told_to_stop(client: VeilLead, token: str) -> None:
    stop = asyncio.Event()
    for number in (signal.SIGINT, signal.SIGTERM):
        with suppress(NotImplementedError):  # Windows
            asyncio.get_running_loop().add_signal_handler(number, stop.set)
    running, stopping = asyncio.create_task(client.start(token)), asyncio.create_task(stop.wait())
    await asyncio.wait([running, stopping], return_when=asyncio.FIRST_COMPLETED)
    stopping.cancel()
    await client.drain(DRAIN_SECONDS)
    running.cancel()
    with suppress(asyncio.CancelledError):
        await running
