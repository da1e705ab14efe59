"""Foes that bring others into a fight, have parts, or come back. Every figure is worked out from the book."""

import pytest

from engine.actions.characters import characters
from engine.actions.fights import count, placing
from engine.actions.talents import talent_actions
from engine.actions.undo import undoing
from engine.errors import Refusal
from tests.support.homebrew import brew_in
from tests.support.lairs import Lair, sum_of

MOTHER, CRAINE, GUARD = "The Brood Mother", "Rail Baron Thaddeus Craine", "Consortium Rail-Guard"
BEULAH, RHUN = "Captain Beulah Stetzell", "Elder Rhun"
SACS = [f"Brood Sac {number}" for number in range(1, 5)]


@pytest.fixture
def lair(world):
    return Lair(world)


async def called(lair, name):
    return {each: fighter for each, fighter in (await lair.fighters()).items() if each.startswith(name)}


async def seen(lair):
    return {each.name for each in (await lair.world.look(103, count.show)).people.values()}


async def crowd(lair, size):
    """Fill the fight up to this many fighters, with Acolytes who act late."""
    with lair.any_dice():
        while (lacking := size - len(await lair.fighters())) > 0:
            await lair.gm(count.add, "Redeemer Acolyte", min(lacking, 10), mods="+5")


async def test_the_sacs_are_targets_that_take_no_turns(lair):
    await lair.open(MOTHER, distance=12)
    assert "Sac-Organs" in (await lair.sheet(MOTHER)).sheet.talents
    assert {name: each.place for name, each in (await called(lair, "Brood Sac")).items()} == dict.fromkeys(SACS, 12)
    assert [each.name for each in (await lair.world.look(103, count.show)).order] == ["Ada", "Bo", MOTHER]
    await lair.attack("Ada", "Brood Sac 1", sum_of(10))  # WR 3 + 1 Step over Defense 7, less Armor 1
    assert await lair.vitality("Brood Sac 1") == 6 - 3


async def test_broodlings_come_beside_her_on_the_next_tick_and_are_not_surprised(lair):
    await lair.open(MOTHER, distance=12)
    await lair.turn_of(MOTHER, "3", tick=7)
    young = await called(lair, "Broodling")
    assert list(young) == ["Broodling 1", "Broodling 2", "Broodling 3"]
    assert {(each.tick, each.place, each.surprised, each.hidden) for each in young.values()} == {(8, 12, False, False)}
    assert await seen(lair) >= young.keys()
    assert await lair.vitality("Broodling 1") == 3


@pytest.mark.parametrize(("burst", "dice", "born"), [(3, "2", 2), (4, "", 0)])
async def test_she_bears_young_until_the_last_sac_is_destroyed(lair, burst, dice, born):
    await lair.open(MOTHER)
    for sac in SACS[:burst]:
        await lair.hurt(sac, 6)
    await lair.turn_of(MOTHER, dice)
    assert len(await called(lair, "Broodling")) == born


async def test_a_push_an_undo_and_a_redo_neither_lose_nor_double_them(lair):
    await lair.open(MOTHER)
    await lair.gm(placing.move, MOTHER, 1)
    shot = await lair.attack("Ada", MOTHER, sum_of(10) + "2")
    await lair.push(shot, 3, "6")
    assert list(await called(lair, "Broodling")) == ["Broodling 1", "Broodling 2"]
    undone = await lair.gm(undoing.undo, shot.entry.number)
    assert await called(lair, "Broodling") == {}
    await lair.gm(undoing.redo, undone.report.entry.number)
    assert list(await called(lair, "Broodling")) == ["Broodling 1", "Broodling 2"]


async def test_a_push_that_bursts_the_last_sac_takes_back_its_young(lair):
    await lair.open(MOTHER)
    for sac, damage in zip(SACS, (6, 6, 6, 2), strict=True):
        await lair.hurt(sac, damage)
    await lair.gm(placing.move, MOTHER, 1)
    shot = await lair.attack("Ada", "Brood Sac 4", "6555" + "3")
    assert len(await called(lair, "Broodling")) == 3
    await lair.push(shot, 3, "7")
    assert await called(lair, "Broodling") == {}


@pytest.mark.parametrize(("size", "dice", "born"), [(28, "3", 2), (30, "", 0)])
async def test_what_acts_by_itself_brings_as_many_as_fit(lair, size, dice, born):
    await lair.open(MOTHER)
    await crowd(lair, size)
    await lair.turn_of(MOTHER, dice)
    assert (len(await called(lair, "Broodling")), len(await lair.fighters())) == (born, 30)
    assert (await lair.fighter(MOTHER)).turn_started


async def test_a_hidden_mother_has_hidden_sacs_which_come_into_sight_with_her(lair):
    await lair.open()
    with lair.any_dice():
        await lair.gm(count.add, MOTHER, hidden=True)
    assert (await seen(lair), len(await lair.fighters())) == ({"Ada", "Bo"}, 7)
    await lair.gm(placing.reveal, f"{MOTHER} (hidden 1)")
    assert len(await seen(lair)) == 7


async def test_parts_go_where_their_owner_goes_and_keep_no_side_standing(lair):
    await lair.open(MOTHER, distance=12)
    await lair.gm(placing.place, MOTHER, 30)
    assert (await lair.fighter("Brood Sac 2")).place == 30
    await lair.hurt(MOTHER, 30)
    assert (await lair.world.look(103, count.show)).side_down == "foes"
    await lair.gm(count.leave, MOTHER)
    assert list(await lair.fighters()) == ["Ada", "Bo"]


