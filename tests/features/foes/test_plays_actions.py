"""Foes' named actions and answers. Every figure is worked out from the book."""

import pytest

from engine.actions.characters import characters
from engine.actions.effects import condition_actions
from engine.actions.fights import count, named_actions, placing
from engine.actions.rolls.declaring import RollInput
from engine.actions.talents import channeling, foe_answers
from engine.actions.turns import fights, parts
from engine.actions.undo import undoing
from engine.errors import Refusal
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.table import access
from tests.support.lairs import Lair, sum_of
from tests.support.talents import grant
from tests.support.world import GM

DRAVEN, CRAINE, VANE = "Khan Draven Ash-Blood", "Rail Baron Thaddeus Craine", "Grand Inquisitor Silas Vane"
INQUISITOR, TROOPER, RIDER = "Redeemer Inquisitor", "Ironbrand Shock-Trooper", "Vulture Sand-Rider"
RHUN, WHISPERER, CONDUCTOR, MAW = "Elder Rhun", "The Whispering Man", "The Conductor", "The Red Mother's Maw"
BULWARK = 2  # on ECHO + Resilience, with all five Memories
LOW = "5554"  # A sum of 10, which fails every roll to resist here.


@pytest.fixture
def lair(world):
    return Lair(world)


async def facing(lair, *foes, distance=10, bo=-40):
    """The first foe is up, this far from Ada. Bo is out of the way, unless he is placed nearer."""
    await lair.open(*foes, distance=distance)
    with lair.any_dice():
        await lair.gm(placing.place, "Bo", bo)
        await lair.turn_of(foes[0], tick=1)
    await lair.gm(clean_slate)


def clean_slate(table):
    for who in table.people(count.show(table).people).values():
        for condition in () if who.npc else who.conditions:
            table.ledger.set_condition(who, condition.name, None)
    table.log("Cleared")


async def dice_of(lair, attacker, target, weapon=None):
    with lair.any_dice(5):
        made = await lair.attack(attacker, target, "", weapon)
    return made.entry.roll.declaration.terms.dice


async def places(lair, *names):
    return [(await lair.fighter(each)).place for each in names]


@pytest.mark.parametrize("resists", [True, False])
@pytest.mark.parametrize(
    ("foe", "ability", "target", "tempo", "tn", "condition"),
    [
        (DRAVEN, "War Cry", None, 3, 13, "Suppressed"),
        (INQUISITOR, "The Sermon", "Ada", 4, 12, "Suppressed"),
        ("Skin-Changer", "Shed Skin", None, 3, 11, "Suppressed"),
        (TROOPER, "Suppressing Fire", "Ada", 6, 11, "Suppressed"),
        (CRAINE, "Blood Money", "Ada", 4, 13, "Tempted"),
        (WHISPERER, "Your Name", "Ada", 4, 13, "Compelled"),
        ("Grave Gas Phantom", "Grave Gas", None, 4, 13, "Gas-Maddened"),
    ],
)
async def test_an_action_that_is_resisted(lair, foe, ability, target, tempo, tn, condition, resists):
    await facing(lair, foe)
    needed = tn - BULWARK * (ability in ("War Cry", "Shed Skin", "Your Name"))
    await lair.use(foe, ability, target, dice=sum_of(needed if resists else needed - 1))
    assert (condition in await lair.conditions("Ada"), await lair.conditions("Bo")) == (not resists, set())
    assert (await lair.fighter(foe)).tick == 1 + tempo


async def test_a_second_war_cry_is_resisted_at_plus_2(lair):
    await facing(lair, DRAVEN)
    await lair.use(DRAVEN, "War Cry", dice=sum_of(13))
    await lair.use(DRAVEN, "War Cry", dice=sum_of(13 - BULWARK - 2))
    assert await lair.conditions("Ada") == {"Heard the Cry"}
    with lair.any_dice():
        fear = await lair.world.roll(103, "ECHO + Resilience")
    assert fear.entry.roll.declaration.terms.bonus == BULWARK


@pytest.mark.parametrize(("dice", "is_prone"), [("4333", False), ("3333", True)])
async def test_suppressing_fire_floors_whoever_fails_by_5(lair, dice, is_prone):
    await facing(lair, TROOPER)
    await lair.use(TROOPER, "Suppressing Fire", "Ada", dice=dice)
    assert await lair.conditions("Ada") == {"Suppressed", *["Prone"] * is_prone}


