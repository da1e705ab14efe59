"""Pace the edits that only take dead buttons off old cards, so that they never crowd out play."""

import asyncio
import logging
from collections.abc import Awaitable, Callable

from bot.answering.flood import FloodGate

BURST = 100
PER_SECOND = 2
MOST_WAITING = 1000  # In one server. Past it the oldest are dropped; a dead button still refuses politely.
Edit = Callable[[], Awaitable[None]]

log = logging.getLogger(__name__)


class Tidier:
    def __init__(self, clock: Callable[[], float]) -> None:
        self._gate = FloodGate(clock, BURST, PER_SECOND)
        self._waiting: dict[int, dict[object, Edit]] = {}  # by server, then card
        self._workers: set[asyncio.Task[None]] = set()

    async def tidy(self, guild_id: int, card: object, edit: Edit) -> None:
        """Make an edit at once, or queue it if this server has had many lately.

        A newer edit of the same card replaces a queued one.
        """
        if guild_id not in self._waiting:
            if self._gate.admits(guild_id):
                await edit()
                return
            self._waiting[guild_id] = {}
            worker = asyncio.create_task(self._catch_up(guild_id))
            self._workers.add(worker)
            worker.add_done_callback(self._workers.discard)
        waiting = self._waiting[guild_id]
        waiting[card] = edit
        if len(waiting) > MOST_WAITING:
            del waiting[next(iter(waiting))]

    async def _catch_up(self, guild_id: int) -> None:
        waiting = self._waiting[guild_id]
        while waiting:
            await asyncio.sleep(1 / PER_SECOND)
            _, newest = waiting.popitem()  # People are likeliest to be looking at the newest card.
            try:
                await newest()
            except Exception:
                log.exception("Could not tidy a card")
        del self._waiting[guild_id]

    def stop(self) -> None:
        for worker in self._workers:
            worker.cancel()
