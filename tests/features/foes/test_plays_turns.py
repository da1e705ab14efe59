"""What foes do as their turns start, and how their victims get free. Every figure is worked out from the book."""

import pytest

from engine.actions.fights import named_actions, placing
from engine.actions.undo import undoing
from engine.errors import Refusal
from tests.support.lairs import Lair, sum_of
from tests.support.world import GM

MOTHER, MAW, DRAVEN = "The Brood Mother", "The Red Mother's Maw", "Khan Draven Ash-Blood"
ONE_BROODLING, SILENCE = "1", "61"


@pytest.fixture
def lair(world):
    return Lair(world)


async def sacs_burst(lair):
    for number in range(1, 5):
        await lair.hurt(f"Brood Sac {number}", 6)


@pytest.mark.parametrize(
    ("ability", "foe", "dice", "full", "heals"),
    [
        ("Ash-Blood Regeneration", DRAVEN, "", 20, 1),
        ("Brood Regeneration", MOTHER, ONE_BROODLING, 30, 2),
        ("Maw Regeneration", MAW, SILENCE, 36, 3),
    ],
)
async def test_regeneration_heals_as_each_turn_starts_and_is_unseen_at_full_vitality(
    lair, ability, foe, dice, full, heals
):
    await lair.open(foe)
    await lair.turn_of(foe, dice)
    assert ability not in repr((await lair.fighter(foe)).events)
    await lair.hurt(foe, 5)
    await lair.turn_of(foe, dice)
    assert await lair.vitality(foe) == full - 5 + heals
    assert ability in repr((await lair.fighter(foe)).events)


@pytest.mark.parametrize(
    ("ability", "foe", "dice", "damage", "strain"),
    [
        ("Cold Drain", "Hollow Man", "", 0, 1),
        ("Drown", "Fen-Wraith", "3", 3, 0),
        ("Lungwater", "Walking Dead", "755", 2, 0),
        ("Lungwater", "Walking Dead", "765", 0, 0),
        ("Engulf", MOTHER, ONE_BROODLING, 4, 0),
        ("Swallow", MAW, SILENCE, 6, 0),
    ],
)
async def test_a_hold_harms_only_the_held(lair, ability, foe, dice, damage, strain):
    await lair.open(foe)
    assert ability in (await lair.sheet(foe)).sheet.talents
    await lair.hold(foe, "Bo")
    await lair.turn_of(foe, dice)
    bo, ada = await lair.sheet("Bo"), await lair.sheet("Ada")
    fear = int(foe == "Fen-Wraith")  # Both have resisted it, for a Strain.
    assert (20 - bo.vitality, bo.strain, ada.vitality, ada.strain) == (damage, fear + strain, 20, fear)


async def test_a_foe_that_holds_nobody_throws_nothing_and_shows_nothing(lair):
    await lair.open("Fen-Wraith")
    await lair.turn_of("Fen-Wraith")
    assert "Drown" not in repr((await lair.fighter("Fen-Wraith")).events)


async def test_the_engulfed_are_dragged_in(lair):
    await lair.open(MOTHER, distance=8)
    await lair.hold(MOTHER, "Bo")
    await lair.turn_of(MOTHER, ONE_BROODLING)
    assert [(await lair.fighter(each)).place for each in ("Ada", "Bo", MOTHER)] == [0, 7, 8]


@pytest.mark.parametrize(("own", "is_free"), [(13, True), (11, False)])
async def test_breaking_free_is_a_contest_of_brawl_that_takes_5_ticks(lair, own, is_free):
    await lair.open("Fen-Wraith")
    await lair.hold("Fen-Wraith", "Ada")
    await lair.gm(placing.move, "Bo", 1)
    made = await lair.gm(named_actions.act, "Break Free", "Ada", dice=sum_of(12, 7) + sum_of(own))
    assert made.entry.note == "Break Free, of a hold that rolled 12"
    assert ["Grappled" in await lair.conditions(each) for each in ("Ada", "Fen-Wraith")] == [not is_free] * 2
    assert (await lair.fighter("Ada")).tick == 5


@pytest.mark.parametrize(("dice", "is_free"), [("887", True), ("877", False)])
async def test_engulf_takes_iron_at_tn_15_and_one_who_gets_out_is_not_harmed(lair, dice, is_free):
    await lair.open(MOTHER)
    await sacs_burst(lair)
    await lair.hold(MOTHER, "Ada")
    await lair.gm(placing.move, MOTHER, 1)
    await lair.gm(named_actions.act, "Break Free", "Ada", dice=dice)
    assert await lair.vitality("Ada") == (20 if is_free else 16)


async def test_a_push_that_breaks_a_hold_takes_back_the_harm_that_followed(lair):
    await lair.open(MOTHER)
    await lair.hold(MOTHER, "Ada")
    await lair.gm(placing.move, MOTHER, 1)
    made = await lair.gm(named_actions.act, "Break Free", "Ada", dice="877" + "2")
    assert await lair.vitality("Ada") == 16
    pushed = await lair.push(made, 1, "8")
    assert (await lair.vitality("Ada"), await lair.conditions("Ada"), await lair.conditions(MOTHER)) == (
        20,
        set(),
        set(),
    )
    await lair.gm(undoing.undo, pushed.report.entry.number)
    assert (await lair.vitality("Ada"), await lair.conditions("Ada")) == (16, {"Grappled"})


async def test_nobody_breaks_free_who_is_not_held(lair):
    await lair.open("Fen-Wraith")
    with pytest.raises(Refusal, match="Ada is not Grappled"):
        await lair.world.act(GM, named_actions.act, "Break Free", "Ada")


@pytest.mark.parametrize(("turns", "more"), [(1, 1), (2, 2), (3, 3), (5, 3)])
async def test_attention_feed_grows_to_3_dice_and_one_attack_spends_it(lair, turns, more):
    await lair.open("Mirror Haunt")
    for _ in range(turns):
        await lair.turn_of("Mirror Haunt")
    await lair.gm(placing.move, "Bo", turns + 1)
    made = await lair.attack("Mirror Haunt", "Ada", sum_of(10, 5 + more))
    assert made.entry.roll.declaration.terms.dice == 5 + more
    assert "Attention Feed" in (await lair.sheet("Mirror Haunt")).sheet.talents
    assert await lair.conditions("Mirror Haunt") == set()


@pytest.mark.parametrize(("ability", "foe", "reach"), [("Long Tendrils", MOTHER, 8), ("Long Pseudopods", MAW, 10)])
async def test_a_lash_reaches_so_many_metres_and_takes_hold(lair, ability, foe, reach):
    await lair.open(foe, distance=reach)
    assert ability in (await lair.sheet(foe)).sheet.talents
    await lair.gm(placing.place, "Bo", -1)
    with lair.any_dice():
        await lair.turn_of(foe)
    with pytest.raises(Refusal, match=f"reaches {reach} m"):
        await lair.attack(foe, "Bo", "")
    with lair.any_dice(5):
        await lair.attack(foe, "Ada", "")
    assert "Grappled" in await lair.conditions("Ada")