async def test_shed_skin_gives_2_dice_for_a_round(lair):
    await facing(lair, "Skin-Changer", distance=1)
    await lair.use("Skin-Changer", "Shed Skin", dice=sum_of(15))
    assert await dice_of(lair, "Skin-Changer", "Ada") == 7 + 2
    await lair.turn_of("Skin-Changer", tick=11)
    assert await dice_of(lair, "Skin-Changer", "Ada") == 7


async def test_the_tempted_pay_1_mettle_to_fight_on(lair):
    await facing(lair, CRAINE)
    await lair.use(CRAINE, "Blood Money", "Ada", dice=LOW)
    with pytest.raises(Refusal, match="used up Blood Money"):
        await lair.use(CRAINE, "Blood Money", "Bo")
    await lair.gm(named_actions.act, "Aim", "Ada")
    assert ((await lair.sheet("Ada")).mettle, await lair.conditions("Ada")) == (2, set())


@pytest.mark.parametrize(
    ("foe", "ability", "tempo", "more"), [(INQUISITOR, "Mark the Witch", 3, 1), (VANE, "Judgment", 6, 2)]
)
async def test_a_mark_helps_only_redeemers_and_only_against_its_bearer(lair, foe, ability, tempo, more):
    await lair.open(foe, "Redeemer Acolyte", "Dust Vulture Raider")
    await lair.turn_of(foe, tick=1)
    await lair.use(foe, ability, "Ada")
    assert (await lair.fighter(foe)).tick == 1 + tempo
    assert await dice_of(lair, "Redeemer Acolyte", "Ada") == 4 + more
    assert await dice_of(lair, "Redeemer Acolyte", "Bo") == 4
    assert await dice_of(lair, "Dust Vulture Raider", "Ada", "Serrated Knife") == 4


async def test_judgment_is_on_one_at_a_time_and_ends_as_vane_falls(lair):
    await lair.open(VANE)
    await lair.use(VANE, "Judgment", "Ada")
    await lair.use(VANE, "Judgment", "Bo")
    assert [await lair.conditions(each) for each in ("Ada", "Bo")] == [set(), {"Condemned"}]
    await lair.hurt(VANE, 22)
    assert await lair.conditions("Bo") == set()


async def test_white_fire_is_halved_by_resisting_and_burns_psionics_for_2_more(lair):
    await facing(lair, VANE, bo=-10)
    await lair.gm(grant, "Bo", "Glimpse")
    await lair.use(VANE, "White Fire", dice=sum_of(13 - BULWARK) + LOW)
    assert [await lair.vitality(each) for each in ("Ada", "Bo", VANE)] == [20 - 2, 20 - 4 - 2, 22]


async def test_thread_cascade_gives_allies_3_dice_for_one_roll(lair):
    await lair.open(RHUN, "Circle Guardian")
    await lair.use(RHUN, "Thread Cascade", "Circle Guardian")
    assert (await lair.sheet(RHUN)).strain == 2
    assert [await dice_of(lair, "Circle Guardian", "Ada") for _ in range(2)] == [5 + 3, 5]


async def test_drag_follows_a_harpoon(lair):
    await facing(lair, RIDER)
    assert "Harpoon Line" in (await lair.sheet(RIDER)).sheet.talents
    with pytest.raises(Refusal, match="Harpooned"):
        await lair.use(RIDER, "Drag", "Ada")
    await lair.attack(RIDER, "Ada", sum_of(10, 5), "Harpoon")
    before, tick = await lair.vitality("Ada"), (await lair.fighter(RIDER)).tick
    used = await lair.use(RIDER, "Drag", "Ada", dice="3")
    assert (before - await lair.vitality("Ada"), await lair.conditions("Ada")) == (3, {"Prone"})
    assert (await places(lair, "Ada"), (await lair.fighter(RIDER)).tick) == ([4], tick + 4)
    await lair.gm(undoing.undo, used.entry.number)
    assert await places(lair, "Ada") == [0]


