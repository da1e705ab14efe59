"""Rounds and jams belong to the gun, and changing guns costs a Draw."""

import pytest

from tests.support.fighting import MISS, first_card, line_up
from tests.support.talents import give

WIDE, FUMBLE = "222222", "111111"


async def armed(club, weapons):
    """Caleb acts again and again, since the rest are far down the loop."""
    await club.ann.do("character edit", sheet=f"Weapons: {weapons}")
    await line_up(club, ("Caleb", 0), ("Mara", 18), ("Bandit", 19))


async def shoot(club, faces=WIDE, **options):
    return first_card(await club.ann.do("attack", faces, target="Bandit", **options))


async def test_an_empty_gun_is_empty_in_any_hands(club):
    await armed(club, "Buffalo Rifle")
    await shoot(club)
    await club.ann.do("gear give", item="Buffalo Rifle", to="Mara")
    assert not any(each.startswith("Again") for each in club.count.says("Buffalo Rifle 0/1").buttons)
    (await club.gm.do("attack", target="Bandit", character="Mara")).refuses("Mara's Buffalo Rifle is empty")
    await club.bob.do("gear give", item="Buffalo Rifle", to="Caleb")
    (await club.ann.do("attack", target="Bandit")).refuses("Caleb's Buffalo Rifle is empty")


async def test_a_jam_goes_with_the_gun_and_a_push_still_frees_it(club):
    await armed(club, "Poor Carbine")
    shot = await shoot(club, FUMBLE)
    await club.ann.do("gear give", item="Poor Carbine", to="Mara")
    (await club.gm.do("attack", target="Bandit", character="Mara")).refuses("Mara's Carbine is jammed")
    await club.ann.pick(await club.ann.press(shot, "Push"), "1", "4")
    club.count.says("Carbine 6/7").lacks("jammed")


@pytest.mark.parametrize(
    "steps",
    [
        [("count leave", {}), ("count add", {"npc": "Caleb"})],
        [("gear remove", {"item": "Derringer"}), ("gear add", {"item": "Derringer"})],
    ],
)
async def test_leaving_or_dropping_it_fills_nothing(club, steps):
    await armed(club, "Derringer")
    await shoot(club)
    club.game.roller = lambda dice, sides: [6] * dice
    for command, options in steps:
        await club.gm.do(command, **options, **({} if "npc" in options else {"character": "Caleb"}))
    club.count.says("Derringer 1/2")


async def test_a_gun_that_is_bought_is_new_and_an_undone_gift_comes_back_as_it_was(club):
    await club.gm.do("gm award", scrip=45)
    await armed(club, "Derringer")
    await shoot(club)
    await club.ann.do("gear give", item="Derringer", to="Mara")
    await club.gm.do("gm undo")
    club.count.says("Derringer 1/2")
    await club.ann.do("gear remove", item="Derringer")
    await club.ann.do("gear buy", item="Derringer")
    club.count.says("Derringer 2/2")


async def test_a_gun_that_is_not_in_hand_is_drawn_shown_and_reloaded(club):
    await armed(club, "Carbine, Derringer")
    await shoot(club)
    (await club.ann.do("attack", weapon="derringer")).says("Tempo 3 + 2 to Draw")
    (await shoot(club, weapon="derringer")).says("Draws it first")
    assert club.count.says("Derringer 1/2").acting == ("Caleb", 5 + 2 + 3)
    await club.gm.do("gm undo")
    assert club.count.says("Carbine 6/7").acting == ("Caleb", 5)
    await shoot(club, weapon="derringer")
    await club.ann.do("count act", action="speed-reload")
    club.count.says("Derringer 2/2")
    (await club.ann.do("count act", action="speed-reload")).refuses("Derringer is full", "Carbine, Draw it first")
    assert club.count.acting == ("Caleb", 14)


async def test_a_jam_is_cleared_only_in_hand(club):
    await armed(club, "Poor Carbine, Saber")
    await shoot(club, FUMBLE)
    await club.ann.do("gear equip", item="Saber")
    (await club.ann.do("count act", action="clear-a-jam")).refuses("Carbine is not in hand")
    (await club.ann.do("count act", action="manual-reload")).refuses("no gun in hand")


async def test_two_guns_of_one_name_each_have_their_own_rounds(club):
    await armed(club, "2 Buffalo Rifle")
    await shoot(club)
    (await club.ann.do("attack", target="Bandit")).refuses("is empty")
    await club.ann.pick(await club.ann.pick(club.count, "Draw"), "Buffalo Rifle")
    club.count.says("Buffalo Rifle 1/1")
    await club.ann.do("gear give", item="Buffalo Rifle", to="Mara")
    (await club.gm.do("attack", target="Bandit", character="Mara")).refuses("is empty")
    (await shoot(club)).lacks("Draws")


async def test_a_beast_needs_no_draw_and_nor_does_anyone_outside_the_count(club):
    await club.ann.do("character edit", sheet="Weapons: Carbine, Derringer")
    claws = "Pool 4, Weapons: Bite (WR 2, Tempo 4, melee), Claw (WR 1, Tempo 5, melee)"
    await club.gm.do("character create", name="Wolf", sheet=claws, npc=True)
    (await club.gm.do("attack", WIDE, target="Wolf", character="Caleb", weapon="derringer")).lacks("Draws")
    await line_up(club, ("Wolf", 0), ("Bandit", 19))
    (await club.gm.do("attack", MISS, target="Bandit", weapon="claw")).lacks("Draws")
    assert club.count.acting == ("Wolf", 5)


async def test_a_psionic_shot_with_no_target_needs_a_round(club):
    await give(club, "Mara", "Ghost Bullet")
    await club.bob.do("character edit", sheet="Weapons: Buffalo Rifle, Saber")
    await line_up(club, ("Mara", 0), ("Bandit", 19))
    (await club.bob.do("channel", talent="Ghost Bullet", weapon="saber")).refuses("needs a gun")
    await club.bob.do("talent", "762222", name="Ghost Bullet")
    club.count.says("Buffalo Rifle 0/1")
    (await club.bob.do("talent", name="Ghost Bullet")).refuses("is empty")


async def test_a_gun_stays_while_its_shot_waits_for_a_reaction(club):
    await armed(club, "Derringer, Saber")
    await club.ann.do("attack", target="Mara")
    (await club.ann.do("gear remove", item="Derringer")).refuses("waiting for a Reaction")
    (await club.ann.do("gear remove", item="Saber")).says("Saber 1 → 0")
