"""Each Rupture's button."""

import pytest

from tests.support.fighting import first_card, line_up


async def rolled(club, faces, **options):
    await club.gm.do("tension set", dice=6)
    return await club.gm.do("tension roll", faces, **options)


async def test_under_a_warp_every_shot_may_jam_until_camp(club):
    await club.ann.do("character edit", sheet="Weapon: Peacemaker")
    warp = await rolled(club, "113456")
    (await club.ann.press(warp, "Put the Warp")).refuses("Only a GM")
    (await club.gm.press(warp, "Put the Warp")).says("Caleb · now Warp", "Mara · now Warp")
    assert not warp.buttons
    await line_up(club, ("Caleb", 0), ("Bandit", 1))
    (await club.ann.do("attack", "532222 2", target="Bandit")).says("3 damage", "Peacemaker jams")
    asked = first_card(await club.gm.do("attack", target="Caleb"))
    (await club.ann.press(asked, "Take it", "3222 1")).says("Peacemaker jams")
    (await club.ann.do("attack", "222", target="Bandit", weapon="Unarmed")).lacks("Jam die")
    await club.gm.do("count end")
    await club.gm.do("gm rest", kind="camp")
    (await club.ann.do("attack", "222222", target="Bandit")).lacks("Jam die")


@pytest.mark.parametrize("is_running", [False, True])
async def test_a_breach_brings_its_creature_into_the_count_once(club, is_running):
    if is_running:
        await line_up(club, ("Caleb", 0), ("Bandit", 9))
    breach = await rolled(club, "111456 4")
    await club.restart()
    came = await club.gm.press(breach, "Bring it into the Count", "65222")  # 11 meets the TN, for Tick 4
    came.says("Ashborn comes through, and starts on Tick 4")
    club.count.says("Ashborn")
    (await club.gm.press_late(breach, "Bring it")).refuses("carried out already")
    await club.gm.do("gm undo")
    assert breach.buttons == ["Bring it into the Count"]
    (await club.gm.sheet("Ashborn")).refuses()


async def test_a_reckoning_brings_the_lesser_ruptures(club):
    reckoning = (await rolled(club, "111116 1")).says("Left to the GM: the Storm")
    (await club.gm.press(reckoning, "Bring", "6522")).says("Caleb · now Shiver", "Mara · now Warp", "Hollow Man comes")


async def test_paranoia_raises_prices_by_half_for_the_session(club):
    await club.gm.do("track", what="scrip", change="=100", character="Caleb")
    await club.gm.press(await rolled(club, "123456", town=True), "Raise prices")
    shop = await club.ann.press(await club.ann.press(await club.ann.sheet(), "Gear"), "Buy")
    shop.says("Lantern · 23 Scrip").lacks("Filter Mask ·")
    assert "Lantern · 23 Scrip" in await club.ann.suggestions("gear buy", "item", "lantern")
    (await club.ann.do("gear buy", item="Duster")).says("Scrip 25")
    await club.gm.do("gm session")
    (await club.ann.do("gear buy", item="Rope")).says("Scrip 15")


async def test_a_collapse_rolls_two_dice_for_everyone_here(club):
    collapse = await rolled(club, "111156", town=True)
    (await club.gm.press(collapse, "Roll 2d6", "34")).says("7 damage [3, 4]", "Vitality 3/10", "Vitality 2/9")
    await club.gm.do("gm undo")
    (await club.ann.sheet()).says("Vitality 10/10")


@pytest.mark.parametrize(("faces", "town"), [("111156", False), ("113456", True), ("111456", True)])
async def test_a_rupture_with_no_figures_offers_apply(club, faces, town):
    rupture = (await rolled(club, faces, town=town)).says("Left to the GM")
    assert rupture.buttons == ["Apply"]
    form = await club.gm.press(rupture, "Apply")
    rupture.says(form.result.modal["title"].removeprefix("Apply "))
    (await club.gm.fill(form, target=["1", "2"], amounts="2 damage")).says("Vitality 8/10", "Vitality 7/9")
