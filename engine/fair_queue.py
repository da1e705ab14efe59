"""Share something scarce among servers, so that one server's flood delays and is refused to that server alone."""

import asyncio
from collections import Counter, deque
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager

from engine.errors import Refusal


class FairQueue:
    """Runs `slots` jobs at once, at most `each` of them one server's. Waiting servers are served in rotation."""

    def __init__(self, *, slots: int, each: int, most_waiting: int, refusal: str) -> None:
        self._slots, self._each, self._most_waiting, self._refusal = slots, each, most_waiting, refusal
        self._running: Counter[int] = Counter()
        self._waiting: dict[int, deque[asyncio.Future[None]]] = {}  # The server that is next comes first.

    @asynccontextmanager
    async def take(self, server: int) -> AsyncIterator[None]:
        """Hold a slot for the length of the block, waiting for one if need be.

        Refuses if the server already has `most_waiting` jobs in the queue.
        """
        if self._has_room(server):
            self._running[server] += 1
        else:
            await self._wait(server)
        try:
            yield
        finally:
            self._give_back(server)

    def _has_room(self, server: int) -> bool:
        return self._running.total() < self._slots and self._running[server] < self._each

    async def _wait(self, server: int) -> None:
        """Join the server's queue, and return once it has been handed a slot."""
        if len(self._waiting.get(server, ())) >= self._most_waiting:
            raise Refusal(self._refusal)
        turn = asyncio.get_running_loop().create_future()
        self._waiting.setdefault(server, deque()).append(turn)
        try:
            await turn
        except asyncio.CancelledError:
            if not turn.cancelled():  # It was handed a slot just as it was cancelled.
                self._give_back(server)
            raise

    def _give_back(self, server: int) -> None:
        """Free a server's slot, and hand each free slot to the next waiting server that may have one."""
        self._running[server] -= 1
        if not self._running[server]:
            del self._running[server]
        while (following := next(filter(self._has_room, self._waiting), None)) is not None:
            queue = self._waiting.pop(following)
            turn = queue.popleft()
            if queue:
                self._waiting[following] = queue
            if not turn.cancelled():
                self._running[following] += 1
                turn.set_result(None)