@pytest.mark.parametrize(("dice", "place"), [("765", 0), ("755", 4)])
async def test_magnetic_pull_drags_those_with_metal(lair, dice, place):
    await facing(lair, "Iron Revenant", bo=-5)
    await lair.use("Iron Revenant", "Magnetic Pull", dice=dice)
    assert await places(lair, "Ada", "Bo") == [place, -5]


@pytest.mark.parametrize(("foe", "place"), [("Bone Sentinel", 10 + 3 + 2), (TROOPER, 10)])
async def test_impact_driver_pushes_back_all_but_the_unstoppable(lair, foe, place):
    await lair.open(foe, distance=10)
    await lair.gm(characters.edit, "Ada", "ECHO 3, Channel 1")
    await lair.gm(grant, "Ada", "Impact Driver")
    typed = RollInput(note="Impact Driver", character="Ada", mods="+6")
    with lair.any_dice(5):  # 16 makes 1 Step over the Rank's TN of 13, and the foe's 10 fails to resist at 11.
        cast = await lair.gm(channeling.channel, None, typed, target=foe)
    assert cast.entry.roll.steps == 1
    assert await places(lair, foe) == [place]


async def test_flash_step_takes_2_ticks_and_goes_anywhere_within_far(lair):
    await facing(lair, "Stormcaller", distance=45)
    await lair.use("Stormcaller", "Flash Step")
    await lair.gm(named_actions.act, "Shift", "Stormcaller", target="Ada")
    stormcaller = await lair.fighter("Stormcaller")
    assert (stormcaller.tick, stormcaller.place <= 2, await lair.conditions("Stormcaller")) == (3, True, set())


@pytest.mark.parametrize(("weapon", "dice", "damage"), [("Peacemaker", "3", 3), ("Saber", "2", 2), ("Unarmed", "", 0)])
async def test_lightning_rod_answers_metal_even_on_a_miss(lair, weapon, dice, damage):
    await lair.open("Stormcaller")
    made = await lair.attack("Ada" if weapon == "Peacemaker" else "Bo", "Stormcaller", "4444" + dice, weapon)
    assert made.character.vitality == 20 - damage
    assert [each.fired.source for each in made.entry.roll.happenings] == ["Lightning Rod"] * bool(damage)


async def test_current_drain_erodes_and_heals(lair):
    await lair.open("Threadripper")
    assert "Current Drain" in (await lair.sheet("Threadripper")).sheet.talents
    await lair.hurt("Threadripper", 5)
    await lair.turn_of("Threadripper", tick=1)
    await lair.attack("Threadripper", "Ada", sum_of(12, 6) + "2", "Draining Bite")
    ada, ripper = await lair.sheet("Ada"), await lair.sheet("Threadripper")
    assert (ada.vitality, ada.erosion, ripper.vitality) == (20, 2, 12 - 5 + 4)
    assert ripper.condition("Feeding Frenzy").until_tick == 1 + 20
    assert await dice_of(lair, "Threadripper", "Bo") == 7 + 1


async def test_a_salt_grenade_breaks_what_is_kept_up(lair):
    await facing(lair, "Consortium Psi-Hunter")
    await lair.gm(keep_up_a_well)
    await lair.use("Consortium Psi-Hunter", "Salt Grenade")
    assert (await lair.conditions("Bo"), (await lair.sheet("Ada")).strain) == (set(), 1)
    assert (await lair.fighter("Consortium Psi-Hunter")).tick == 1 + 4


def keep_up_a_well(table):
    ada, bo = (access.find(table, each) for each in ("Ada", "Bo"))
    table.ledger.set_condition(bo, "Held", Condition("Held", ends=Until.STANDING, source="Gravity Well", by=ada.number))
    table.log("Cast")


async def test_slippery_rerolls_the_highest_die_and_is_offered_only_to_the_gm(lair):
    await lair.open(CRAINE, "Consortium Enforcer")
    shot = await lair.attack("Ada", CRAINE, "4734")  # 11 against Defense 10, for 3 less Armor 2
    assert (await lair.vitality(CRAINE), shot.answers) == (17, ())
    with pytest.raises(Refusal, match="Only a GM"):
        await lair.world.look(103, foe_answers.to_the_latest_roll)
    offered = await lair.world.look(GM, foe_answers.to_the_latest_roll)
    assert [(each.talent, each.price) for each in offered.offers] == [("Slippery", "1 Mettle")]
    answered = await lair.use(CRAINE, "Slippery", dice="3")
    assert answered.revised.roll.entry.roll.dice == ((4,), (3,), (3,), (4,))
    assert (await lair.vitality(CRAINE), (await lair.sheet(CRAINE)).mettle) == (18, 2)


