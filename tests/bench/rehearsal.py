"""Four against four, with abilities, Talents, distance and morale, beside an `/odds` with nothing cached."""

from tests.bench import costly
from tests.bench.stage import Stage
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


async def seconds_to_rehearse(stage, showing="fights, with the sheets"):
    return await costly.latency(stage, stage.gm, "encounter rehearse", {"name": "Depot"}, showing, seconds=120)


async def seconds_to_an_estimate_and_to_the_end(stage):
    seen = len(stage.calls)
    whole = await seconds_to_rehearse(stage, "-# 1,000 fights")
    first, *_, last = (each.at for each in stage.calls[seen:] if "The party wins" in str(each.body))
    return whole - (last - first), whole


async def measure(folder):
    async with Stage(folder) as stage, costly.forgetful(stage, "cold"):
        await prepare_four_against_four(stage)
        rehearsals, odds = [], []
        for player in stage.players[:ROUNDS]:
            rehearsals.append(await seconds_to_an_estimate_and_to_the_end(stage))
            for _ in range(ODDS_A_ROUND):
                odds.append(await costly.latency(stage, player, "odds", {"check": "6"}, "With Desperation"))
    firsts, wholes = zip(*rehearsals, strict=True)
    beside = "`/odds` for 6 dice, nothing cached"
    yield costly.row(
        "`/encounter rehearse`, four against four: its first estimate", firsts, beside, odds, "at most 60×"
    )
    yield costly.row("The same, to the end of its 1,000 fights", wholes, beside, odds, "at most 200×")
