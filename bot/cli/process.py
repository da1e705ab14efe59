"""The life of a bot process: start, serve, and stop without losing anything."""

import asyncio
import gc
import logging
import sys
from collections.abc import Callable
from contextlib import suppress
from functools import partial
from pathlib import Path

import aiohttp
import discord

from bot.cli.logs import start_logging
from bot.cli.settings import Settings
from bot.cli.signals import call_when_told_to_stop
from bot.client import VeilLead
from engine.errors import Refusal, Unavailable
from engine.files.subprocesses import stop_children
from engine.game import Game
from engine.store.connect import connect, parse_url

SOONEST_RETRY, LATEST_RETRY = 2, 300  # seconds
HEARTBEAT_SECONDS = 15
SAVE_SECONDS = 2
YOUNG_OBJECTS = 20_000  # At Python's 700, every few interactions start a collection, which costs a tenth of a roll.
SWITCH_SECONDS = 0.0005
_CONNECTION_FAULTS = (
    discord.HTTPException,
    discord.ConnectionClosed,
    aiohttp.ClientError,
    OSError,
)

log = logging.getLogger(__name__)


async def serve(settings: Settings) -> None:
    """Open the database, and run the bot until it is told to stop."""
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
    new_client = partial(
        VeilLead,
        game,
        shard_count=settings.shard_count,
        shard_ids=shards,
        adopting_application=settings.adopt_application,
    )
    try:
        await _outlast_discords_faults(new_client, token, settings.health_file)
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


async def _outlast_discords_faults(new_client: Callable[[], VeilLead], token: str, health_file: Path | None) -> None:
    """Log in again whenever Discord answers with an error of its own. Once connected, discord.py does the retrying."""
    stop, wait = asyncio.Event(), SOONEST_RETRY
    call_when_told_to_stop(asyncio.get_running_loop(), stop.set)
    while not stop.is_set():
        try:
            async with new_client() as client:
                gc.freeze()  # What start-up built lives for good, so collections need not walk it.
                gc.set_threshold(YOUNG_OBJECTS)
                await _run_until(stop, client, token, health_file)
                return
        except (discord.DiscordServerError, discord.GatewayNotFound) as fault:
            log.warning("Discord is failing, so logging in will be tried again in %d seconds: %s", wait, fault)
        with suppress(TimeoutError):
            await asyncio.wait_for(stop.wait(), wait)
        wait = min(2 * wait, LATEST_RETRY)


async def _run_until(stop: asyncio.Event, client: VeilLead, token: str, health_file: Path | None) -> None:
    """Run the client until it fails or `stop` is set, and then let the interactions in flight finish."""
    jobs = [
        client.start(token),
        stop.wait(),
        _save_postings(client.game),
        *([_report_health(client, health_file)] if health_file else []),
    ]
    tasks = [asyncio.create_task(job) for job in jobs]
    await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
    if stop.is_set():
        stop_children()
    await client.drain()
    for task in tasks:
        task.cancel()
    for task in tasks:
        with suppress(asyncio.CancelledError):
            await task


async def _save_postings(game: Game) -> None:
    """Save where cards were posted in servers that have gone quiet, so that they can be updated after a kill."""
    while True:
        await asyncio.sleep(SAVE_SECONDS)
        try:
            await game.cards.save()
        except Exception:
            log.exception("Could not save where cards were posted")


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
