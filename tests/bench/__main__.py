"""`make bench`, or one part with `make bench ONLY=wire`. Each figure is a ratio from one interleaved run.

`ONLY=limits:condition,themselves` runs only the rows of `limits` whose names hold one of those words.
"""

import asyncio
import os
import platform
import re
import sqlite3
import sys
import tempfile
from pathlib import Path

from tests.bench import (
    auras,
    bulk,
    bystander,
    chronicle,
    costly,
    deadlines,
    dice,
    growth,
    homebrew,
    limits,
    rehearsal,
    wire,
)

PARTS = {
    "dice": dice.measure,
    "wire": wire.measure,
    "growth": growth.measure_log,
    "homebrew": homebrew.measure,
    "memory": growth.measure_memory,
    "odds": costly.measure_odds,
    "stats": costly.measure_stats,
    "extended": costly.measure_extended,
    "party": costly.measure_party,
    "auras": auras.measure,
    "rehearsal": rehearsal.measure,
    "bulk": bulk.measure,
    "chronicle": chronicle.measure,
    "bystander": bystander.measure,
    "deadlines": deadlines.measure,
    "limits": limits.measure,
}


async def main(names):
    print(
        f"Python {platform.python_version()}, SQLite {sqlite3.sqlite_version}, {os.cpu_count()} cores, "
        f"{platform.machine()}"
    )
    print("| Work | Ours | Beside | Ratio | Target |\n|---|---|---|---|---|")
    for wanted in names or PARTS:
        name, *rows = re.split("[:,]", wanted)
        # In the checkout, since a temporary folder may be in memory, where a sync costs nothing.
        with tempfile.TemporaryDirectory(prefix=".bench-", dir=".") as folder:
            async for row in PARTS[name](Path(folder).resolve(), *rows):
                print(f"| {' | '.join(row)} |", flush=True)


asyncio.run(main(sys.argv[1:]))
