"""What foes' attacks do besides their damage. Every figure is from the book. Ada has Armor 2, and Ben has none.

A roll of a bare attribute is unskilled, so its script starts with an 8, which is discarded.
"""

import pytest

from engine.actions.fights import placing
from engine.actions.gear import gear
from engine.actions.rolls import benefits
from engine.actions.scenes import scene_actions
from engine.actions.undo import fixing
from engine.content.foes import FOES
from engine.errors import Refusal
from engine.rules.editions import Benefit
from tests.support.casting import line_up
from tests.support.hunt import CRITICAL, LOW, USUAL, Hunt
from tests.support.world import BOB, GM

pytestmark = pytest.mark.parametrize("database_url", ["sqlite"], indirect=True)
FLESH_WOUND = 1  # a face of the wound die


@pytest.fixture
def hunt(database):
    return Hunt(database)


async def having(hunt, foe, ability, *others, **options):
    assert ability in FOES[foe].talents
    return await hunt.of(foe, *others, **options)


@pytest.mark.parametrize(
    ("foe", "ability", "weapon", "target", "damage"),
    [
        ("Consortium Psi-Hunter", "Null-Baton", "Null-Baton", "Ada", 3 + 2 - 2),  # She is a psionic.
        ("Consortium Psi-Hunter", "Null-Baton", "Null-Baton", "Ben", 3),
        ("Consortium Psi-Hunter", "Null-Baton", "Repeater", "Ada", 4 - 2),
        ("Consortium Psi-Hunter", "Null-Baton", "Null-Baton", "Circle Initiate", 3 + 2),
        ("Redeemer Inquisitor", "Blessed Blade", "Blessed Blade", "Hollow Man", 3 + 2),
        ("Redeemer Inquisitor", "Blessed Blade", "Blessed Blade", "Ben", 3),
        ("Grand Inquisitor Silas Vane", "Absolution", "Absolution", "Hollow Man", 5 + 2),
        ("Grand Inquisitor Silas Vane", "Absolution", "Absolution", "Ada", 5 - (2 - 1)),
        ("Grand Inquisitor Silas Vane", "White-Fire Touch", "White-Fire Touch", "Ada", 4),
        ("Grand Inquisitor Silas Vane", "White-Fire Touch", "White-Fire Touch", "Walking Dead", 0),
        ("Elder Rhun", "Telekinetic Crush", "Telekinetic Crush", "Ada", 5),
        ("Elder Rhun", "Telekinetic Crush", "Telekinetic Crush", "Fen-Wraith", 5),
        ("Fen-Wraith", "Cold Touch", "Cold Touch", "Ada", 3),
        ("Threadripper", "Phase-Mandibles", "Phase-Mandibles", "Ada", 3),
        ("Redeemer Acolyte", "Torch and Salt", "Torch", "Walking Dead", 0),
        ("Redeemer Acolyte", "Torch and Salt", "Salt Pouch", "Fen-Wraith", 1 * 2),
        ("Redeemer Purifier", "Salt Shells", "Coach Gun", "Hollow Man", 4 * 2),
        ("Redeemer Purifier", "Hand Flamer", "Hand Flamer", "Tar Widow", (3 - 1) * 2),
        ("Stormcaller", "Thunder-Lance", "Thunder-Lance", "Clockwork Hound", (5 - (2 - 1)) * 2),
    ],
)
async def test_what_an_attack_deals(hunt, foe, ability, weapon, target, damage):
    await having(hunt, foe, ability, *([target] if target in FOES else []), ada=["Glimpse"])
    assert await hunt.dealt(weapon, by=foe, to=target, then=[FLESH_WOUND] * (damage >= 5)) == damage


