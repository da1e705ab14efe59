"""How a quiet server fares while another does its worst in the same process."""

import asyncio
import copy
import itertools
from functools import partial
from statistics import quantiles

from tests.bench import chronicle, costly, rehearsal
from tests.bench.stage import staged
from tests.support import big_files
from tests.support.process import words
from tests.support.script import CALEB

ASKED = {
    "`/roll`": ("roll", {"check": "ballistics"}, ""),
    "autocomplete": ("roll", {"check": "ba"}, "check"),
    "`/odds`": ("odds", {"check": "ballistics"}, ""),
}
SAMPLES = 60  # of each, at least
SLOW_SHEET = "Scar: a" + "*" * 5980 + "z Root: a"
COSTLY_ODDS = {"check": "37", "tn": "99"}


class Bystander:
    def __init__(self, stage):
        self.server = copy.copy(stage)  # the same connection and records, under another id
        self.server.guild_id = stage._id()
        self.server.channel = stage.channel | {"guild_id": self.server.guild_id}
        self.people = [stage.add_member(f"bystander{n}") for n in range(40)]
        self._next = itertools.cycle(self.people)

    async def sit_down(self):
        for number, person in enumerate(self.people):
            await self.server.ask(person, "character create", name=f"Bystander {number}", sheet=CALEB)
        await self.server.settle()

    async def _wait(self, command, values, focus):
        """Until the whole answer has come. One that is lost, refused or blank fails the run."""
        calls, first = self.server.calls, len(self.server.calls)
        asked = await self.server.timed(command, values, focus, who=next(self._next))
        if focus:
            assert asked.data["choices"]
            return asked.latency
        said = await self.server.answer(asyncio.sleep(0, asked))
        assert "TN 13" in said and "⚠️" not in said, said
        return max(each.at for each in calls[first:] if asked.id in each.path) - asked.sent_at

    async def rolls_during(self, load):
        """How long each roll waited, of as many as fit while the load lasts."""
        waits, loading = [], asyncio.ensure_future(load)
        while not (waits and loading.done()):
            waits.append(await self._wait(*ASKED["`/roll`"]))
            await asyncio.sleep(0.005)
        await loading
        return waits

    async def during(self, load, *, again=True):
        """The 95th percentile of each kind. With `again`, the load is repeated until there are samples enough."""
        waits = {name: [] for name in ASKED}

        async def keep_loading():
            await load()
            while again and len(waits["`/odds`"]) < SAMPLES:
                await load()

        loading = asyncio.create_task(keep_loading())
        while not loading.done():
            for name, asked in ASKED.items():
                waits[name].append(await self._wait(*asked))
                await asyncio.sleep(0.01)
        await loading
        return {name: quantiles(each * 2, n=20, method="inclusive")[-1] for name, each in waits.items()}


async def loads(stage):
    """Each is set up just before it is measured."""
    gms, players = costly.new_gms(stage, 20), itertools.cycle(stage.players)

    def importing(data):
        return lambda: stage.ask(next(gms), "gm import", file=("campaign.json.gz", data))

    async def at_once(count, command, values):
        await asyncio.gather(*(stage.ask(next(players), command, **values) for _ in range(count)))

    async def flood(in_flight):
        async def send(player):
            for _ in range(420 // in_flight):
                await stage.slash(player, "odds", COSTLY_ODDS)

        five = [next(players) for _ in range(5)]
        await asyncio.gather(*(send(player) for player in five for _ in range(in_flight)))

    yield "a million empty characters", importing(big_files.empty_characters()), True
    yield "a log of 127 MiB of `[]`", importing(big_files.log_of_empty_lists()), True
    yield "40 slow sheets at once", lambda: at_once(40, "character create", {"name": "A", "sheet": SLOW_SHEET}), True
    yield "10 costly `/odds` at once", lambda: at_once(10, "odds", COSTLY_ODDS), True
    yield "5 players' 420 `/odds` each, 20 in flight", lambda: flood(4), True
    yield "the same 2,100 in one instant", lambda: flood(420), False

    await costly.fill_with_costliest_rolls(stage)
    yield "`/stats` of the costliest rolls", lambda: at_once(1, "stats", {"character": "Reckless"}), True
    await rehearsal.prepare_four_against_four(stage)
    yield "a rehearsal", lambda: rehearsal.rehearse(stage), False
    await costly.fill_extended_check(stage, 2450)
    yield "`/party` beside 2,450 rolls on a check", lambda: at_once(5, "party", {}), True

    restore = partial(chronicle.restore, stage)

    async def exports_and_a_leaver():
        exports = asyncio.gather(*(stage.ask(next(gms), "gm export") for _ in range(4)))
        asked = await stage.slash(stage.ann, "forget-me")
        await stage.click(stage.ann, asked.message, "Confirm")
        await stage.until(lambda: "forgotten" in words(asked.message), 300)
        await exports

    await restore(big_files.long_campaign(20_000, int(stage.ann["user"]["id"])))
    yield "4 exports of 20,000 entries, and `/forget-me`", exports_and_a_leaver, False
    huge = big_files.long_campaign(100_000)
    yield "an import of 100,000 entries", lambda: restore(huge), False
    async for load in chronicle_load(stage):
        yield load


async def chronicle_load(stage, entries=chronicle.ENTRIES):
    await chronicle.restore(stage, chronicle.talkative_campaign(int(entries)))
    message = await chronicle.with_its_button(stage)
    yield f"a chronicle of {int(entries):,} entries", lambda: chronicle.chronicle(stage, message), False


async def measure(folder, only="", *size):
    """`ONLY=bystander:chronicle` measures that load alone."""
    assert only in ("", "chronicle"), only
    async with staged(folder) as stage:
        await stage.ready()
        bystander = Bystander(stage)
        await bystander.sit_down()
        quiet = await bystander.during(lambda: asyncio.sleep(10))  # before any load, whose tidying would slow it
        async for name, load, again in chronicle_load(stage, *size) if only else loads(stage):
            loaded = await bystander.during(load, again=again)
            yield (
                f"A bystander's {', '.join(ASKED)} under {name}",
                ", ".join(f"{each * 1000:.0f}" for each in loaded.values()) + " ms",
                "quiet " + ", ".join(f"{each * 1000:.0f}" for each in quiet.values()) + " ms",
                ", ".join(f"{loaded[each] / quiet[each]:.1f}×" for each in ASKED),
                "at most 10×",
            )
            stage.calls.clear()
            stage.events.clear()
    if not only:
        yield await _floor_under_a_burst(folder / "idle")


async def _floor_under_a_burst(folder):
    """What waiting behind 2,100 events on the one gateway connection costs any discord.py bot."""
    async with staged(folder, ("tests.bench.idle_bot:main",)) as idle:
        await idle.ready()
        quiet = quantiles([await idle.roll() for _ in range(SAMPLES)], n=20)[-1]
        *_, last = await asyncio.gather(*(idle.slash(idle.ann, "roll", {"check": "2"}) for _ in range(2101)))
    return (
        "The do-nothing bot's answer behind 2,100 in one instant",
        f"{last.latency * 1000:.0f} ms",
        f"quiet {quiet * 1000:.1f} ms",
        f"{last.latency / quiet:.0f}×",
        "none",
    )
