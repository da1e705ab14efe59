"""On seeded rolls and fights, and on released logs, each sum in Why? adds up, and to the figure on the roll's card."""

import random
import re
from collections import Counter
from contextlib import suppress
from pathlib import Path

import pytest

from bot.answering.render import TEXT_LIMIT
from bot.features.rolls.cards.roll import roll_card
from bot.features.why.cards.why import why_card
from bot.kit.faces import as_text
from engine.actions.campaign import campaign_data, setup
from engine.actions.characters import characters
from engine.actions.rolls import rerolls, roll_state
from engine.actions.undo import fixing
from engine.errors import Refusal
from engine.records.purposes import Side
from engine.rules.catalog import CATALOG
from engine.rules.editions import EDITIONS
from engine.rules.sheets.memories import Pillar
from engine.store.log import history
from engine.table.secrecy import redacted
from tests.support.campaign_files import read_campaign
from tests.support.effort import effort
from tests.support.random_play import play
from tests.support.talent_fights import TalentFight, first_that_works
from tests.support.whys import as_read, sums_in, whole, words
from tests.support.world import ANN, BOB, GM, World

RELEASED = Path(__file__).parents[2] / "released"
ON_THE_CARD = {
    "TN": r" vs TN (\d+) · Margin",
    "Final Sum": r"(−?\d+) vs (?:TN \d+ · Margin|a hidden TN)",
    "Margin": r" · Margin ([+−]\d+)",
    "damage": r"💥 (\d+) damage to",
    "kills": r"💥 (\d+) kills? in",
    "Tick": r"Starts on Tick (\d+)",
}
STATED = r"(?:are none:|makes it|raises it to|starts them on) (Final Sum|Margin|Tick) ([+−]?\d+)"  # with no sum


def check_one(table, entry, seen):
    card = words(roll_card(redacted(table, table.viewer, roll_state.view(table, entry))))
    for position, strike in enumerate(entry.roll.strikes):
        drawn = why_card(as_read(table, entry.number, None, strike.attack.target if entry.roll.further else None))
        text = words(drawn)
        assert sum(len(as_text(each)) for each in drawn.blocks if isinstance(each, str)) <= TEXT_LIMIT
        assert not re.search(r"\bNone\b|^ |from $|^-# *$|` *$", text, re.MULTILINE), text
        totals = sums_in(text)
        totals |= {name: whole(figure) for name, figure in re.findall(STATED, text)}
        assert totals["dice"] == len(entry.roll.dice)
        kept = "+".join(re.findall(r"\[🩸?([\d+]+)", _step(text, 3)))
        assert sum(map(int, kept.split("+"))) == totals["Base Sum"]
        if position:  # The card gives a further target one line.
            assert entry.undone_by or f"TN {totals['TN']}" in card
            assert "damage" not in totals or f"{totals['damage']} damage" in card
            continue
        for name, pattern in ON_THE_CARD.items():
            if found := re.search(pattern, card):
                assert totals[name] == whole(found[1]), f"{name} in\n{text}\n\n{card}"
                seen[name] += 1
        if (steps := re.search(r"\+(\d+) Steps?", card.splitlines()[0])) and not isinstance(entry.roll.purpose, Side):
            assert re.findall(r": (\d+) Steps?\.", _step(text, 5))[-1] == steps[1]
        if not (entry.roll.hidden or entry.undone_by):
            for name in ("Critical", "Fumble"):
                assert (name in card.splitlines()[0]) == (f" {name}: " in text) or entry.roll.accepted
            for name in ("Flicker", "Tear", "Breach"):
                assert (f"The {name}" in card) == bool(re.search(f"makes? a {name}", text))
    seen["rolls"] += 1


def _step(text, number):
    return re.search(rf"\n{number} · .*?(?=\n\d · |$)", text, re.DOTALL)[0]


def check_all(table, seen):
    for entry in history.page(table.rows, None, None, 0, 5000, older=False):
        if entry.kind == "roll" and roll_state.visible(table, entry):
            check_one(table, entry, seen)


async def checked(world, readers=(GM, BOB)):
    seen = Counter()
    for reader in readers:
        await world.look(reader, check_all, seen)
    return seen


@pytest.mark.parametrize("edition", EDITIONS)
@pytest.mark.parametrize("seed", range(effort(quick=1, full=4)))
async def test_rolls_with_any_modifiers_stakes_and_rerolls(world, edition, seed):
    chance = random.Random(f"{edition} {seed}")
    world.game.roller = lambda dice, sides: chance.choices(range(1, 9), (4, 2, 1, 1, 1, 1, 1, 4), k=dice)
    await world.act(GM, setup.setup, None, edition)
    free = ("+7", "+6", "-8", "-5", "-3 dice", "+2 dice", "tn -9", "assist 3", "wounded 3")
    for number in range(effort(quick=25, full=40)):
        if number % 5 == 0:
            name = f"Hand {number}"
            await world.act(ANN, characters.create, name, "GRIT 5, ECHO 5, QUICK 1, Focus 2, Mettle 20")
        mods = ", ".join(
            [*chance.sample(sorted(CATALOG), chance.randint(0, 4)), *chance.sample(free, chance.randint(0, 3))]
        )
        stakes = {"bleed": chance.randint(0, 3), "desperation": chance.random() < 0.4}
        with suppress(Refusal):
            rolled = await world.roll(
                ANN,
                chance.choice(["focus", "focus", "ride", "resilience", "1", "9"]),
                character=name,
                tn=str(chance.randint(5, 18)),
                mods=mods or None,
                blaze=Pillar.SCAR if number % 5 == 0 else None,
                **stakes,
            )
            for _ in range(chance.randint(0, 3)):
                revision = chance.choice([(rerolls.push, chance.randrange(3)), (rerolls.steel,), (fixing.fix, "12")])
                with suppress(Refusal):
                    await world.act(GM, revision[0], rolled.entry.number, *revision[1:])
    assert (await checked(world, [BOB]))["Margin"] >= 12


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(6))
async def test_fights_with_talents(database, seed):
    fight = TalentFight(database, seed, 20)
    world = await fight.seated()
    async for _ in fight.open(world):
        pass
    for _ in range(20):
        await (await fight.next_deal(world)).take(world)
        with suppress(Refusal):
            _, result = await first_that_works(world, await fight.next_turn(world))
            async for _ in fight.revise(world, result):
                pass
    seen = await checked(world)
    assert seen["damage"] and seen["Tick"]


@pytest.mark.slow
@pytest.mark.parametrize("seed", range(3))
async def test_every_kind_of_play(world, seed):
    await play(world, random.Random(seed), 250, fights=True)
    assert (await checked(world))["rolls"] > 20


@pytest.mark.parametrize("export", ["0.1.0/campaign.json", "0.2.0/campaign.json", "0.2.0-effects/export.json"])
async def test_the_rolls_of_each_release(database, export):
    world = World(database)
    await world.act(GM, campaign_data.restore, read_campaign((RELEASED / export).read_bytes()))
    seen = await checked(world)
    assert seen["Margin"] > 10 and seen["damage"]


def test_the_check_finds_a_sum_that_is_wrong():
    assert sums_in("`3` WR\n`+2` Steps\n`×0.5` Mist\n= 2 damage\n7 + 5 = Base Sum 12") == {"damage": 2, "Base Sum": 12}
    for wrong in ("`3` QUICK\n`−2` Suppressed\n= 2 dice", "12 − TN 13 = Margin +1"):
        with pytest.raises(AssertionError):
            sums_in(wrong)
