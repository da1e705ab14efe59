"""The minute's check: say that the bot is there, find what is due on its shards, and see to it."""

import asyncio
import logging

from bot.answering.host import Host
from bot.answering.timer import beats, pacing
from bot.answering.timer.errands import Errand
from engine.actions.by_post.deadlines import CHECK_SECONDS
from engine.errors import Unavailable
from engine.records.deadlines import Due

AT_ONCE = 8  # channels, so that one for which Discord is slow holds up no other

log = logging.getLogger(__name__)


class Timer:
    """Checks at start and every minute. All that it knows is in the database, so any number can run at once."""

    def __init__(self, host: Host) -> None:
        self._host = host
        self._minutes = beats.every(CHECK_SECONDS, self._begin_a_check)
        self._checks: set[asyncio.Task[None]] = set()
        self._waiting: dict[tuple[int, int], Due] = {}  # by campaign and channel
        self._in_hand: set[tuple[int, int]] = set()
        self._workers = 0
        pacing.install(host)

    def start(self) -> None:
        if not self._minutes.is_running():
            self._minutes.start()

    def stop(self) -> None:
        self._minutes.cancel()
        for check in self._checks:
            check.cancel()

    async def _begin_a_check(self) -> None:
        """Start a check and leave it running, so that a long one delays no heartbeat."""
        check = asyncio.create_task(self.check())
        self._checks.add(check)
        check.add_done_callback(self._checks.discard)

    async def check(self) -> None:
        """Do all that is due. A shard that is not connected gets no heartbeat, since nobody can play on it."""
        host = self._host
        shards = [number for number, shard in host.shards.items() if not shard.is_closed()]
        if host.stopping or not shards:
            return
        try:
            found = await host.game.deadlines_due(host.shard_count or 1, shards)
        except Unavailable as fault:
            log.warning("Deadlines will be checked again in a minute: %s", fault)
            return
        places = {(each.campaign, each.channel_id): each for each in found}
        self._waiting |= {place: each for place, each in places.items() if place not in self._in_hand}
        idle = min(AT_ONCE - self._workers, len(self._waiting))
        self._workers += idle
        await asyncio.gather(*(self._work() for _ in range(idle)))

    async def _work(self) -> None:
        """Run errands until none is left. When the bot is told to stop, it lets the one in hand finish."""
        host = self._host
        pacing.pace_this_task()
        try:
            while self._waiting and not host.stopping:
                place = next(iter(self._waiting))
                due = self._waiting.pop(place)
                shard = host.shard_of(due.guild_id)
                if shard and not shard.is_closed():
                    await self._run(place, Errand(host, due))
        finally:
            self._workers -= 1

    async def _run(self, place: tuple[int, int], errand: Errand) -> None:
        self._in_hand.add(place)
        self._host.in_flight[errand] = asyncio.current_task()
        try:
            await errand.run()
        except Exception:  # One campaign's fault never stops another's deadlines.
            log.exception("The deadlines of campaign %d could not be stopped", place[0])
        finally:
            self._in_hand.remove(place)
            del self._host.in_flight[errand]