@pytest.mark.parametrize(
    ("foe", "ability", "weapon", "target", "margin"),
    [
        ("Elder Rhun", "Telekinetic Crush", None, "Ben", 0),
        ("Mirror Haunt", "Reflection Strike", None, "Ben", 0),
        ("Dust Vulture Raider", "Desert Adapted", "Serrated Knife", "Ben", -4),
        ("Redeemer Purifier", "Salt Shells", None, "Ada", 1 - 4),
        ("Redeemer Purifier", "Salt Shells", None, "Ben", -4),
        ("Corpse-Candle", "Colony Shock", None, "Ben", 2 - 4),
    ],
)
async def test_an_attack_on_someone_in_hard_cover(hunt, foe, ability, weapon, target, margin):
    await having(hunt, foe, ability, ada=["Glimpse"])
    hit = await hunt.attack(foe, target, weapon, "hard cover", then=[FLESH_WOUND] * (foe == "Elder Rhun"))
    assert hit.roll.outcome.margin == margin


async def test_null_iron_bracers_count_against_an_attack_that_is_psionic(hunt):
    await hunt.of("Elder Rhun", carrying=["Null-Iron Bracers"])
    assert (await hunt.attack("Elder Rhun", "Ada")).roll.outcome.margin == -2


@pytest.mark.parametrize(
    ("foe", "ability", "weapon", "strain"),
    [
        ("Fen-Wraith", "Cold Touch", None, [1, 1]),
        ("Circle Guardian", "Throwing Crystals", "Throwing Crystals", [1, 0]),
    ],
)
async def test_the_strain_that_a_hit_adds(hunt, foe, ability, weapon, strain):
    await having(hunt, foe, ability, ada=["Glimpse"])
    for name in ("Ada", "Ben"):
        await hunt.attack(foe, name, weapon, steps=-1)
        await hunt.attack(foe, name, weapon)
    assert [(await hunt.sheet(name)).strain for name in ("Ada", "Ben")] == strain


@pytest.mark.parametrize(
    ("foe", "ability"),
    [
        ("Hollow Man", "Grasping"),
        ("The Red Mother's Maw", "Grasping"),
        ("Walking Dead", "Grasping"),
        ("The Brood Mother", "Grasping"),
        ("Broodling", "Grasping"),
        ("Clockwork Hound", "Iron Jaws"),
    ],
)
async def test_a_hit_that_grapples_holds_only_while_it_is_a_hit(hunt, foe, ability):
    await having(hunt, foe, ability)
    hit = await hunt.attack(foe, "Ada")
    assert (await hunt.sheet("Ada")).condition("Grappled").held_by == (hit.character,)
    await hunt.act(GM, fixing.fix, hit.number, tn="13")
    assert await hunt.conditions("Ada") == await hunt.conditions() == []


async def test_a_hounds_tackle_does_not_grapple(hunt):
    await hunt.of("Clockwork Hound")
    assert (await hunt.dealt("Tackle", by="Clockwork Hound", to="Ben"), await hunt.conditions("Ben")) == (2, [])


@pytest.mark.parametrize(
    ("foe", "ability", "weapon", "damage"),
    [("Redeemer Purifier", "Hand Flamer", "Hand Flamer", 3), ("Ironbrand Shock-Trooper", "Gatling Arm", None, 4)],
)
async def test_a_cone_is_one_roll_at_everyone_in_it(hunt, foe, ability, weapon, damage):
    await having(hunt, foe, ability)
    await hunt.attack(foe, "Ada, Ben", weapon)
    assert [30 - (await hunt.sheet(name)).vitality for name in ("Ada", "Ben")] == [damage - 2, damage]
    with pytest.raises(Refusal, match="takes one target"):
        await hunt.attack(foe, "Ada, Ben", "Unarmed")


async def test_flay_strips_a_point_of_armor_for_a_critical(hunt):
    await having(hunt, "Ashborn", "Flay")
    hit = await hunt.attack("Ashborn", "Ada", dice=CRITICAL)
    assert (await hunt.sheet("Ada")).sheet.armor == 2
    await hunt.act(GM, benefits.take_benefit, hit.number, Benefit.QUALITY)
    assert (await hunt.sheet("Ada")).sheet.armor == 1


@pytest.mark.parametrize(("face", "jams"), [(2, True), (3, False)])
async def test_a_raiders_scrap_rifle_is_unreliable(hunt, face, jams):
    await hunt.of("Dust Vulture Raider")
    assert (await hunt.attack("Dust Vulture Raider", "Ada", "Scrap-Rifle", then=[face])).roll.jams is jams


