"""Every command that takes a list or a file, at its stated limit and at a tenth of it, each followed by its undo."""

import asyncio
import copy
import io
import itertools
import time
from statistics import median

from PIL import Image

from engine import limits
from engine.content.talents import TALENTS
from tests.bench.bystander import Bystander
from tests.bench.costly import new_gms
from tests.bench.stage import staged
from tests.support import big_files
from tests.support.process import words
from tests.support.script import CALEB

REPEATS = 3
ROLLERS, FIGHTERS, COPIES, LOG = 25, 30, 10, 100_000
NAMES_IN_A_LIST = limits.TYPED_LIST // len("P499,")


class Server:
    """A server of its own on the same bot, so that no case meets what another left."""

    def __init__(self, stage, gms):
        self.wire, self.gms = copy.copy(stage), gms
        self.wire.guild_id = stage._id()
        self.wire.channel = stage.channel | {"guild_id": self.wire.guild_id}

    async def do(self, command, **values):
        """Run it to its end, past any confirmation, and return how long that took."""
        gm, start = next(self.gms), time.perf_counter()
        asked = await self.wire.slash(gm, command, values)
        said = await self.wire.answer(asyncio.sleep(0, asked))
        if "'Confirm'" in str(asked.message):
            await self.wire.click(gm, asked.message, "Confirm")
            await self.wire.until(lambda: "'Confirm'" not in str(asked.message) and _is_over(asked.message), 300)
            said = words(asked.message)
        assert "⚠️" not in said and "❓" not in said, said
        return time.perf_counter() - start

    async def seat(self, players):
        for number, player in enumerate(players):
            await self.wire.ask(player, "character create", name=f"P{number}", sheet=CALEB)


def _is_over(message):
    return "…" not in words(message)[-3:]


def roster(count, rank):
    head = "Name,IRON,GRIT,QUICK,SAVVY,SWAY,ECHO,Ballistics,Melee,Stealth,Vitality,Defense,Armor\n"
    rows = (f"Rider {n},{f'{rank},' * 9}{8 + rank},{9 + rank},{rank}\n" for n in range(count))
    return "riders.csv", (head + "".join(rows)).encode()


def long_sheet(share):
    talents = itertools.islice(TALENTS, round(limits.TALENTS * share))
    items = (f"Curio of the {n}th kind" for n in range(4, 4 + round(limits.ITEMS * share)))
    notes = "dust and ash " * int(limits.NOTES * share / 13)
    return f"{CALEB}\nTalents: {', '.join(talents)}\nGear: {', '.join(items)}\nNotes: {notes}"


def picture(share):
    side, file = int((limits.PORTRAIT_PIXELS * share) ** 0.5), io.BytesIO()
    Image.linear_gradient("L").resize((side, side)).convert("RGB").save(file, "PNG")
    return "face.png", file.getvalue()


