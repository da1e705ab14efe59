"""Whether the bot slows as its log grows, or swells as it runs."""

import asyncio
import itertools
import re
import sqlite3
from contextlib import closing
from operator import methodcaller
from pathlib import Path
from statistics import median

from engine.store.connect import connect
from tests.bench.stage import staged
from tests.support.process import words

SERVERS, ENTRIES, IN_ONE = 1000, 1_000_000, 100_000
WORK = {
    "`/roll`": ("roll", {"check": "ballistics"}, ""),
    "Autocomplete": ("roll", {"check": "ba"}, "check"),
    "`/log`": ("log", {}, ""),
    "`/log character`": ("log", {"character": "Rider 0"}, ""),
    "`/sheet`": ("sheet", {}, ""),
    "`/stats`": ("stats", {"character": "Rider 0"}, ""),
}


def fill(path):
    """Copy a real roll until the log is huge. Rider 0 makes a quarter of those in the server that is measured."""
    with closing(sqlite3.connect(path, timeout=60)) as database, database:
        names = [row[1] for row in database.execute("PRAGMA table_info(entries)")]
        own = {
            "campaign_id": "campaign",
            "number": "n",
            "interaction_id": "-(campaign * 1000000 + n)",
            "character": "1 + n % 4",
        }
        columns = ", ".join(own.get(name, f'model."{name}"') for name in names)
        (last,) = database.execute("SELECT last_entry FROM campaigns").fetchone()
        database.execute("CREATE TEMP TABLE model AS SELECT * FROM entries WHERE number = ?", (last,))
        for campaign in range(1, SERVERS + 1):
            first, final = (last + 1, IN_ONE) if campaign == 1 else (1, -(-(ENTRIES - IN_ONE) // (SERVERS - 1)))
            if campaign > 1:
                database.execute(
                    "INSERT INTO campaigns (id, guild_id, edition, tension, tension_generation, last_entry, "
                    "last_character) VALUES (?1, ?1, 'full', 0, 0, 0, 0)",
                    (campaign,),
                )
            database.execute("UPDATE campaigns SET last_entry = ? WHERE id = ?", (final, campaign))
            database.execute(
                "WITH RECURSIVE made(campaign, n) AS (SELECT ?, ? "
                "UNION ALL SELECT campaign, n + 1 FROM made WHERE n < ?) "
                f"INSERT INTO entries SELECT {columns} FROM made, model",
                (campaign, first, final),
            )
        assert database.execute("SELECT count(*) FROM entries").fetchone()[0] >= ENTRIES
        database.commit()
        database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


async def catch_up(stage):
    """Rider 1 acted before all the other rolls, so the page is full, and in the huge log that act is out of reach."""
    reader = stage.players[1]
    sheet = await stage.timed("sheet", who=reader)
    pressed = await stage.click(reader, sheet.message, "Catch up")
    assert "Rider" in words(pressed.message), words(pressed.message)
    return pressed


async def measure_log(folder):
    """The small database holds just the 200 rolls that /stats reads, so both do the same work."""
    async with staged(folder / "huge") as huge, staged(folder / "small") as small:
        for stage in (huge, small):
            await stage.seat_players()
            await stage.timed("roll", {"check": "ballistics"}, who=stage.players[1])
            for _ in range(200):
                await stage.timed("roll", {"check": "ballistics"}, who=stage.players[0])
        await asyncio.to_thread(fill, huge.folder / "data/veil-lead.db")
        commands = {work: methodcaller("timed", *typed) for work, typed in WORK.items()}
        for work, run in (commands | {"Catch up": catch_up}).items():
            times = [[(await run(stage)).latency for stage in (huge, small)] for _ in range(200)]
            large, floor = (median(column) * 1000 for column in zip(*times, strict=True))
            yield (
                f"{work} with {ENTRIES:,} entries",
                f"{large:.2f} ms",
                f"nearly empty {floor:.2f} ms",
                f"{large / floor:.2f}×",
                "at most 1.3×",
            )


async def measure_memory(folder):
    mix = [
        *[WORK["`/roll`"]] * 120,
        *[WORK["Autocomplete"]] * 60,
        *[("sheet", {}, "")] * 12,
        *[WORK["`/log`"]] * 7,
        WORK["`/stats`"],
    ]
    plan = itertools.cycle([*mix * 2, ("odds", {"check": "ballistics"}, "")])
    await (await connect(f"sqlite:///{folder}/data/veil-lead.db")).close()  # An ordinary start migrates nothing.
    async with staged(folder) as stage:
        await stage.seat_players()
        megabytes = {}
        for thousand in range(1, 51):
            await stage.rate(lambda: stage.timed(*next(plan)), 1000, 10)
            await asyncio.sleep(0.2)
            stage.forget()
            megabytes[thousand] = (
                int(re.search(r"VmRSS:\s*(\d+)", Path(f"/proc/{stage.pid}/status").read_text())[1]) * 1024 / 1e6
            )
    early, late = megabytes[5], megabytes[50]
    yield (
        "Memory after 50,000 interactions",
        f"{late:.0f} MB",
        f"after 5,000 {early:.0f} MB",
        f"{late / early:.2f}×",
        "at most 1.1×, under 150 MB",
    )