async def test_slippery_is_only_for_attacks_on_him(lair):
    await lair.open(CRAINE, "Consortium Enforcer")
    await lair.attack("Ada", "Consortium Enforcer", "4434")
    with pytest.raises(Refusal, match="none is open"):
        await lair.use(CRAINE, "Slippery")


async def test_future_echo_fails_a_roll_by_1_once_a_scene(lair):
    await lair.open(RHUN, "Circle Guardian")
    await lair.attack("Bo", "Circle Guardian", sum_of(11))
    answered = await lair.use(RHUN, "Future Echo")
    view = answered.revised.roll
    assert (view.entry.roll.success, view.entry.roll.outcome.margin, view.push) == (False, -1, False)
    assert await lair.vitality("Circle Guardian") == 9
    await lair.attack("Bo", "Circle Guardian", sum_of(11))
    with pytest.raises(Refusal, match="used up Future Echo"):
        await lair.use(RHUN, "Future Echo")


async def test_future_echo_answers_an_ally_of_the_party(lair):
    await lair.open(RHUN, "Circle Guardian", "Consortium Enforcer")
    await lair.gm(condition_actions.add, "Ally", named="Consortium Enforcer")
    lair.world.game.roller = lambda dice, sides: [7] * dice
    await lair.attack("Consortium Enforcer", "Circle Guardian", None)
    answered = await lair.use(RHUN, "Future Echo")
    assert answered.revised.roll.entry.roll.outcome.margin == -1


async def test_the_swallowed_take_10_a_turn(lair):
    await lair.open("Sand Leviathan")
    await lair.gm(condition_actions.add, "Prone", named="Bo")
    await lair.use("Sand Leviathan", "Gulp", "Bo")
    await lair.turn_of("Bo")
    assert await lair.vitality("Bo") == 10


async def test_infestation_takes_only_the_wounded_and_raises_echo(lair):
    await lair.open("Vein Crawler")
    with pytest.raises(Refusal, match="Wounded"):
        await lair.use("Vein Crawler", "Infestation", "Bo")
    await lair.hurt("Bo", 11)
    await lair.use("Vein Crawler", "Infestation", "Bo")
    with lair.any_dice():
        assert (await lair.world.roll(104, "ECHO + Resilience")).entry.roll.declaration.terms.dice == 4 + 1


@pytest.mark.parametrize(("ability", "erosion", "heals"), [("The Question", 1, 2), ("The Offer", 2, 0)])
async def test_the_whispering_man_feeds_on_memory(lair, ability, erosion, heals):
    await lair.open(WHISPERER)
    await lair.hurt(WHISPERER, 5)
    await lair.use(WHISPERER, ability, "Bo")
    assert ((await lair.sheet("Bo")).erosion, await lair.vitality(WHISPERER)) == (erosion, 11 - 5 + heals)


@pytest.mark.parametrize(
    ("way", "strain", "erosion"), [("Miles back", 0, 0), ("Years older", 1, 0), ("Gone until the next station", 0, 1)]
)
async def test_the_conductor_removes_whoever_fails(lair, way, strain, erosion):
    await lair.open(CONDUCTOR)
    await lair.use(CONDUCTOR, "Tickets Please", "Bo", dice=LOW, tapping=[way])
    bo = await lair.sheet("Bo")
    assert (bo.strain, bo.erosion, await lair.conditions("Bo")) == (strain, erosion, {"Removed"})


async def test_the_last_stop_comes_only_once_he_is_down(lair):
    await facing(lair, CONDUCTOR)
    with pytest.raises(Refusal, match="Downed"):
        await lair.use(CONDUCTOR, "Last Stop")
    await lair.hurt(CONDUCTOR, 20)
    await lair.use(CONDUCTOR, "Last Stop", dice="755" + "765")
    assert [(await lair.vitality(each), await lair.conditions(each)) for each in ("Ada", "Bo")] == [
        (18, {"Prone"}),
        (20, set()),
    ]


