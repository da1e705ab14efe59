"""In any order, no transfer, split, undo or Redo makes or loses Scrip or goods."""

import random
from collections import Counter
from contextlib import suppress

import pytest

from engine.actions.advancement import advancing
from engine.actions.campaign import campaign_data, exports
from engine.actions.characters import characters
from engine.actions.gear import gear, item_use
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.records.stash import THE_STASH
from engine.rules.sheets.tracks import Track
from tests.support.campaign_files import read_campaign, snapshot_of
from tests.support.effort import effort
from tests.support.world import ANN, BOB, GM

BETSY = "Old Betsy (WR 4, Tempo 5)"
USES = {"Rations": 7}  # in a whole one
# Caleb and Mara each open one of their Rations, so 4 × 7 − 2 uses are left.
AT_THE_START = {"Scrip": 90, "Rope": 3, "Saber": 2, BETSY: 1, "Duster": 1, "Rations": 26}
WEIGHTS = {"give": 30, "pay": 12, "split": 5, "undo": 26, "redo": 20, "delete": 2, "import": 2}


def everything_held(campaign):
    """Count what the stash and every character has, deleted or not. It reads the rows directly."""
    found = Counter(Scrip=campaign.stash.scrip + sum(each.value(Track.SCRIP) for each in campaign.characters))
    for items in (campaign.stash.items, *(each.sheet.items for each in campaign.characters)):
        for name, item in items.items():
            found[name] += item.count * USES.get(name, 1) - (item.opened.used if item.opened else 0)
    for sheet in (each.sheet for each in campaign.characters):
        if sheet.held and sheet.held.name not in sheet.items:
            found[sheet.held.name] += 1
    return dict(found)


class Trading:
    def __init__(self, world, chance):
        self.world, self.chance = world, chance
        self.last_pair = 1, 2
        self.standing, self.undos, self.awards, self.deletions = [], {}, {}, {}

    async def step(self, move, campaign):
        """Make one move, and return what kind it was."""
        pick, act = self.chance.choice, self.world.act
        sheets = {each.number: each.sheet for each in campaign.characters if not each.deleted}
        giver, receiver = self.chance.sample([*sheets, THE_STASH], 2)
        if not sheets.keys() >= set(self.last_pair) - {THE_STASH} or self.chance.random() < 0.5:
            self.last_pair = giver, receiver
        giver, receiver = self.last_pair  # Moves that compete for the same things are the ones that go wrong.
        gone = [each.number for each in campaign.characters if each.deleted]
        if gone and self.chance.random() < 0.2:
            await self._undo(self.deletions[gone[0]])
            return "restore"
        match move:
            case "give":
                has = sheets.get(giver, campaign.stash.sheet)
                item = pick([*has.items, has.weapon or "Rope"])
                report = await act(GM, gear.give, item, receiver, pick([1, 1, 2]), giver)
                move = "take" if giver == THE_STASH else "stash" if receiver == THE_STASH else move
            case "pay":
                report = await act(GM, gear.pay, str(self.chance.randint(1, 30)), receiver, giver)
            case "split":
                scrip = pick([1, 4, 7, 9])
                report = await act(GM, advancing.award, 0, scrip, split=True)
                self.awards[report.entry.number] = scrip
            case "delete" if len(sheets) > 1:
                report = await act(GM, characters.delete, number := pick(list(sheets)))
                self.deletions[number] = report.entry.number
            case "undo":
                await self._undo(pick(self.standing[-pick([1, 3, 12]) :] or [0]))
                return move
            case "redo":
                await act(GM, undoing.redo, undo := pick(list(self.undos)[-pick([1, 2, 4]) :] or [0]))
                self.standing.append(self.undos.pop(undo))
                return move
            case "delete":
                raise Refusal("Someone must be left.")
            case _:
                _, data = await self.world.look(GM, exports.export)
                await act(GM, campaign_data.restore, read_campaign(data), confirmed=True)
                return move
        self.standing.append(report.entry.number)
        return move

    async def _undo(self, number):
        self.undos[(await self.world.act(GM, undoing.undo, number)).report.entry.number] = number
        self.standing.remove(number)


@pytest.mark.parametrize("seed", range(effort(quick=1, full=4)))
async def test_nothing_is_made_or_lost(world, seed):
    await world.act(GM, characters.create, "Crowe", "Pool 4, Scrip 20\nWeapon: Saber", npc=True)
    await world.act(ANN, gear.add, f"{BETSY}, 2 Rations, 2 Ropes, 30 Scrip")
    await world.act(BOB, gear.add, "Duster, 2 Rations, 30 Scrip")
    await world.act(GM, gear.add, "Saber, Rope, 10 Scrip", None, "stash")
    for user in (ANN, BOB):
        await world.act(user, item_use.use, "Rations")
    trading, made = Trading(world, random.Random(seed)), set()
    moves = list(Counter(WEIGHTS).elements()) * effort(quick=1, full=3)
    trading.chance.shuffle(moves)
    campaign = await world.look(GM, snapshot_of)
    for step, move in enumerate(moves):
        with suppress(Refusal):
            made.add(await trading.step(move, campaign))
            campaign = await world.look(GM, snapshot_of)
        awarded = sum(scrip for number, scrip in trading.awards.items() if number in trading.standing)
        expected = AT_THE_START | {"Scrip": AT_THE_START["Scrip"] + awarded}
        assert everything_held(campaign) == expected, f"step {step}, {move}"
    assert made == {*WEIGHTS, "stash", "take", "restore"}
