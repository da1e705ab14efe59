"""Run some work at once, and then at a steady pace."""

from collections.abc import Awaitable, Callable, Coroutine
from typing import Any

from discord.ext import tasks
from discord.utils import utcnow


def every(seconds: float, work: Callable[[], Awaitable[None]]) -> tasks.Loop[Callable[[], Coroutine[Any, Any, None]]]:
    """Make a loop that runs `work` once for all the beats that it missed, as while its host was asleep."""

    async def beat() -> None:
        if loop.next_iteration and loop.next_iteration < utcnow():
            loop.restart()  # Left alone, discord.py would make up for each of them, in one burst.
        else:
            await work()

    loop: tasks.Loop[Callable[[], Coroutine[Any, Any, None]]] = tasks.loop(seconds=seconds)(beat)
    return loop
