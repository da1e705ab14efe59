"""1,000 fights of four against four, beside an `/odds` with nothing cached."""

from tests.bench import costly
from tests.bench.stage import Stage
from tests.support.script import CALEB

WEAPONS = ("Peacemaker", "Repeater", "Coach Gun", "Saber")
ROUNDS, ODDS_A_ROUND = 3, 15


async def prepare_four_against_four(stage):
    for player, weapon in zip(stage.players, WEAPONS, strict=False):
        sheet = f"{CALEB}\nWeapon: {weapon}\nArmor: Duster"
        await costly.done(stage, player, "character create", name=f"{weapon} Hand", sheet=sheet)
    await costly.done(stage, stage.gm, "encounter save", name="Depot", foes="4 Consortium Rail-Guard")


async def seconds_to_rehearse(stage, showing="fights, with the sheets"):
    return await costly.latency(stage, stage.gm, "encounter rehearse", {"name": "Depot"}, showing, seconds=120)


async def measure(folder):
    async with Stage(folder) as stage, costly.forgetful(stage, "cold"):
        await prepare_four_against_four(stage)
        rehearsals, odds = [], []
        for player in stage.players[:ROUNDS]:
            rehearsals.append(await seconds_to_rehearse(stage, "-# 1,000 fights"))
            for _ in range(ODDS_A_ROUND):
                odds.append(await costly.latency(stage, player, "odds", {"check": "6"}, "With Desperation"))
    work = "`/encounter rehearse`, 1,000 fights of four against four"
    yield costly.row(work, rehearsals, "`/odds` for 6 dice, nothing cached", odds, "at most 100×")
