"""Write a chronicle in a child process that reads the database itself, so that a long log costs the bot nothing."""

import asyncio
from collections.abc import Callable, Coroutine, Generator
from dataclasses import replace
from typing import Any

from engine import jobs
from engine.actions.chronicle import chronicles
from engine.actions.chronicle.chronicles import Chronicle, Scope
from engine.errors import Refusal, Unavailable
from engine.files.subprocesses import Feed
from engine.game import Game
from engine.printing.volumes import Volume, volumes
from engine.records.campaign import Actor
from engine.records.walls import UNSEEN
from engine.store.database import Database
from engine.table.table import Table


async def write(
    game: Game,
    actor: Actor,
    scope: Scope,
    server: str,
    most_bytes: int,
    deliver: Callable[[Volume], Coroutine[Any, Any, None]],
) -> None:
    """Write a chronicle, and `deliver` each of its files in turn. The child waits meanwhile, so they never pile up.

    The child ends with this call, however it ends.
    """
    loop = asyncio.get_running_loop()
    asker = replace(actor, server=UNSEEN)  # The scope holds all that is needed of Discord's cache.
    feed = Feed(_in_a_child, game.database.for_a_child(), asker, game.clock(), scope, server, most_bytes)

    def hand_over(volume: Volume | Unavailable) -> None:
        if isinstance(volume, Unavailable):
            raise volume
        asyncio.run_coroutine_threadsafe(deliver(volume), loop).result()

    try:
        await asyncio.to_thread(feed.pour, hand_over)
    finally:
        feed.stop()


def _in_a_child(
    reach: Callable[[], Database], actor: Actor, now: float, scope: Scope, server: str, most_bytes: int
) -> Generator[Volume | Unavailable, None, None]:
    # It is not the runner's result, whose `repr` Python 3.11 writes out, at a cost of several times its size.
    gathered: list[Chronicle] = []

    def gather(table: Table) -> None:
        if table.campaign.id != actor.pressed_in:
            raise Refusal("That campaign has been erased or replaced, so there is no chronicle of it.")
        gathered.append(chronicles.chronicle(table, scope))

    # This is the default loop everywhere but on Windows, whose own psycopg cannot use.
    with asyncio.Runner(loop_factory=asyncio.SelectorEventLoop) as runner:
        try:
            runner.run(jobs.long_look(Game(reach(), clock=lambda: now), actor, gather))
        except Unavailable as fault:
            yield fault
            return
    yield from volumes(gathered.pop(), server, most_bytes)
