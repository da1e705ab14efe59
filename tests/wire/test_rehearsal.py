"""A rehearsal's card while it runs, and its Stop, with real child processes."""

import copy
import itertools
import re
import sys

import pytest

from tests.support.process import words
from tests.support.standin import walk
from tests.wire.table import seat
from tests.wire.test_stopping import children, is_running

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="finds child processes in /proc")
ENDLESS = """
import sys
from bot.cli import main
from engine.rehearsal import running

running.FIGHTS, running.MOST_SECONDS = 10**6, 600
sys.exit(main(["run"]))
"""


@pytest.fixture
def endless(wire):
    """How to start a bot whose rehearsals go on until they are stopped."""
    (wire.folder / "endless.py").write_text(ENDLESS)
    return {"target": ["endless"]}


def buttons(message):
    return [each["label"] for each in walk(message["components"]) if "label" in each]


def played(message):
    found = re.search(r"([\d,]+) of 1,000 fights", words(message))
    return int(found[1].replace(",", "")) if found else 0


async def rehearsing(wire):
    await seat(wire)
    await wire.ask(wire.gm, "encounter save", name="Depot", foes="2 Consortium Rail-Guard")
    asked = await wire.slash(wire.gm, "encounter rehearse", {"name": "Depot"})
    await wire.until(lambda: "The party wins" in words(asked.message), 120)
    return asked


async def test_the_estimate_is_refined_at_a_steady_pace_and_stop_keeps_it(wire, endless):
    async with wire.bot(**endless) as process:
        asked = await rehearsing(wire)
        first, working = copy.deepcopy(asked.message), children(process)
        assert buttons(first) == ["Stop"] and re.search(r"wins \S+% ±\d+", words(first)) and "▱" in words(first)

        def edits():
            return [each for each in wire.calls if asked.id in each.path and "The party wins" in str(each.body)]

        await wire.until(lambda: len(edits()) >= 4, 60)
        assert all(
            later.at - each.at >= 2 for each, later in itertools.pairwise(edits()[-3:]) if each is not edits()[0]
        )
        assert played(asked.message) > played(first)

        forged = copy.deepcopy(first) | {"flags": first["flags"] & ~64}
        assert "Only the GM who started" in await wire.answer(wire.click(wire.ann, forged, "Stop"))
        waiting = await wire.slash(wire.gm, "encounter rehearse", {"name": "Depot"})
        await wire.until(lambda: buttons(waiting.message) == ["Stop"], 60)
        await wire.click(wire.gm, waiting.message, "Stop")
        await wire.until(lambda: "Stopped before any fight had ended" in words(waiting.message), 60)
        assert working and all(map(is_running, working))

        assert (await wire.click(wire.gm, asked.message, "Stop")).latency is not None
        await wire.until(lambda: "Stopped after" in words(asked.message), 60)
        assert played(asked.message) > played(first) and "Who falls" in words(asked.message)
        assert buttons(asked.message) == ["Start", "Start hidden"] and not asked.followups
        await wire.until(lambda: not children(process), 60)
        assert "no longer running" in await wire.answer(wire.click(wire.gm, first, "Stop"))
    assert "ERROR" not in wire.log.read_text()


async def test_a_restart_keeps_the_estimate_and_an_old_stop_says_so(wire, endless):
    async with wire.bot(**endless):
        asked = await rehearsing(wire)
        running = copy.deepcopy(asked.message)
    assert "I had to restart after" in words(asked.message) and "Stop" not in buttons(asked.message)
    async with wire.bot():
        late = await wire.click(wire.gm, running, "Stop")
        assert "I have restarted" in words(late.message) and late.message["flags"] & 64