@pytest.mark.parametrize(("dice", "strain"), [((8, *LOW), 4), ((8, *USUAL), 0)])
async def test_widows_venom_costs_1d6_strain_unless_grit_makes_11(hunt, dice, strain):
    await having(hunt, "Tar Widow", "Widow's Venom")
    await hunt.attack("Tar Widow", "Ben", "Fangs", then=[dice])
    assert (await hunt.conditions("Ben"), (await hunt.last_roll("Ben")).check.name) == (
        ["Widow's Venom"] * bool(strain),
        "GRIT",
    )
    await hunt.scripted([strain] * bool(strain), GM, scene_actions.end)
    assert ((await hunt.sheet("Ben")).strain, await hunt.conditions("Ben")) == (strain, [])


async def test_tar_spit_holds_for_1d3_rounds_unless_quick_makes_11_and_iron_at_13_breaks_it(hunt):
    await having(hunt, "Tar Widow", "Tar Spit")
    await line_up(hunt, Ben=7, Ada=19, **{"Tar Widow": 0})
    await hunt.attack("Tar Widow", "Ben", "Tar Spit", then=[(8, *USUAL)])
    assert await hunt.conditions("Ben") == []
    await hunt.attack("Tar Widow", "Ben", "Tar Spit", then=[(8, *LOW), 2])
    assert (await hunt.sheet("Ben")).condition("Immobilized").ticks == 2 * 10
    await hunt.act(GM, placing.move, "Tar Widow", 18)
    for dice, left in (((8, 6, 6), ["Immobilized"]), ((8, 7, 6), [])):
        await hunt.attack("Ben", "Tar Widow", steps=-2, then=[dice])
        assert await hunt.conditions("Ben") == left


async def test_a_rail_spike_pins_for_a_critical_until_iron_makes_13(hunt):
    await having(hunt, "Iron Revenant", "Rail-Spike Fist")
    await line_up(hunt, Ada=19, Ben=7, **{"Iron Revenant": 0})
    hit = await hunt.attack("Iron Revenant", "Ben", dice=CRITICAL)
    await hunt.act(GM, benefits.take_benefit, hit.number, Benefit.QUALITY)
    await hunt.act(GM, placing.move, "Iron Revenant", 18)
    for dice, is_pinned in (((8, 6, 6), True), ((8, 7, 6), False)):
        await hunt.attack("Ben", "Iron Revenant", steps=-2, then=[dice])
        assert ("Pinned" in await hunt.conditions("Ben")) == is_pinned


@pytest.mark.parametrize(
    ("foe", "weapon", "is_lost"),
    [
        ("Redeemer Acolyte", "Salt Pouch", True),
        ("Redeemer Acolyte", "Torch", False),
        ("Redeemer Purifier", "Coach Gun", True),
        ("Consortium Psi-Hunter", "Null-Baton", True),
    ],
)
async def test_salt_ends_what_a_psionic_keeps_up_for_1_strain_and_only_then(hunt, foe, weapon, is_lost):
    await hunt.of(foe)
    await hunt.cast("Iron Skin", "Ben")
    await hunt.cast("Shield of the Anchor", "Ben")
    strain = (await hunt.sheet("Ada")).strain
    for _ in range(2):
        await hunt.attack(foe, "Ada", weapon)
        assert await hunt.conditions("Ben") == [*["Anchored"] * (not is_lost), "Iron Skin"]
        assert (await hunt.sheet("Ada")).strain == strain + is_lost


async def test_salt_rounds_disrupt_too_and_a_fix_to_a_miss_gives_the_effect_back(hunt):
    await hunt.of("Circle Initiate")
    await hunt.act(BOB, gear.add, "Salt Rounds")
    await hunt.cast("Shield of the Anchor", "Ben")
    hit = await hunt.attack("Ben", "Ada", None, "Salt Rounds")
    assert await hunt.conditions("Ben") == []
    await hunt.act(GM, fixing.fix, hit.number, tn="20")
    assert await hunt.conditions("Ben") == ["Anchored"]