async def test_reinforcements_wait_out_of_sight_until_their_tick(lair):
    await lair.open(CRAINE, distance=20)
    await lair.turn_of(CRAINE, tick=1)
    await lair.use(CRAINE, "Call Reinforcements", dice="2" + "43")
    men = await called(lair, "Consortium Enforcer")
    assert [(each.tick, each.place) for each in men.values()] == [(8, 20)] * 2
    assert ((await lair.fighter(CRAINE)).tick, await seen(lair)) == (5, {"Ada", "Bo", CRAINE})
    moved = await lair.gm(placing.move, CRAINE, 9)
    assert await seen(lair) == {"Ada", "Bo", CRAINE, "Consortium Enforcer", "Consortium Enforcer 2"}
    assert (await lair.fight()).clock == 8
    await lair.gm(undoing.undo, moved.entry.number)
    assert await seen(lair) == {"Ada", "Bo", CRAINE}


async def test_the_signal_whistle_brings_enforcers_in_minutes(lair):
    await lair.open(GUARD)
    await lair.turn_of(GUARD, tick=1)
    await lair.use(GUARD, "Signal Whistle", dice="4" + "12")
    assert [each.tick for each in (await called(lair, "Consortium Enforcer")).values()] == [1 + 3 * 60] * 4


async def test_a_call_for_a_31st_fighter_is_refused_and_changes_nothing(lair):
    await lair.open(CRAINE)
    await crowd(lair, 28)
    await lair.turn_of(CRAINE)
    before = await lair.fight()
    with pytest.raises(Refusal, match=r"would bring in 3, and this fight has room for 2 more.*/count leave"):
        await lair.use(CRAINE, "Call Reinforcements", dice="3" + "11")
    assert await lair.fight() == before


async def test_the_tank_takes_each_attack_until_it_is_destroyed(lair):
    await lair.open(RHUN)
    assert "Preservation Tank" in (await lair.sheet(RHUN)).sheet.talents
    await lair.attack("Ada", RHUN, sum_of(15), weapon="Buffalo Rifle")
    assert await lair.vitality(RHUN) == 10
    tank = await lair.sheet("Rhun's Tank")
    assert (tank.sheet.vitality, tank.sheet.armor) == (24, 4)
    assert tank.vitality < 24
    await lair.hurt("Rhun's Tank", tank.vitality)
    await lair.attack("Bo", RHUN, sum_of(12))
    assert await lair.vitality(RHUN) == 10 - 3


async def test_no_talent_or_area_reaches_rhun_through_his_tank(lair):
    await brew_in(lair.world, '[Hex]\nrules = [{ on = "use", do = { damage = 3 } }]')
    await brew_in(
        lair.world, '[Quake]\narea = { within = 9, catches = "foes" }\nrules = [{ on = "use", do = { damage = 3 } }]'
    )
    await lair.open(RHUN, distance=5)
    await lair.gm(characters.edit, "Ada", "Talents: Hex, Quake")
    with pytest.raises(Refusal, match="Rhun's Tank is in the way of Elder Rhun"):
        await lair.world.act(103, talent_actions.use, "Hex", RHUN)
    await lair.world.act(103, talent_actions.use, "Quake")
    assert [await lair.vitality(each) for each in (RHUN, "Rhun's Tank")] == [10, 24 - 3]


async def test_an_ashborn_that_a_psionic_destroys_stays_down(lair):
    await brew_in(lair.world, '[Hex]\nrules = [{ on = "use", counts_as = "psionic", do = { damage = 4 } }]')
    await lair.open("Ashborn")
    await lair.gm(characters.edit, "Ada", "Talents: Hex")
    await lair.use("Ada", "Hex", "Ashborn")
    await lair.turn_of("Bo", tick=30)
    assert await lair.vitality("Ashborn") == 0


@pytest.mark.parametrize("position", [0, 2, 3])
async def test_tactical_genius_starts_the_first_two_allies_on_tick_0(lair, position):
    allies = ["Ironbrand Contractor", "Ironbrand Shock-Trooper", "Consortium Enforcer"]
    await lair.open(begin=False)
    with lair.any_dice(5):  # A sum of 10 fails, for Tick 6.
        for name in (*allies[:position], BEULAH, *allies[position:]):
            await lair.gm(count.add, name)
    assert "Tactical Genius" in (await lair.sheet(BEULAH)).sheet.talents
    fighters = await lair.fighters()
    assert [(fighters[each].tick, fighters[each].surprised) for each in (*allies, BEULAH)] == [
        *[(0, False)] * 2,
        *[(6, True)] * 2,
    ]


async def test_an_ashborn_reforms_after_its_rounds(lair):
    await lair.open("Ashborn")
    assert "Dust Returns" in (await lair.sheet("Ashborn")).sheet.talents
    await lair.hurt("Ashborn", 1)
    await lair.attack("Ada", "Ashborn", sum_of(13) + "2")
    await lair.turn_of("Bo", tick=19)
    assert await lair.vitality("Ashborn") == 0
    await lair.turn_of("Bo", tick=20)
    assert (await lair.vitality("Ashborn"), await lair.conditions("Ashborn")) == (4, set())
    assert (await lair.fighter("Ashborn")).tick == 20
