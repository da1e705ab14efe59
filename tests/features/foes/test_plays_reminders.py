"""What an ability leaves to the GM is told at the moment that it matters."""

import pytest

from engine.actions.attacks import attack_actions
from engine.actions.effects import track_actions
from engine.actions.foes import npcs
from engine.actions.undo import undoing
from engine.rules.sheets.tracks import Track
from tests.support.script import always
from tests.support.world import ANN, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)


@pytest.mark.parametrize(
    ("foe", "ability", "weapon", "is_told"),
    [
        ("Stormcaller", "Flying", "Saber", True),
        ("Stormcaller", "Flying", "Peacemaker", False),
        ("Sand Leviathan", "Burrowing", "Peacemaker", True),
    ],
)
async def test_a_roll_that_an_ability_bears_on_says_what_is_left(world, foe, ability, weapon, is_told):
    await world.act(GM, npcs.add, foe)
    await world.act(GM, npcs.introduce, foe)
    world.game.roller = always(7)
    roll = (await world.act(ANN, attack_actions.attack, foe, weapon=weapon)).entry.roll
    assert (f"({ability})" in roll.left) is is_told


@pytest.mark.parametrize(("weapon", "is_told"), [("Throwing Crystals", True), ("Glaive", False)])
async def test_so_does_a_foes_own_attack(world, weapon, is_told):
    for name in ("Circle Guardian", "Sheriff Crowe"):
        await world.act(GM, npcs.add, name)
    world.game.roller = always(7)
    made = await world.act(GM, attack_actions.attack, "Sheriff Crowe", weapon=weapon, named="Circle Guardian")
    assert ("(Throwing Crystals)" in made.entry.roll.left) is is_told


@pytest.mark.parametrize("damage", [3, 12])  # The one Downs it, and the other kills it outright.
@pytest.mark.parametrize(
    ("foe", "ability", "mark", "armor"),
    [("Bone Sentinel", "Reassemble", "Reassembling", 3), ("Sand Leviathan", "Immense", "Going Under", 6)],
)
async def test_a_foe_that_will_be_back_is_marked_as_it_falls(world, foe, ability, mark, armor, damage):
    await world.act(GM, npcs.add, foe)
    await world.act(GM, npcs.introduce, foe)
    await world.act(GM, track_actions.adjust, Track.VITALITY, "=3", foe)
    world.game.roller = always(4)  # 8, against Defense 8 or 6, is no Step
    await world.act(ANN, attack_actions.attack, foe, weapon=f"WR {armor + damage} Tempo 4")
    fallen = await world.sheet(foe)
    assert ability in fallen.sheet.talents and fallen.vitality <= 0 and fallen.condition(mark)
    await world.act(GM, undoing.undo)
    assert (await world.sheet(foe)).conditions == ()
