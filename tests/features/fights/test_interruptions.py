"""What becomes of a turn, and of an attack that waits, when someone else acts or answers first."""

import pytest

from tests.support.club import Club

SAP = "Sap (WR 0, Tempo 4, melee, Stun)"
FIGHTER = f"IRON 2, QUICK 2, Melee 2, Ballistics 2, Athletics 2, Defense 9, Vitality 20\nWeapons: {SAP}"
BRUTE = "Pool 2, Defense 8, Vitality 30, Speed 4\nWeapons: Saber, Peacemaker"


async def face_a_brute(club: Club, distance):
    """Abe is up on Tick 0, and the Brute follows on Tick 4."""
    await club.ann.do("character create", name="Abe", sheet=FIGHTER)
    await club.gm.do("character create", name="Brute", sheet=BRUTE, npc=True)
    await club.gm.do("count start", distance=distance)
    roller, club.game.roller = club.game.roller, lambda dice, sides: [6] * dice
    await club.ann.do("count join", mods="+10")
    await club.gm.do("count add", npc="Brute")
    club.game.roller = roller
    await club.gm.press(club.count, "Begin")
    return club


@pytest.mark.parametrize(("weapon", "band", "tn"), [("Saber", "point-blank", 9), ("Peacemaker", "near", 9)])
async def test_a_range_that_a_gm_gave_stands_when_a_player_answers(empty_club, weapon, band, tn):
    club = await face_a_brute(empty_club, 30)
    waiting = await club.gm.do("attack", target="Abe", character="Brute", weapon=weapon, range=band)
    (await club.ann.press(waiting, "Take it", "22")).says(f"{band} range", f"vs TN {tn}").lacks("⚠️")


async def test_an_attack_is_called_off_when_its_target_runs_out_of_reach(empty_club):
    club = await face_a_brute(empty_club, 2)
    await club.ann.do("count hold")
    waiting = await club.gm.do("attack", target="Abe")
    await club.ann.do("count act-now")
    await club.ann.do("count act", action="disengage")
    assert waiting.says("no longer waiting").buttons == []
    assert club.count.acting == ("Brute", 4) and "Attack" in club.count.buttons
    await club.gm.do("gm undo")
    club.count.says("Brute attacks Abe")


async def test_an_attack_goes_on_waiting_for_a_target_who_stays_in_reach(empty_club):
    club = await face_a_brute(empty_club, 10)
    await club.ann.do("count hold")
    waiting = await club.gm.do("attack", target="Abe", weapon="Peacemaker")
    await club.ann.do("count act-now")
    await club.ann.do("count act", action="rush", way="away")
    (await club.ann.press(waiting, "Take it", "22")).says("far range")


async def test_a_stun_from_a_held_turn_costs_the_turn_that_it_cut_into(empty_club):
    club = await face_a_brute(empty_club, 2)
    await club.ann.do("count hold")
    waiting = await club.gm.do("attack", target="Abe")
    await club.ann.do("count act-now")
    hit = await club.ann.do("attack", "8822", target="Brute")
    club.count.says("Brute attacks Abe")
    await club.ann.press(hit, "Weapon quality")
    assert club.count.acting == ("Brute", 7)
    waiting.says("no longer waiting")
    await club.gm.do("gm undo")
    club.count.says("Tick 4 · Brute").lacks("Stunned")


async def test_a_hold_ends_when_its_holder_flees(empty_club):
    club = await face_a_brute(empty_club, 2)
    await club.gm.do("count hold", character="Brute")
    await club.gm.do("condition add", name="Broken", character="Brute")
    (await club.gm.do("count act-now", character="Brute")).refuses("is not holding")


async def test_the_card_drops_the_last_action_of_someone_who_has_left(empty_club):
    club = await face_a_brute(empty_club, 2)
    await club.ann.do("count act", action="recover")
    club.count.says("Abe: Recover")
    await club.ann.do("count leave")
    club.count.lacks(": Recover")
