"""A chronicle of 100,000 entries beside one of 10,000: its time, its memory and its files.

`ONLY=chronicle:2000` tries it with a log of that length.
"""

import asyncio
import random
import time
from contextlib import suppress
from dataclasses import replace
from functools import cache
from pathlib import Path
from statistics import median

from engine.records.entry import NEW_SESSION
from engine.records.speech import Speech
from tests.bench.bulk import children, megabytes
from tests.bench.stage import staged
from tests.support import big_files
from tests.support.campaign_files import read_campaign, write_campaign
from tests.support.pictures import PORTRAITS
from tests.support.process import words
from tests.support.standin import FILE_BYTES

ENTRIES, REPEATS = 100_000, 3
ENTRIES_A_SESSION = 500
WORDS = [
    "the",
    "a",
    "dust",
    "lantern",
    "rail",
    "“marshal”",
    "salt",
    "Veil",
    "whiskey",
    "rode",
    "never",
    "dead",
    "—",
    "at",
    "dawn",
    "under",
    "iron",
]


@cache
def talkative_campaign(entries):
    """An export in which every entry is told: a third are speech of about 250 characters, and the rest noted rolls."""
    sample, chance = read_campaign(big_files.long_campaign(1)), random.Random(entries)
    (roller,), (roll,) = sample.characters, sample.log

    def entry(number):
        made = replace(roll, number=number, created_at=roll.created_at + 60 * number)
        if number % ENTRIES_A_SESSION == 1:
            return replace(made, kind="change", title=NEW_SESSION, character=None, note="", detail=None)
        if number % 3 == 0:
            said = Speech(" ".join(chance.choices(WORDS, k=50)))
            return replace(made, kind="speech", title="Speech", note="", detail=said)
        dice = tuple((chance.randint(2, 7),) for _ in roll.roll.dice)
        return replace(made, note=f"Shot {number}", detail=replace(roll.roll, dice=dice))

    head = replace(sample, characters=[replace(roller, portrait=PORTRAITS[0])], last_entry=entries)
    return write_campaign(head, map(entry, range(1, entries + 1)))[1]


async def restore(stage, data):
    """Import a campaign over whatever is there."""
    asked = await stage.slash(stage.gm, "gm import", {"file": ("campaign.json.gz", data)})
    await stage.until(lambda: "This replaces" in words(asked.message) or "Restored" in words(asked.message), 300)
    if "This replaces" in words(asked.message):
        await stage.click(stage.gm, asked.message, "Confirm")
        await stage.until(lambda: "Restored" in words(asked.message), 300)


async def with_its_button(stage):
    """Return a posted message that has Chronicle on it."""
    asked = await stage.slash(stage.gm, "gm recap")

    def having():
        return [each for each in (asked.message, *asked.followups) if "'Chronicle'" in str(each)]

    await stage.until(having, 60)
    return having()[0]


async def chronicle(stage, message):
    """Press Chronicle, and return the files and the seconds until the last had come."""
    seen, start = len(stage.calls), time.perf_counter()
    asked = await stage.click(stage.gm, message, "Chronicle")

    def calls():
        return [each for each in stage.calls[seen:] if asked.id in each.path]

    async with asyncio.timeout(900):
        while not any("Full chronicle" in str(each.body) for each in calls()):
            assert not any("⚠️" in str(each.body) for each in calls()), calls()[-1].body
            await asyncio.sleep(0.1)  # `until` looks so often that it would take a core from the work.
    return [data for each in calls() for data in each.files.values()], time.perf_counter() - start


async def measure(folder, entries=ENTRIES):
    entries, seconds = int(entries), {}
    async with staged(folder) as stage:
        await stage.ready()
        await stage.settle()
        for size in (entries // 10, entries):
            await restore(stage, talkative_campaign(size))
            message, times, peaks = await with_its_button(stage), [], [0]
            watching = asyncio.create_task(_watch(stage.pid, peaks))
            for _ in range(REPEATS):
                files, taken = await chronicle(stage, message)
                times.append(taken)
                told = sum(each.count(b'<div class="roll') + each.count(b'<div class="said') for each in files)
                assert told == size - -(-size // ENTRIES_A_SESSION), told
                stage.calls.clear()
                stage.cdn.clear()
            watching.cancel()
            seconds[size] = median(times)
    small, large = seconds.values()
    yield (
        f"A chronicle of {entries:,} entries",
        f"{large:.1f} s",
        f"{entries // 10:,} entries {small:.1f} s",
        f"{large / small:.1f}×",
        "at most 12×",
    )
    yield "Its peak memory, with its child's", f"{max(peaks):.0f} MB", "", "", "under 400 MB"
    largest = max(map(len, files))
    yield (
        f"The largest of its {len(files)} files",
        f"{largest / 2**20:.1f} MiB",
        f"the upload limit {FILE_BYTES // 2**20} MiB",
        f"{largest / FILE_BYTES:.2f}×",
        "at most 1×",
    )


async def _watch(pid, peaks):
    """Keep adding the bot's memory now to its children's peaks. The bot's own peak would be the import's."""
    while True:
        peaks.append(megabytes(pid) + sum(megabytes(each, "VmHWM") for each in children(pid) if _has_started(each)))
        await asyncio.sleep(0.02)


def _has_started(child):
    """Whether a child is running its own program yet. Until then it shares the bot's memory, and reports that."""
    with suppress(OSError):
        return b"subprocesses" in Path(f"/proc/{child}/cmdline").read_bytes()
    return False
