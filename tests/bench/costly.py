"""The costliest `/odds`, `/stats`, extended check and `/party`, each beside an ordinary one."""

import asyncio
import itertools
import re
from pathlib import Path
from statistics import median

from engine import limits
from tests.bench.stage import Stage, staged
from tests.support.process import MANAGE_SERVER, words
from tests.support.script import CALEB

ROLLERS = 25
PILLAR = "scar"


def row(work, ours, beside, theirs, target):
    mine, other = median(ours) * 1000, median(theirs) * 1000
    return work, f"{mine:.1f} ms", f"{beside} {other:.1f} ms", f"{mine / other:.2f}×", target


def forgetful(stage, how):
    return stage.bot(target=(f"tests.bench.forgetful_bot:{how}",), PYTHONPATH=str(Path(__file__).parents[2]))


def new_gms(stage, count):
    """Set-up takes more commands than one person may send."""
    role = stage.add_role("Keeper", MANAGE_SERVER)
    return itertools.cycle([stage.add_member(f"keeper{n}", role) for n in range(count)])


async def done(stage, who, command, **values):
    said = await stage.ask(who, command, **values)
    assert "⚠️" not in said, said
    return said


async def new_player(stage, name):
    player = stage.add_member(name.lower().replace(" ", ""))
    await done(stage, player, "character create", name=name, sheet=CALEB)
    return player


async def latency(stage, who, command, values, showing, seconds=60):
    """Until the answer itself arrives, even after a deferral."""
    seen = len(stage.calls)
    asked = await stage.timed(command, values, who=who)

    def answers():
        return [each for each in stage.calls[seen:] if asked.id in each.path and showing in str(each.body)]

    await stage.until(answers, seconds)
    return answers()[0].at - asked.sent_at


async def fill_with_costliest_rolls(stage, name="Reckless"):
    """200 different rolls of 40 exploding dice at high TNs, which need every table. Returns their player.

    The server is left in the full edition.
    """
    player, gms = await new_player(stage, name), new_gms(stage, 8)
    shapes = itertools.cycle(itertools.product(range(4), (False, True)))
    tns = itertools.cycle(range(limits.TN, 70, -1))
    for edition, blaze, count in (("short", True, 66), ("short", False, 66), ("full", False, 68)):
        await stage.ask(next(gms), "gm setup", edition=edition)
        for bleed, unskilled in itertools.islice(shapes, count):
            stakes = {"bleed": bleed, "desperation": True} | ({"blaze": PILLAR} if blaze else {})
            typed = {"check": f"{limits.DICE - bleed - unskilled}{' unskilled' * unskilled}", "tn": next(tns)}
            await _recover(stage, next(gms), name, await done(stage, player, "roll", **typed, **stakes), blaze)
    return player


async def _recover(stage, gm, name, card, blazed):
    if "Breach" in card:
        await done(stage, gm, "memory burn", pillar=PILLAR, character=name)
        await done(stage, gm, "memory restore", pillar=PILLAR, character=name)
    if blazed:
        await done(stage, gm, "gm session")
    for track, change in (("mettle", "max"), ("strain", "=0"), ("erosion", "=0")):
        await stage.ask(gm, "track", what=track, change=change, character=name)  # refused if it is so already


async def fill_with_ordinary_rolls(stage, name="Steady"):
    player = await new_player(stage, name)
    checks = itertools.product(("ballistics", "awareness", "stealth", "melee"), (11, 13, 15))
    for check, tn in itertools.islice(itertools.cycle(checks), 200):
        await done(stage, player, "roll", check=check, tn=tn)
    return player


async def fill_extended_check(stage, rolls):
    """An extended check of 25 new characters, which nobody can win. Returns its card, and their players."""
    names = [f"Digger {n}" for n in range(ROLLERS)]
    players = [await new_player(stage, name) for name in names]
    task = {"name": "Dig", "threshold": limits.FIGURE, "limit": limits.FIGURE, "tn": limits.TN, "check": "lore"}
    card = (await stage.timed("gm extended", task | {"who": ", ".join(names)}, who=stage.gm)).message
    for made in range(0, rolls, ROLLERS):
        await stage.until(lambda made=made: f"Interval {made // ROLLERS + 1}/" in words(card), 30)
        await asyncio.gather(*(roll_on(stage, card, player) for player in players[: rolls - made]))
    await stage.until(lambda: f"Interval {rolls // ROLLERS + 1}/" in words(card), 30)
    return card, players


async def roll_on(stage, card, player):
    pressed = await stage.click(player, card, "Roll")
    assert "vs TN" in await stage.answer(asyncio.sleep(0, pressed)), words(pressed.message)
    return pressed


