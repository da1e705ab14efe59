"""The bot is stopped or killed in the middle of long work."""

import asyncio
import sqlite3
import sys
from contextlib import closing
from pathlib import Path

import pytest

from tests.support.big_files import long_campaign
from tests.support.process import words
from tests.wire.table import seat

on_linux = pytest.mark.skipif(sys.platform != "linux", reason="finds child processes in /proc")
IMPATIENT = """
import sys
from bot.answering import host
from bot.cli import main

host.SECONDS_TO_FINISH = 0
sys.exit(main(["run"]))
"""


def children(process):
    lists = Path(f"/proc/{process.pid}/task").glob("*/children")
    return [pid for each in lists for pid in each.read_text().split()]


def is_running(pid):
    try:
        return "State:\tZ" not in Path(f"/proc/{pid}/status").read_text()
    except (FileNotFoundError, ProcessLookupError):
        return False


async def start_rehearsing(wire, process, times=1):
    await seat(wire)
    await wire.ask(wire.gm, "encounter save", name="Depot", foes="4 Consortium Rail-Guard")
    asked = [await wire.slash(wire.gm, "encounter rehearse", {"name": "Depot"}) for _ in range(times)]
    await wire.until(lambda: children(process), 30)
    return asked, children(process)[0]


@on_linux
async def test_sigterm_ends_a_rehearsal_and_one_that_waits_and_tells_the_gm(wire):
    async with wire.bot() as process:
        asked, child = await start_rehearsing(wire, process, times=2)
        process.terminate()
        assert await asyncio.wait_for(process.wait(), 20) == 0
    assert "restart" in words(asked[0].message) and "I am restarting, so nothing changed" in words(asked[1].message)
    assert not is_running(child) and "ERROR" not in wire.log.read_text()


@on_linux
@pytest.mark.quick
async def test_a_child_ends_when_its_parent_is_killed():
    endless = "import time; from engine.files.subprocesses import in_a_subprocess as run; run(time.sleep, 60)"
    parent = await asyncio.create_subprocess_exec(sys.executable, "-c", endless)
    async with asyncio.timeout(30):
        while not children(parent):
            await asyncio.sleep(0.01)
        (child,) = children(parent)
        await asyncio.sleep(1)
        assert is_running(child)
        parent.kill()
        await parent.wait()
        while is_running(child):
            await asyncio.sleep(0.01)


def stored_entries(wire):
    with closing(sqlite3.connect(wire.folder / "data/veil-lead.db")) as database:
        return database.execute("SELECT count(*) FROM entries").fetchone()[0]


@pytest.mark.parametrize("stop", ["terminate", "kill"])
async def test_an_import_that_is_cut_short_is_gone_after_the_next_start(wire, stop):
    (wire.folder / "impatient.py").write_text(IMPATIENT)
    async with wire.bot(target=["impatient"]) as process:
        asked = await wire.slash(wire.gm, "gm import", {"file": ("campaign.json.gz", long_campaign(10_000, 1))})
        await wire.until(lambda: stored_entries(wire), 60)
        getattr(process, stop)()
        await process.wait()
    assert 0 < stored_entries(wire) < 10_000
    assert ("I had to restart" in words(asked.message)) == (stop == "terminate")
    async with wire.bot():
        await wire.until(lambda: not stored_entries(wire), 30)
