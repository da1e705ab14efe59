"""What becomes of parts and of fallen foes: who is listed, who takes a place, and who is cleared away."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.characters import characters
from engine.actions.fights import count
from engine.actions.turns import fights
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.rules.sheets.tracks import Track
from tests.support.lairs import Lair, sum_of
from tests.support.world import GM

MOTHER, ADA = "The Brood Mother", 103


@pytest.fixture
def lair(world):
    return Lair(world)


async def listed(lair):
    return {each.name for each in (await lair.world.look(ADA, count.show)).people.values()}


async def add(lair, name, copies):
    with lair.any_dice():
        for start in range(0, copies, 10):
            await lair.gm(count.add, name, min(copies - start, 10), mods="+5")


async def kill_the_young(lair):
    def kill(table):
        for each in fights.require_fight(table).order:
            if each.name.startswith("Broodling"):
                table.ledger.shift(each, Track.VITALITY, -3)
        table.log("Killed")

    await lair.gm(kill)


@pytest.mark.parametrize(("foe", "part"), [(MOTHER, "Brood Sac 1"), ("Elder Rhun", "Rhun's Tank")])
async def test_a_part_is_not_handed_over_in_its_fight_or_after_it(lair, foe, part):
    await lair.open(foe)
    for is_over in (False, True):
        if is_over:
            await lair.gm(count.end)
        with pytest.raises(Refusal, match=f"{part} is part of another fighter"):
            await lair.gm(characters.give, part, ADA)
        assert (await lair.sheet(part)).npc


async def test_a_fight_is_not_reopened_with_a_part_that_a_player_has(lair):
    await lair.open(MOTHER)
    await lair.gm(characters.edit, "Brood Sac 1", "Name: Sacky")  # It is then kept as an NPC of its own.
    ended = await lair.gm(count.end)
    await lair.gm(characters.give, "Sacky", ADA)
    with pytest.raises(Refusal, match="Sacky was part of another fighter"):
        await lair.gm(undoing.undo, ended.entry.number)


async def test_sacs_go_out_of_the_fight_with_their_mother_and_come_back_with_her(lair):
    await lair.open(MOTHER)
    await lair.hurt("Brood Sac 1", 6)
    await lair.hurt(MOTHER, 30)
    targets = await lair.world.look(GM, attack_actions.targets, (await lair.sheet("Ada")).number)
    assert [each.name for each in targets.targets] == [MOTHER, "Bo"]
    assert await listed(lair) == {"Ada", "Bo", MOTHER}
    await add(lair, "Redeemer Acolyte", 28)  # Neither she nor a sac takes a place.
    await lair.hurt(MOTHER, -1)
    assert {f"Brood Sac {number}" for number in range(1, 5)} < await listed(lair)


async def test_a_long_fight_goes_on_spawning_and_keeps_the_last_30_to_fall(lair):
    await lair.open(MOTHER)
    for _ in range(13):
        await lair.turn_of(MOTHER, "3")
        await kill_the_young(lair)
    await lair.turn_of("Ada")
    young = [name for name in await lair.fighters() if name.startswith("Broodling")]
    assert young == [f"Broodling {number}" for number in range(10, 40)]
    assert await lair.vitality("Broodling 1") == 0, "it has only left the Count"

    await add(lair, "Redeemer Acolyte", 30 - 7)
    with pytest.raises(Refusal, match="A fight holds 30"):
        await add(lair, "Redeemer Acolyte", 1)


async def test_an_undo_brings_back_those_whom_the_next_turn_cleared_away(lair):
    await lair.open()
    for _ in range(2):
        await add(lair, "Broodling", 15)
        await kill_the_young(lair)
    await add(lair, "Ashborn", 1)
    await add(lair, "Hollow Man", 1)
    await lair.hurt("Hollow Man", await lair.vitality("Hollow Man") - 1)
    await lair.turn_of("Ada", tick=10)
    before = await lair.fight()
    with lair.any_dice():
        shot = await lair.world.act(GM, attack_actions.attack, "Hollow Man", named="Ada")
    assert await lair.vitality("Hollow Man") <= 0
    assert len(await lair.fighters()) == len(before.fighters) - 1
    await lair.gm(undoing.undo, shot.entry.number)
    assert (await lair.fight()).fighters == before.fighters


async def test_one_who_will_rise_again_keeps_its_place(lair):
    await lair.open("Ashborn")
    await lair.hurt("Ashborn", 1)
    await lair.attack("Ada", "Ashborn", sum_of(13) + "2")
    await add(lair, "Redeemer Acolyte", 27)
    with pytest.raises(Refusal, match="A fight holds 30"):
        await add(lair, "Redeemer Acolyte", 1)
