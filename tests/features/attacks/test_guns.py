"""Cover, range, rounds, jams, Suppression and Grapples."""

import pytest

from engine.errors import Refusal
from engine.rules.combat.ranges import Band, band_modifiers
from engine.text.gear.weapons import parse_weapon
from tests.support.fighting import HIT, MISS, first_card, line_up

FUMBLE = "111111"


async def armed(club, weapon, *others):
    """Caleb acts again and again, since the rest are far down the loop."""
    await club.ann.do("character edit", sheet=f"Weapon: {weapon}")
    return await line_up(club, ("Caleb", 0), ("Bandit", 19), *others)


async def test_cover_protects_until_its_bearer_moves(club):
    card = await line_up(club, ("Caleb", 0), ("Bandit", 1))
    (await club.ann.pick(card, "Take Cover: hard")).says("Caleb · Hard Cover")
    # A Dive would add nothing, so nobody is asked.
    (await club.gm.do("attack", HIT, target="Caleb")).says("13 vs TN 15")
    (await club.ann.do("count act", action="take-cover")).says("Light Cover", "no longer Hard Cover")
    await club.gm.do("count act", action="scramble", character="Caleb")
    card.lacks("· Light Cover")
    (await club.gm.do("count act", action="aim", cover="hard")).refuses("takes no cover")


async def test_a_dive_lasts_in_the_count_and_covers_one_attack_outside(club):
    card = await line_up(club, ("Bandit", 0), ("Caleb", 9))
    await club.ann.press(first_card(await club.gm.do("attack", target="Caleb")), "Dive", MISS)
    (await club.gm.press(card.says("Caleb · Light Cover"), "Again", MISS)).says("vs TN 13")
    await club.gm.do("count end")
    await club.ann.press(await club.gm.do("attack", target="Caleb", character="Bandit"), "Dive", MISS)
    (await club.gm.do("attack", MISS, target="Caleb", character="Bandit")).says("vs TN 11")


async def test_a_derringer_fires_twice_and_is_reloaded(club):
    card = await armed(club, "Derringer")
    await club.ann.do("attack", "222222", target="Bandit")
    await club.ann.press(card.says("Derringer 1/2"), "Again", "222222")
    assert card.says("Derringer 0/2").buttons == ["Reload · Tempo 6", "Join", "Orders"]
    (await club.ann.do("attack", target="Bandit")).refuses("is empty", "Reload")
    await club.gm.do("gm undo")
    card.says("Derringer 1/2")
    assert (await club.ann.pick(card, "Speed Reload")).says("Derringer 2/2") and card.acting == ("Caleb", 7)


async def test_a_slow_reload_and_a_gun_that_is_not_carried(club):
    card = await armed(club, "Buffalo Rifle")
    await club.ann.do("attack", "222222", target="Bandit")
    await club.ann.press(card, "Reload")
    assert card.acting == ("Caleb", 14)
    for _ in range(3):
        (await club.gm.do("attack", "222222", target="Bandit", weapon="derringer", character="Caleb")).lacks("⚠️")


async def test_each_fight_starts_with_full_guns_and_gritty_can_be_off(club):
    await armed(club, "Buffalo Rifle")
    await club.ann.do("attack", "222222", target="Bandit")
    await club.gm.do("count end")
    card = (await line_up(club, ("Caleb", 0), ("Bandit", 19))).says("Buffalo Rifle 1/1")
    (await club.gm.do("gm setup", gritty=False)).says("Gritty: off")
    for _ in range(2):
        (await club.ann.do("attack", "432222", target="Bandit")).says("7 vs TN 8").lacks("Suppressed")
    card.lacks("Buffalo Rifle")


async def test_a_fumble_jams_a_poor_gun_until_it_is_cleared_or_pushed_away(club):
    card = await armed(club, "Poor Carbine")
    shot = first_card(await club.ann.do("attack", FUMBLE, target="Bandit")).says("Carbine jams")
    (await club.ann.do("attack", target="Bandit")).refuses("jammed", "Clear a Jam")
    await club.ann.pick(await club.ann.press(shot, "Push"), "1", "4")
    await club.ann.press(card.lacks("jammed"), "Again", FUMBLE)
    (await club.ann.press(card.says("5/7, jammed"), "Clear the jam")).lacks("jammed")


@pytest.mark.parametrize(("weapon", "offered"), [("Carbine", True), ("Peacemaker", False), ("Saber", False)])
async def test_the_gm_may_jam_any_other_gun_that_is_not_reliable(club, weapon, offered):
    card = await armed(club, weapon)
    club.game.roller = lambda dice, sides: [1] * dice
    shot = first_card(await club.ann.do("attack", target="Bandit")).says("Fumble")
    assert ("Jam" in shot.buttons) == offered
    if offered:
        (await club.ann.press(shot, "Jam")).refuses("Only a GM")
        await club.gm.press(shot, "Jam")
        assert "Jam" not in shot.says("jams").buttons and card.says("jammed")


async def test_a_shot_that_misses_by_one_or_two_suppresses(club):
    card = await armed(club, "Carbine")
    (await club.ann.do("attack", "322222", target="Bandit")).lacks("Suppressed")
    shot = first_card(await club.ann.do("attack", "332222", target="Bandit")).says("now Suppressed")
    card.says("Bandit · Suppressed")
    await club.ann.pick(await club.ann.press(shot, "Push"), "2", "6")
    card.lacks("Suppressed")


@pytest.mark.parametrize(
    ("weapon", "shifts"),
    [
        ("Peacemaker", [-2, 0, 0, 2, 4]),
        ("Derringer", [-2, 0, 0]),
        ("Coach Gun", [-2, 0, 2, 4]),
        ("Sawed-Off", [-2, 4]),
        ("Carbine", [2, 0, 0, 0, 2]),
        ("Gatling", [2, 0, 0, 0, 2]),
        ("Sniper Rifle", [2, 0, 0, 0, 0]),  # Its +2 at Far comes from its Scope.
        ("Saber", [0]),
        ("Cavalry Lance", [0, 0]),
    ],
)
def test_the_range_table(weapon, shifts):
    weapon, bands = parse_weapon(weapon), list(Band)
    assert [sum(each.value for each in band_modifiers(weapon, band)) for band in bands[: len(shifts)]] == shifts
    for band in bands[len(shifts) :]:
        with pytest.raises(Refusal, match="reaches"):
            band_modifiers(weapon, band)


async def test_a_players_target_must_be_in_the_fight(club):
    await armed(club, "Carbine")
    (await club.ann.do("attack", target="Mara")).refuses("not in this fight")
    (await club.ann.do("treat", patient="Mara")).refuses("not in this fight")


async def test_a_grapple_holds_both_in_place_of_harm(club):
    card = await armed(club, "Carbine")
    held = await club.ann.pick(await club.ann.pick(card, "Grapple"), "Bandit", "876")
    held.says("IRON 2 + Brawl 0", "Caleb · Grappled", "Bandit · Grappled").lacks("damage to")
    assert card.acting == ("Caleb", 5)
    (await club.gm.sheet("Bandit")).says("Vitality 7/7")


async def test_drawing_from_the_turn_card(club):
    await club.ann.do("gear add", item="Carbine")
    await club.ann.do("gear add", item="Saber")
    card = await line_up(club, ("Caleb", 0), ("Bandit", 19))
    await club.ann.pick(await club.ann.pick(card.says("Carbine 7/7"), "Draw"), "Saber")
    assert card.says("Caleb: Draw").lacks("Carbine").acting == ("Caleb", 2)