def cases(share):
    """Each is its name, how many players it needs, the commands that set it up, and the command that is measured."""

    def size(limit):
        return max(1, round(limit * share))

    def names(limit):
        return ",".join(f"P{n}" for n in range(size(limit)))

    everyone, rollers = size(limits.CHARACTERS_PER_SERVER), names(ROLLERS)
    npcs = ("character import", {"file": roster(everyone, 1), "npc": True})
    again = ("character import", {"file": roster(everyone, 2), "npc": True})
    ambush = ("encounter save", {"name": "Ambush", "foes": ", ".join(["Ashborn"] * size(FIGHTERS))})
    mods = ", ".join(f"+1 charm {chr(97 + n) * 2}" for n in range(size(limits.MODIFIERS)))
    dig = {"name": "Dig", "threshold": 9, "limit": 9, "who": rollers}
    yield "`/character import`, 500 NPCs", 0, [], npcs
    yield "The same over themselves, 12 columns changed", 0, [npcs], again
    yield (
        "`/character create`, 50 Talents and 100 items",
        0,
        [],
        ("character create", {"name": "A", "sheet": long_sheet(share)}),
    )
    yield "`/portrait`, 25 million pixels", 1, [], ("character portrait", {"file": picture(share), "character": "P0"})
    yield "`/roll`, 25 modifiers", 0, [], ("roll", {"check": "6", "mods": mods})
    yield "`/dice`, 100 dice", 0, [], ("dice", {"roll": f"{size(limits.PLAIN_DICE)}d6"})
    yield (
        "`/gm ask`, 25 rolled at once",
        size(ROLLERS),
        [],
        ("gm ask", {"check": "lore", "who": rollers, "hide": "all"}),
    )
    yield "`/gm extended`, 25 rollers", size(ROLLERS), [], ("gm extended", dig)
    yield "`/scene start`, 200 names", everyone, [], ("scene start", {"who": names(NAMES_IN_A_LIST)})
    yield "`/gm award`, 200 names", everyone, [], ("gm award", {"scrip": 1, "who": names(NAMES_IN_A_LIST)})
    yield (
        "`/condition add`, 500 characters",
        everyone,
        [],
        ("condition add", {"name": "Prone", "character": "everyone"}),
    )
    yield "`/gm rest`, 500 characters", everyone, [], ("gm rest", {"kind": "camp"})
    yield "`/encounter save`, 30 foes", 0, [], ambush
    yield "`/encounter start`, 30 foes", 0, [ambush], ("encounter start", {"name": "Ambush"})
    yield "`/count add`, 10 copies", 0, [("count start", {})], ("count add", {"npc": "Ashborn", "copies": size(COPIES)})
    journal = ("gm import", {"file": ("c.json.gz", big_files.full_journal(size(limits.JOURNAL_NOTES) - 1))})
    last_note = {"title": "The last", "text": "dust and ash " * (limits.JOURNAL_TEXT // 13)}
    yield "`/journal`, the last of 1,000 full notes", 0, [journal], ("journal", last_note)
    yield "`/journal`, a search of 1,000 full notes", 0, [journal], ("journal", {"title": "eta"})
    yield (
        "`/gm import`, 100,000 entries",
        1,
        [],
        ("gm import", {"file": ("c.json.gz", big_files.long_campaign(size(LOG)))}),
    )


async def measure(folder, *wanted):
    """Measure the rows whose names hold any of the `wanted` words, or else all of them."""
    rows = list(zip(cases(0.1), cases(1), strict=True))
    if wanted:
        rows = [(tenth, whole) for tenth, whole in rows if any(word in whole[0] for word in wanted)]
        assert rows, f"no row's name holds {' or '.join(wanted)}"
    async with staged(folder) as stage:
        await stage.ready()
        gms, bystander, servers = new_gms(stage, 20), Bystander(stage), {}
        players = [stage.add_member(f"hand{n}") for n in range(limits.CHARACTERS_PER_SERVER)]
        await bystander.sit_down()
        quiet = median(await bystander.rolls_during(asyncio.sleep(3)))

        async def timed(seated, set_up, measured, *, watched):
            """Its time and its undo's, alone. If `watched`, it then runs once more beside the bystander."""
            if seated not in servers or not seated:
                servers[seated] = Server(stage, gms)
                await servers[seated].seat(players[:seated])
            server, times = servers[seated], []
            for command, values in set_up:
                await server.do(command, **values)

            async def once():
                command, values = measured
                has_an_undo = command != "gm import" and (command != "journal" or "text" in values)
                return await server.do(command, **values), await server.do("gm undo") if has_an_undo else None

            for _ in range(1 if measured[0] == "gm import" else REPEATS):
                times.append(await once())
            slowest = max(await bystander.rolls_during(once())) if watched else None
            stage.calls.clear()
            stage.events.clear()
            return [median(each) for each in zip(*times, strict=True) if each[0]], slowest

        for (name, *tenth), (_, *whole) in rows:
            (small, _), (large, slowest) = await timed(*tenth, watched=False), await timed(*whole, watched=True)
            yield (
                name,
                ", undo ".join(f"{each * 1000:.0f} ms" for each in large),
                ", ".join(f"{ours / tenth:.1f}×" for ours, tenth in zip(large, small, strict=True)),
                f"{slowest * 1000:.0f} ms, {slowest / quiet:.1f}×",
                "at most 12× a tenth; a bystander within 25×",
            )
