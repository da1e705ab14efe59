"""Every Talent can be bought, and no order of undos makes or loses anything."""

import random
from contextlib import suppress
from dataclasses import replace

import pytest
from frozendict import frozendict

from engine.actions.advancement import advancing
from engine.actions.advancement import prospects as advancement_prospects
from engine.actions.characters import sheet_changes
from engine.actions.gear import gear
from engine.actions.undo import undoing
from engine.content.beginnings import CALLINGS
from engine.content.book import BOOK
from engine.content.talents import TALENTS
from engine.errors import Refusal
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.tracks import Track
from engine.table import access
from engine.text.gear import equipment, items
from tests.support.effort import effort
from tests.support.world import ANN, BOB, GM

MASTER = Sheet(frozendict(dict.fromkeys(Attribute, 5)), frozendict(dict.fromkeys(Skill, 4)))


def become(table, sheet):
    caleb = access.find(table, "Caleb")
    sheet_changes.refit(table, caleb, sheet)
    table.log("Edit", caleb)


async def test_every_talent_can_be_bought_as_it_is_offered(world):
    await world.act(GM, advancing.award, 2000)
    bought = set()
    for listed in {each.list for each in TALENTS.values()}:
        await world.act(GM, become, replace(MASTER, calling=listed if listed in CALLINGS else "Gunhand"))
        for talent in sorted((each for each in TALENTS.values() if each.list == listed), key=lambda each: each.rank):
            prospects = await world.look(ANN, advancement_prospects.prospects, None)
            (offer,) = [each for each in prospects.affordable if each.purchase == talent]
            after = (await world.act(ANN, advancing.advance, offer.label)).character
            assert after.sheet.talents[talent.name] == talent.rank
            bought.add(talent.name)
    assert len(bought) == 171
    prices = [{3: 6, 4: 6, 5: 8}.get(each.rank, 4) for each in TALENTS.values()]
    assert (await world.sheet()).value(Track.XP) == 2000 - sum(prices)


async def test_a_calling_keeps_to_its_own_list(world):
    await world.act(GM, advancing.award, 100)
    await world.act(GM, become, replace(MASTER, calling="Gunhand"))
    for name in ("Ghost Bullet", "Unbreakable"):
        with pytest.raises(Refusal, match="Calling is Gunhand"):
            await world.act(ANN, advancing.advance, name)


@pytest.mark.parametrize("seed", range(effort(quick=1, full=3)))
async def test_trading_and_undoing_keep_the_partys_worth(world, seed):
    chance, entries, undone = random.Random(seed), [], 0
    await world.act(GM, advancing.award, 0, 500)
    for _ in range(120):
        (user, other), item = (
            chance.choice([(ANN, "Mara"), (BOB, "Caleb")]),
            chance.choice(["Saber", "Hatchet", "Rope"]),
        )
        moves = [(gear.buy, item), (gear.give, item, other), (gear.equip, chance.choice([item, "Unarmed"]))]
        with suppress(Refusal):
            if entries and chance.random() < 0.35:
                await world.act(GM, undoing.undo, chance.choice(entries))
                undone += 1
            else:
                entries.append((await world.act(user, *chance.choice(moves))).entry.number)
        party = [await world.sheet(name) for name in ("Caleb", "Mara")]
        goods = [items.prices_in(BOOK)[name] * n for each in party for name, n in equipment.carried(each.sheet).items()]
        assert sum(goods) + sum(each.value(Track.SCRIP) for each in party) == 1000
    assert undone > 5
