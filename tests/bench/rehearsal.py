"""Four against four, with abilities, Talents, distance and morale, beside an `/odds` with nothing cached."""

import asyncio

from tests.bench import costly
from tests.bench.stage import Stage
from tests.support.process import words
from tests.support.script import CALEB, MARA

PARTY = {
    "Gunhand": f"{CALEB}\nWeapon: Peacemaker\nArmor: Duster\nTalents: Dead Eye, Fan the Hammer, Quick Reload",
    "Rifleman": f"{CALEB}\nWeapon: Repeater\nArmor: Duster\nTalents: Steady Nerve, Hard to Kill, Second Wind",
    "Swordsman": f"{CALEB}\nWeapon: Saber\nArmor: Duster\nTalents: Brutal Strike, Bloodied Fury, Iron Guard",
    "Healer": f"{MARA}, Ballistics 2\nWeapon: Coach Gun\nArmor: Duster\nTalents: Knit Flesh, Witch-Fire, Field Surgeon",
}
FOES, METRES = "Consortium Psi-Hunter, Consortium Rail-Guard, Redeemer Purifier, Clockwork Hound", 20
ROUNDS, ODDS_A_ROUND = 3, 15


async def prepare_four_against_four(stage):
    for player, (name, sheet) in zip(stage.players, PARTY.items(), strict=False):
        await costly.done(stage, player, "character create", name=name, sheet=sheet)
    await costly.done(stage, stage.gm, "encounter save", name="Depot", foes=FOES, distance=METRES)


async def rehearse(stage):
    """Return the last card's words, and the seconds to the first estimate and to that card."""
    seen = len(stage.calls)
    asked = await stage.timed("encounter rehearse", {"name": "Depot"}, who=stage.gm)
    async with asyncio.timeout(120):
        while "fights, with the sheets" not in words(asked.message):
            await asyncio.sleep(0.25)  # `until` looks so often that it would take a core from the rehearsal.
    edits = [each.at for each in stage.calls[seen:] if asked.id in each.path and "The party wins" in str(each.body)]
    return words(asked.message), edits[0] - asked.sent_at, edits[-1] - asked.sent_at


async def measure(folder):
    async with Stage(folder) as stage, costly.forgetful(stage, "cold"):
        await prepare_four_against_four(stage)
        rehearsals, odds = [], []
        for player in stage.players[:ROUNDS]:
            card, *seconds = await rehearse(stage)
            assert "-# 1,000 fights" in card, card
            rehearsals.append(seconds)
            for _ in range(ODDS_A_ROUND):
                odds.append(await costly.latency(stage, player, "odds", {"check": "6"}, "With Desperation"))
    firsts, wholes = zip(*rehearsals, strict=True)
    beside = "`/odds` for 6 dice, nothing cached"
    yield costly.row(
        "`/encounter rehearse`, four against four: its first estimate", firsts, beside, odds, "at most 60×"
    )
    yield costly.row("The same, to the end of its 1,000 fights", wholes, beside, odds, "at most 200×")
