"""Space out the timer's requests, so that a thousand deadlines at once leave most of Discord's rate limit to play."""

import asyncio
import time
from contextvars import ContextVar
from typing import Any

import discord

PER_SECOND = 20  # of the 50 that Discord allows a bot, across all its processes

_is_paced: ContextVar[bool] = ContextVar("is_paced", default=False)


def pace_this_task() -> None:
    """Have every request of this task, and of any that it starts, wait for its turn."""
    _is_paced.set(True)


def install(client: discord.AutoShardedClient) -> None:
    """Put the wait before each of a client's requests. Answers to interactions go another way, and never meet it."""
    request, free_at = client.http.request, 0.0

    async def paced(*args: Any, **options: Any) -> Any:
        nonlocal free_at
        if _is_paced.get():
            share = len(client.shard_ids) / client.shard_count if client.shard_ids and client.shard_count else 1
            now = time.monotonic()
            turn = max(now, free_at)
            free_at = turn + 1 / (PER_SECOND * share)
            await asyncio.sleep(turn - now)
        return await request(*args, **options)

    client.http.request = paced  # type: ignore[method-assign]
