"""A turn among 30 fighters with auras, beside one among 3."""

import itertools
import re

from engine.actions.turns.fights import MOST_FIGHTERS
from tests.bench import costly
from tests.bench.stage import staged
from tests.support.process import words
from tests.support.script import CALEB

AURAS = ("Pack Tactics, Fear Aura", "Lead from the Front", "Null-Iron Aura", "Aura of Purity")
FEARLESS = "Talents: Purifier's Zeal"  # so that no turn waits for a roll to resist
TURNS, WARM_UP = 120, 10
WEAPON = "Popgun (WR 0, Tempo 4)"  # so that nobody falls


async def start_a_fight(stage, fighters):
    """A third are players' characters, spread over 10 m. The others have an aura each, and start 10 m further on."""
    gms, players = costly.new_gms(stage, 4), fighters // 3
    await costly.done(stage, next(gms), "count start", distance=15)
    for number, player in enumerate(stage.players[:players]):
        sheet = (
            f"{CALEB}, Vitality 99, Armor 9, Mettle 0, Weapon: {WEAPON}"  # With no Mettle, nobody is asked to react.
        )
        await costly.done(stage, player, "character create", name=f"Rider {number}", sheet=sheet)
        await costly.done(stage, next(gms), "character edit", character=f"Rider {number}", sheet=FEARLESS)
        await costly.done(stage, next(gms), "count add", npc=f"Rider {number}", at=number)
    for number, auras in zip(range(fighters - players), itertools.cycle(AURAS), strict=False):
        sheet = f"Pool 5, Defense 9, Vitality 99, Armor 9, Weapon: {WEAPON}\nTalents: {auras}"
        await costly.done(stage, next(gms), "character create", name=f"Foe {number}", npc=True, sheet=sheet)
        await costly.done(stage, next(gms), "count add", npc=f"Foe {number}", at=10 + number // 2)
    return gms


async def seconds_for_a_turn(stage, gm):
    """From sending an attack until its card and the new turn card are posted, and the old one is deleted."""
    card = next(
        text for each in reversed(stage.messages.values()) if "Tick" in (text := words(each)) and "The Count" in text
    )
    seen, is_a_foes = len(stage.calls), re.search(r"Foe \d+", card).start() < re.search(r"Rider \d+", card).start()
    asked = await stage.timed("attack", {"target": "Rider 0" if is_a_foes else "Foe 0"}, who=gm)

    def deletions():
        return [each for each in stage.calls[seen:] if each.method == "DELETE"]

    await stage.until(deletions, 20)
    return deletions()[0].at - asked.sent_at


async def measure(folder):
    async with staged(folder / "many") as many, staged(folder / "few") as few:
        sizes = {many: MOST_FIGHTERS, few: 3}
        gms = {stage: await start_a_fight(stage, size) for stage, size in sizes.items()}
        times = {stage: [] for stage in sizes}
        for stage in sizes:
            await stage.settle()
        for _ in range(WARM_UP + TURNS):
            for stage in sizes:
                times[stage].append(await seconds_for_a_turn(stage, next(gms[stage])))
    crowd, trio = (times[stage][WARM_UP:] for stage in sizes)
    yield costly.row(
        f"A turn among {MOST_FIGHTERS} fighters with auras, on a line", crowd, "among 3", trio, "at most 3×"
    )