async def measure_odds(folder):
    """Tries the far end of everything that adds cost, and then times the slowest again."""
    async with Stage(folder) as stage, forgetful(stage, "cold"):
        player = await new_player(stage, "Asker")

        async def timed(values):
            return await latency(stage, player, "odds", values, "With Desperation")

        slowest = []
        for edition in ("full", "short"):
            await stage.ask(stage.gm, "gm setup", edition=edition)
            for unskilled, blaze, tn, mods in itertools.product((False, True), (False, True), (21, 99), ("-10", "+10")):
                dice = limits.DICE - 3 - unskilled - (2 if blaze and edition == "full" else 0)
                values = {"check": f"{dice}{' unskilled' * unskilled}", "tn": tn, "mods": mods}
                values |= {"blaze": PILLAR} if blaze else {}
                slowest.append((min([await timed(values) for _ in range(4)]), edition, values))
        _, edition, costliest = max(slowest, key=lambda each: each[0])
        await stage.ask(stage.gm, "gm setup", edition=edition)
        times = [[await timed(values) for values in (costliest, {"check": "6"})] for _ in range(40)]
    costly, ordinary = zip(*times, strict=True)
    asked = " ".join(f"{name}: {value}" for name, value in costliest.items())
    yield row(f"The costliest `/odds` ({edition}, `{asked}`), nothing cached", costly, "6 dice", ordinary, "at most 5×")


async def measure_stats(folder):
    async with Stage(folder) as stage:

        async def compared(work, target):
            times = [[await latency(stage, each, "stats", {}, "last 200 rolls") for each in players] for _ in range(15)]
            costly, ordinary = zip(*times, strict=True)
            return row(f"`/stats` after the costliest 200 rolls, {work}", costly, "ordinary", ordinary, target)

        async with stage.bot(PYTHONPATH=str(Path(__file__).parents[2])):
            players = await fill_with_costliest_rolls(stage), await fill_with_ordinary_rolls(stage)
            yield await compared("asked again", "at most 10×")
        async with forgetful(stage, "with_tables"):
            yield await compared("no answer cached", "at most 10×")
        async with forgetful(stage, "cold"):
            yield await compared("building all six tables first", "")


async def _one_more_roll(stage, card, player):
    """From the press until the check's card is redrawn. Returns that time, and the roll's number."""
    seen = len(stage.calls)
    pressed = await roll_on(stage, card, player)

    def redraws():
        return [each for each in stage.calls[seen:] if each.method == "PATCH" and each.path.endswith(card["id"])]

    await stage.until(redraws, 30)
    return redraws()[0].at - pressed.sent_at, int(re.findall(r"#(\d+)", words(pressed.message))[0])


async def measure_extended(folder):
    async with staged(folder / "long") as long, staged(folder / "short") as short:
        sides = [(long, *await fill_extended_check(long, 2450)), (short, *await fill_extended_check(short, 25))]
        rolls, parties = ([], []), ([], [])
        for _ in range(4):
            made = ([], [])
            for turn in range(ROLLERS - 1):  # the last would end the check
                for side, (stage, card, players) in enumerate(sides):
                    seconds, number = await _one_more_roll(stage, card, players[turn])
                    rolls[side].append(seconds)
                    made[side].append(number)
                    await asyncio.sleep(0.02)
                    parties[side].append(await latency(stage, players[turn], "party", {}, "Extended check"))
            for (stage, _, _), numbers in zip(sides, made, strict=True):
                for number in reversed(numbers):
                    await done(stage, stage.gm, "gm undo", entry=number)
            await asyncio.sleep(0.5)
    yield row("One more roll on an extended check of 2,450", rolls[0], "of 25", rolls[1], "at most 2×")
    yield row("`/party` beside that check", parties[0], "of 25", parties[1], "at most 2×")


async def measure_party(folder):
    async with staged(folder) as stage:
        gms = new_gms(stage, 4)

        async def times():
            return [await latency(stage, stage.ann, "party", {}, "The party") for _ in range(40)]

        async def join(numbers):
            for number in numbers:
                await done(stage, await new_player(stage, f"Hand {number}"), "roll", check="ballistics")

        await join(range(ROLLERS))
        usual = await times()
        cards = []
        for _ in range(200):
            cards.append((await stage.timed("gm ask", {"check": "stealth"}, who=next(gms))).message)
        yield row("`/party` with 200 open cards of 25 rollers", await times(), "none", usual, "")
        for card in cards:
            await stage.click(next(gms), card, "Close")
        await join(range(ROLLERS, limits.CHARACTERS_PER_SERVER))
        yield row("`/party` with 500 characters", await times(), "25", usual, "")
