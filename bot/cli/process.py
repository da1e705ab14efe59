"""The life of a bot process: start, serve, and stop without losing anything."""

import asyncio
import gc
import sys
from contextlib import suppress
from pathlib import Path

import aiohttp
import discord

from bot.cli.logs import start_logging
from bot.cli.settings import Settings
from bot.cli.signals import call_when_told_to_stop
from bot.client import VeilLead
from engine.errors import Refusal, Unavailable
from engine.game import Game
from engine.store.connect import connect, parse_url

DRAIN_SECONDS = 20
HEARTBEAT_SECONDS = 15
YOUNG_OBJECTS = 20_000  # at Python's 700, every few interactions start a collection, which costs a tenth of a roll
SWITCH_SECONDS = 0.0005
_CONNECTION_FAULTS = (
    discord.HTTPException,
    discord.ConnectionClosed,
    discord.GatewayNotFound,
    aiohttp.ClientError,
    OSError,
)


async def serve(settings: Settings) -> None:
    token, url = settings.discord_token.get_secret_value().strip(), settings.database_url.get_secret_value()
    if not token:
        raise Refusal("DISCORD_TOKEN is not set. Put the bot's token in .env; docs/hosting.md says where to get one.")
    if not (token.isascii() and token.isprintable()):
        raise Refusal("DISCORD_TOKEN holds characters that no token has. Copy it again from the developer portal.")
    shards = settings.shards()
    start_logging([token, parse_url(url).password])
    # Otherwise one busy thread delays every hand-off to the event loop by 5 ms.
    sys.setswitchinterval(SWITCH_SECONDS)
    game = Game(await connect(url))
    try:
        async with VeilLead(
            game, shard_count=settings.shard_count, shard_ids=shards, adopting_application=settings.adopt_application
        ) as client:
            gc.freeze()  # what start-up built lives for good, so collections need not walk it
            gc.set_threshold(YOUNG_OBJECTS)
            await _run_until_told_to_stop(client, token, settings.health_file)
    except discord.LoginFailure:
        raise Refusal(
            "Discord rejected DISCORD_TOKEN. Reset it in the developer portal, and copy the new one."
        ) from None
    except aiohttp.ClientConnectorCertificateError:
        raise Refusal(
            "Could not check Discord's certificate: Python may have no root certificates. On macOS, run "
            "Install Certificates.command in Python's folder under Applications. Elsewhere, install the system's "
            "ca-certificates, or set SSL_CERT_FILE in the environment to a bundle of them."
        ) from None
    except _CONNECTION_FAULTS as error:
        raise Refusal(f"Could not connect to Discord: {error}") from None
    finally:
        await game.close()


async def _run_until_told_to_stop(client: VeilLead, token: str, health_file: Path | None) -> None:
    stop = asyncio.Event()
    call_when_told_to_stop(asyncio.get_running_loop(), stop.set)
    jobs = [client.start(token), stop.wait(), *([_report_health(client, health_file)] if health_file else [])]
    tasks = [asyncio.create_task(job) for job in jobs]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    await client.drain(DRAIN_SECONDS)
    for task in tasks:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def _report_health(client: VeilLead, file: Path) -> None:
    """Keep the file fresh for as long as every shard is connected and the database answers."""
    await client.wait_until_ready()
    while True:
        with suppress(Unavailable):
            await client.game.check_database()
            if not any(shard.is_closed() for shard in client.shards.values()):
                try:
                    await asyncio.to_thread(file.touch)
                except OSError as error:
                    raise Refusal(f"HEALTH_FILE can't be written: {error}") from None
        await asyncio.sleep(HEARTBEAT_SECONDS)
