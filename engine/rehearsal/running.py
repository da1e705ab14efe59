"""Play a rehearsal's fights in child processes, and gather their endings as they come."""

import asyncio
import gc
import os
from collections.abc import Generator

from engine.actions.foes.encounter_lists import Matchup
from engine.errors import Refusal
from engine.files.subprocesses import Feed
from engine.rehearsal import playing
from engine.rehearsal.results import FIGHTS, Ending
from engine.rules.dice import Roller, fair_faces

MOST_SECONDS = 60
_OBJECTS_BETWEEN_COLLECTIONS = 20_000  # Python's own 700 would have it search each fight several times.
MOST_PROCESSES = 2  # Each takes a core and about 70 MB.


async def rehearse(matchup: Matchup, found: list[Ending]) -> None:
    """Play a matchup `FIGHTS` times, and add each ending to `found` as it comes.

    Raises `TimeoutError` after `MOST_SECONDS`. The children end with it, however it ends, so cancelling it stops them.
    """
    processes = min(MOST_PROCESSES, _cores())
    feeds = [Feed(_in_a_child, matchup, len(range(first, FIGHTS, processes))) for first in range(processes)]
    try:
        async with asyncio.timeout(MOST_SECONDS):
            await asyncio.gather(*(asyncio.to_thread(each.pour, found.append) for each in feeds))
    finally:
        for each in feeds:
            each.stop()


def _cores() -> int:
    allowed = getattr(os, "sched_getaffinity", None)  # Only Linux says which cores this process may use.
    return len(allowed(0)) if allowed else os.cpu_count() or 1


def _in_a_child(matchup: Matchup, count: int) -> Generator[Ending, None, None]:
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    return endings(matchup, count)


def endings(matchup: Matchup, count: int, roller: Roller = fair_faces) -> Generator[Ending, None, None]:
    """Play a matchup so many times, and yield how each fight ended."""
    try:
        for _ in range(count):
            yield playing.ending_of(matchup, playing.play(matchup, roller))
    except Refusal as refusal:
        raise Refusal(f"That fight can't be played with the sheets as they stand. {refusal}") from None
