"""The minute's check among many campaigns, and a thousand deadlines that fall due at once."""

import asyncio
import time
from bisect import bisect_left
from contextlib import asynccontextmanager
from statistics import median, quantiles

import sqlalchemy as sa

from engine.game import Game
from engine.store.bulk import AS_TEXT
from engine.store.connect import connect
from engine.store.schema import deadlines
from tests.bench.bystander import Bystander
from tests.bench.stage import Stage
from tests.support.hurried import Hurry, open_table
from tests.support.script import CALEB

FEW, MANY, DUE = 10, 10_000, 1000
CHECKS = 300
DISCORDS_LIMIT = 50  # requests a second


async def measure(folder):
    yield await _with_none_due(folder)
    async for row in _with_all_due(folder / "due"):
        yield row


async def _with_none_due(folder):
    """A check with nothing due is this one call, with its heartbeat's commit."""
    async with (
        _game_on(folder / "few.db") as few,
        _game_on(folder / "many.db") as many,
    ):
        for game, count in ((few, FEW), (many, MANY)):
            stage = Stage(folder / "unused")
            await open_table(stage, game, stage.ann)
            await game.deadlines_due(1, [0])
            await game.database.write(lambda connection, count=count: _multiply(connection, count))
        times = [], []
        for _ in range(CHECKS):
            for game, taken in zip((few, many), times, strict=True):
                start = time.perf_counter()
                assert await game.deadlines_due(1, [0]) == []
                taken.append(time.perf_counter() - start)
    floor, ours = (median(each) * 1000 for each in times)
    return (
        f"The minute's check, {MANY:,} campaigns with deadlines and none due",
        f"{ours:.2f} ms",
        f"{FEW} campaigns {floor:.2f} ms",
        f"{ours / floor:.2f}×",
        "at most 2×",
    )


def _multiply(connection, count):
    """Copy the one campaign and its wait to other servers. Every other copy has had its reminder."""
    campaigns, waits = AS_TEXT["campaigns"], AS_TEXT["deadlines"]
    campaign, wait = (dict(connection.execute(sa.select(each)).mappings().one()) for each in (campaigns, waits))
    reminded = {"step": "reminded", "reminded_at": time.time(), "due_at": wait["ends_at"]}
    others = range(2, count + 1)
    connection.execute(campaigns.insert(), [campaign | {"id": each, "guild_id": each << 22} for each in others])
    connection.execute(
        waits.insert(), [wait | {"campaign_id": each} | (reminded if each % 2 else {}) for each in others]
    )


async def _with_all_due(folder):
    async with Stage(folder) as stage, _game_on(folder / "game.db") as game:
        hurry = Hurry(stage, f"sqlite:///{folder / 'game.db'}", game.database, minute=5)
        start = hurry.now()
        game.clock = lambda: start
        for number in range(DUE):
            await open_table(stage, game, stage.players[number % len(stage.players)])
        await game.cards.save()
        async with stage.bot(**hurry.settings):
            bystander = Bystander(stage)
            for number, person in enumerate(bystander.people):
                await bystander.server.ask(person, "character create", name=f"Bystander {number}", sheet=CALEB)
            quiet = _p95(await bystander.rolls_during(asyncio.sleep(10)))
            for name, due_at, is_left in (
                ("reminders", start + 29 * 60, deadlines.c.step != "reminded"),
                ("answers", start + 61 * 60, sa.true()),
            ):
                await hurry.run_to(due_at - 4 * 60)
                stage.calls.clear()
                hurry.jump(7 * 60)
                loaded = _p95(await bystander.rolls_during(_until_none(game, is_left)))
                sent = [each for each in stage.calls if each.path.startswith("channels/")]
                assert len({each.path.split("/")[1] for each in sent}) == DUE and {each.status for each in sent} == {
                    200
                }
                moments = sorted(each.at for each in sent)
                peak = max(bisect_left(moments, at + 1) - position for position, at in enumerate(moments))
                yield (
                    f"{DUE:,} {name} due at once: {len(sent):,} requests in {moments[-1] - moments[0]:.0f} s",
                    f"at most {peak} in a second",
                    f"Discord's {DISCORDS_LIMIT}",
                    f"{peak / DISCORDS_LIMIT:.2f}×",
                    "under 1×",
                )
                yield (
                    f"A bystander's `/roll` during those {name}, 95th percentile",
                    f"{loaded * 1000:.1f} ms",
                    f"quiet {quiet * 1000:.1f} ms",
                    f"{loaded / quiet:.1f}×",
                    "at most 10×",
                )


async def _until_none(game, is_left):
    left = sa.select(deadlines.c.card).where(is_left).limit(1)
    async with asyncio.timeout(900):
        while await game.database.read(lambda connection: connection.execute(left).first()):
            await asyncio.sleep(1)


def _p95(waits):
    return quantiles(waits, n=20)[-1]


@asynccontextmanager
async def _game_on(path):
    game = Game(await connect(f"sqlite:///{path}"))
    try:
        yield game
    finally:
        await game.close()
