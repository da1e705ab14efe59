import asyncio

import pytest

from engine.errors import Refusal
from engine.fair_queue import FairQueue


async def job(turns, server, served):
    async with turns.take(server):
        served.append(server)
        await asyncio.sleep(0)


async def test_servers_are_served_in_rotation_and_only_the_flood_is_refused():
    turns, served = FairQueue(slots=1, each=1, most_waiting=3, refusal="Too many"), []
    results = await asyncio.gather(*(job(turns, each, served) for each in [1] * 6 + [2, 2, 3]), return_exceptions=True)
    assert served == [1, 1, 2, 3, 1, 2, 1]
    assert [isinstance(each, Refusal) for each in results] == [False] * 4 + [True] * 2 + [False] * 3


async def test_one_server_never_holds_every_slot():
    turns, served = FairQueue(slots=2, each=1, most_waiting=9, refusal=""), []
    async with turns.take(1):
        blocked = asyncio.create_task(job(turns, 1, served))
        await job(turns, 2, served)
        assert served == [2]
    await blocked
    assert served == [2, 1]


@pytest.mark.parametrize("after_its_turn_came", [False, True])
async def test_a_cancelled_job_gives_its_slot_back(after_its_turn_came):
    turns, served = FairQueue(slots=1, each=1, most_waiting=9, refusal=""), []
    async with turns.take(1):
        cancelled = asyncio.create_task(job(turns, 2, served))
        await asyncio.sleep(0)
        if not after_its_turn_came:
            cancelled.cancel()
    cancelled.cancel()
    await asyncio.wait_for(job(turns, 3, served), 10)
    assert served == [3]
