"""Commands that start the bot. Their imports wait until they run, so that the dice commands start quickly."""

import asyncio
from contextlib import suppress
from importlib.util import find_spec

import click

from bot.cli.event_loop import run_until_done
from bot.cli.signals import exit_when_told_to_stop
from engine.errors import Refusal


@click.command()
def run() -> None:
    """Migrate the database, then connect to Discord."""
    exit_when_told_to_stop()
    from bot.cli.process import serve
    from bot.cli.settings import load_settings

    run_until_done(serve(load_settings()))


@click.command()
@click.option("--port", type=click.IntRange(1, 65535), help="A fixed port for the page.")
@click.option("--browser/--no-browser", default=True, help="Open the page.")
def demo(port: int | None, browser: bool) -> None:
    """Play at a local table in the browser, with no token."""
    if not (find_spec("simcord") and find_spec("linkify_it")):
        raise Refusal('The demo needs its extra. In a clone, run make demo, or: pip install ".[demo]"')
    from bot.cli.demo import host_demo

    with suppress(KeyboardInterrupt):
        asyncio.run(host_demo(port, browser=browser))
