"""What importing, then exporting, a huge campaign does to the bot's memory."""

import asyncio
import gzip
import re
from contextlib import suppress
from pathlib import Path

from tests.bench.stage import staged
from tests.support.big_files import long_campaign

ENTRIES = 100_000


def megabytes(pid, figure="VmRSS"):
    with suppress(OSError):  # a child may end at any moment
        if found := re.search(rf"{figure}:\s*(\d+)", Path(f"/proc/{pid}/status").read_text()):
            return int(found[1]) * 1024 / 1e6
    return 0


def children(pid):
    found = []
    for listing in Path(f"/proc/{pid}/task").glob("*/children"):
        with suppress(OSError):
            found += listing.read_text().split()
    return found


async def measure(folder):
    data = long_campaign(ENTRIES)
    async with staged(folder) as stage:
        await stage.ready()
        for _ in range(200):
            await stage.timed("odds", {"check": "4"})
        before, child_peaks = megabytes(stage.pid), []

        async def watch():
            while True:
                child_peaks.append(sum(megabytes(child, "VmHWM") for child in children(stage.pid)))
                await asyncio.sleep(0.02)

        watching = asyncio.create_task(watch())
        restored = await stage.ask(stage.gm, "gm import", file=("campaign.json.gz", data))
        assert f"{ENTRIES} log entries" in restored.replace(",", ""), restored
        await stage.ask(stage.gm, "gm export")
        watching.cancel()
        *_, exported = stage.cdn.values()
        assert exported is not data and gzip.decompress(exported).count(b'"kind":"roll"') == ENTRIES
        after, peak = megabytes(stage.pid), megabytes(stage.pid, "VmHWM") + max(child_peaks)
    yield (
        f"Memory after importing, then exporting, {ENTRIES:,} entries",
        f"{after:.0f} MB, peak {peak:.0f} MB",
        f"before {before:.0f} MB",
        f"{after / before:.2f}×",
        "at most 1.3×; peak under 400 MB",
    )