@pytest.mark.parametrize(("dice", "place"), [(sum_of(12), 6), (sum_of(13), 0)])
async def test_the_lure_draws_them_on(lair, dice, place):
    await facing(lair, "Corpse-Candle")
    await lair.gm(placing.place, "Ada", 0)
    await lair.turn_of("Ada", dice)
    assert await places(lair, "Ada", "Bo") == [place, -40]


@pytest.fixture
async def maw(lair):
    """Ada is 15 m from the Maw, and Bo 20 m."""
    await facing(lair, MAW, distance=15, bo=-5)
    assert "Reality Warp" in (await lair.sheet(MAW)).sheet.talents
    return lair


async def test_a_gravity_shift_slides_them_4_m_or_8_if_prone(maw):
    await maw.gm(condition_actions.add, "Prone", named="Bo")
    await maw.turn_of(MAW, "1" + LOW + LOW)
    assert await places(maw, "Ada", "Bo") == [4, 3]


async def test_a_time_hiccup_costs_one_of_them_4_ticks(maw):
    await maw.turn_of(MAW, "2" + "2", tick=2)
    assert [(await maw.fighter(each)).tick for each in ("Ada", "Bo")] == [21, 25]


async def test_a_spatial_fold_swaps_two_and_disorients_them(maw):
    await maw.turn_of(MAW, "3")
    assert await places(maw, "Ada", "Bo") == [-5, 0]
    assert [await maw.conditions(each) for each in ("Ada", "Bo")] == [{"Disoriented"}] * 2


async def test_a_hunger_pulse_strains_psionics_twice_as_much(maw):
    await maw.gm(grant, "Bo", "Glimpse")
    await maw.turn_of(MAW, "4")
    assert [(await maw.sheet(each)).strain for each in ("Ada", "Bo")] == [1, 2]


async def test_the_echo_strains_whoever_fails_at_13(maw):
    await maw.turn_of(MAW, "5" + "776" + "766")
    assert [(await maw.sheet(each)).strain for each in ("Ada", "Bo")] == [0, 1]


async def test_the_silence_lasts_1d3_rounds_and_reaches_20_m(maw):
    await maw.gm(placing.place, "Bo", -6)
    await maw.turn_of(MAW, "6" + "2", tick=2)
    assert ((await maw.sheet("Ada")).condition("Voiceless").until_tick, await maw.conditions("Bo")) == (22, set())


async def test_a_push_that_restarts_its_turn_keeps_the_same_warp(maw):
    await maw.turn_of("Ada", tick=2)
    await maw.gm(placing.move, MAW, 3)
    shot = await maw.attack("Ada", MAW, "4433" + "4")
    await maw.push(shot, 3, "4")
    assert [(await maw.sheet(each)).strain for each in ("Ada", "Bo")] == [1, 1]


@pytest.mark.parametrize(("foe", "weapon", "full"), [(DRAVEN, "Torch", 20)])
async def test_fire_stops_one_turn_of_healing(lair, foe, weapon, full):
    await lair.open(foe, "Redeemer Acolyte")
    await lair.hurt(foe, 3)
    with lair.any_dice(6):
        await lair.attack("Redeemer Acolyte", foe, "", weapon)
    burnt = await lair.vitality(foe)
    await lair.turn_of(foe, tick=1)
    assert await lair.vitality(foe) == burnt < full - 3
    await lair.gm(named_actions.act, "Aim", foe)
    assert await lair.vitality(foe) == burnt + 1


async def test_parts_change_sides_with_their_owner_and_back(lair):
    await lair.open(RHUN)

    def sides(table):
        fight = fights.require_fight(table)
        return [each.is_a_foe for each in parts.of(fight, access.find(table, RHUN))]

    await lair.gm(condition_actions.add, "Ally", named=RHUN)
    assert await lair.world.look(GM, sides) == [False]
    await lair.gm(undoing.undo)
    assert await lair.world.look(GM, sides) == [True]
    await lair.gm(condition_actions.add, "Ally", named=RHUN)
    await lair.gm(condition_actions.remove, "Ally", named=RHUN)
    assert await lair.world.look(GM, sides) == [True]
