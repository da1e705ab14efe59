"""The line on the cards: its picture, the move panel, and the GM's placing."""

import re

from tests.support.streets import BANDIT
from tests.support.talents import give

ROAD = "➖"


async def street(club, *places, begin=True):
    """Start a fight on a line. Each fighter is a name, a Tick and a place. Caleb has Speed 8 and a Saber."""
    gm, roller = club.gm, club.game.roller
    await gm.do("character edit", character="Caleb", sheet="QUICK 3, Athletics 2, Weapons: Saber, Peacemaker")
    await gm.do("count start", distance=20)
    club.game.roller = lambda dice, sides: [6] * dice
    for name, tick, metres in places:
        if name not in ("Caleb", "Mara"):
            await gm.do("character create", name=name, sheet=BANDIT, npc=True)
        (await gm.do("count add", npc=name, mods="+5", at=metres)).lacks("⚠️")
        await gm.do("count move", character=name, tick=tick)
    club.game.roller = roller
    if begin:
        await gm.press(club.count, "Begin")
    return club.count


async def test_the_card_draws_the_street_and_measures_from_whoever_is_up(club):
    card = await street(club, ("Caleb", 0, 0), ("Mara", 5, -2), ("Bandit", 9, 20), ("Thug", 9, 21), begin=False)
    card.says("fought on a line", "Bandit · at 20 m")
    await club.gm.press(card, "Begin")
    card.says(f"🔵🟡{ROAD * 10} party", f"{ROAD * 11}2️⃣ foes", "−2 to 21 m · 2 m to a mark")
    card.says("Caleb · at 0 m", "Mara · ← 2 m, Point-blank", "Bandit · → 20 m, Near", "Thug · → 21 m, Far")
    card.lacks("Scramble", "Disengage", "Speed 6")


async def test_a_fight_with_no_line_shows_none_until_a_gm_gives_it_one(club):
    club.game.roller = lambda dice, sides: [6] * dice
    await club.gm.do("count start")
    await club.ann.do("count join", mods="+9")
    (await club.gm.do("count add", npc="Ashborn", at=5)).refuses("has no line", "/count start")
    await club.gm.do("count add", npc="Ashborn")
    await club.gm.press(club.count, "Begin")
    club.count.says("Scramble").lacks(ROAD, "Move", "Rush", "0 m")
    (await club.gm.do("count move", character="Caleb", at=5)).refuses("has no line")
    await club.gm.press((await club.gm.do("count start", distance=12)).asks("12 m apart"), "Give it a line")
    club.count.says("Ashborn · → 12 m, Near", "Move")
    (await club.gm.do("count start", distance=5)).refuses("already running")
    await club.gm.do("gm undo")
    club.count.says("Scramble").lacks(ROAD)


async def test_a_gm_puts_anyone_anywhere(club):
    card = await street(club, ("Caleb", 0, 0), ("Bandit", 9, 20))
    (await club.gm.do("count move", character="Bandit")).refuses("tick", "at")
    (await club.gm.do("count move", character="Bandit", tick=3, at=1000)).refuses("−999 to 999")
    (await club.ann.do("count move", character="Caleb", at=5)).refuses("Only a GM")
    card.says("Tick 9 · Bandit · → 20 m")
    (await club.gm.do("count move", character="Bandit", tick=3, at=-4)).says("Tick 9 → Tick 3", "20 m → −4 m")
    card.says("Tick 3 · Bandit · ← 4 m, Close")
    await club.gm.do("gm undo")
    card.says("Tick 9 · Bandit · → 20 m")


async def test_the_panel_says_what_each_move_comes_to_and_a_tap_makes_it(club):
    card = await street(club, ("Caleb", 0, 0), ("Bandit", 9, 20))
    (await club.bob.press(card, "Move")).refuses()
    panel, stale = await club.ann.press(card, "Move"), await club.ann.press(card, "Move")
    assert panel.private and panel.buttons[:4] == ["Shift 4 m", "Scramble 12 m", "Rush 16 m", "Sprint 18 m"]
    panel.says("Speed 8", "Toward Bandit · → 20 m, Near", "Rush 16 m · Tempo 4\n-# ends 4 m off", "Exposed · TN +1")
    await club.restart()
    await club.ann.press(panel, "Rush")
    card.says("Caleb: Rush · 16 m, from 0 to 16 m", "Tick 4: Caleb acts now", "Bandit · → 4 m, Close")
    (await club.ann.press(stale, "Sprint")).refuses("is over")
    undone = await club.gm.do("gm undo")
    card.says("Tick 0: Caleb acts now", "Bandit · → 20 m")
    await club.gm.press(undone, "Redo")
    card.says("Tick 4: Caleb acts now", "Bandit · → 4 m")


async def test_a_shift_leads_straight_to_the_attack(club):
    card = await street(club, ("Caleb", 0, 0), ("Bandit", 19, 6))
    shifted = await club.ann.press(await club.ann.press(card, "Move"), "Shift 4 m")
    card.says("Caleb: Shift · 4 m", "Tick 0: Caleb acts now")
    (await club.ann.press(card, "Move")).says("Away from Bandit", "no free attack", "for Bandit").lacks("Shift")
    panel = await club.ann.press(shifted, "Attack")
    club.game.roller = lambda dice, sides: [5] * dice
    (await club.ann.press(panel, "Roll")).says("damage")
    assert card.acting == ("Caleb", 5)


async def test_a_charge_opens_the_attack_panel_and_a_fix_keeps_its_tempo(club):
    card = await street(club, ("Caleb", 0, 0), ("Bandit", 19, 18))
    await club.gm.do("character edit", character="Caleb", sheet="Weapon: Bowie Knife")
    panel = (await club.ann.press(await club.ann.press(card, "Move"), "Charge 16 m")).says("Bowie Knife", "Tempo 5")
    card.says("Caleb: Charge · 16 m", "Charging").lacks("now Charging")
    club.game.roller = lambda dice, sides: [5] * dice
    rolled = await club.ann.press(panel, "Roll")
    rolled.says("damage", "at Bandit, on a Charge").lacks("Charging")
    assert card.lacks("Charging").acting == ("Caleb", 5)
    (await club.gm.do("gm fix", entry=int(re.search(r"-# #(\d+)", rolled.public_text)[1]), tn="15")).lacks("⚠️")
    assert card.acting == ("Caleb", 5)


async def test_a_typed_charge_is_told_and_one_undo_takes_it_back(club):
    card = await street(club, ("Caleb", 0, 0), ("Bandit", 19, 10))
    club.game.roller = lambda dice, sides: [5] * dice
    (await club.ann.do("count act", action="charge", way="past")).says("Saber", "damage")
    card.says("Caleb: Charge · 12 m", "Bandit · ← 2 m")
    await club.gm.do("gm undo")
    card.says("Tick 0: Caleb acts now", "Bandit · → 10 m").lacks("Charg")


async def test_the_panel_takes_another_fighter_another_way_and_typed_metres(club):
    card = await street(club, ("Caleb", 0, 0), ("Mara", 9, -9), ("Bandit", 9, 10))
    panel = await club.ann.press(card, "Move")
    (await club.ann.press(panel, "Past")).says("Past Bandit", "Rush 12 m").lacks("Shift")
    (await club.ann.pick(panel, "Mara")).says("Toward Mara · ← 9 m")
    (await club.ann.fill(await club.ann.press(panel, "Metres"), metres="a bit")).refuses("whole metres")
    (await club.ann.fill(await club.ann.press(panel, "Metres"), metres="25")).says("can Sprint 1 to 24 m")
    (await club.ann.fill(await club.ann.press(panel, "25 m"), metres="５ Metres")).says("Rush 5 m").lacks("Shift")
    await club.ann.press(panel, "Rush")
    card.says("Caleb · at −5 m")


async def test_the_immobile_get_a_reason_and_the_downed_a_crawl(club):
    card = await street(club, ("Caleb", 0, 0), ("Bandit", 9, 10))
    await club.gm.do("condition add", name="Grappled", character="Caleb")
    assert "Move" not in card.buttons
    (await club.ann.do("count act", action="rush")).refuses("Speed 0 under Grappled")
    (await club.ann.sheet()).says("Speed 0 (usually 8)")
    await club.gm.do("condition remove", name="Grappled", character="Caleb")
    await club.gm.do("track", what="vitality", change="=0", character="Caleb")
    assert (await club.ann.press(card, "Crawl")).buttons == ["Crawl 2 m", "Toward", "Past", "Metres…"]


async def test_the_card_holds_thirty_fighters_however_they_stand(club):
    card = await street(club, ("Caleb", 0, 0), begin=False)
    club.game.roller = lambda dice, sides: [6] * dice
    for copies in (10, 10, 9):
        await club.gm.do("count add", npc="Consortium Enforcer", copies=copies, at=0)
    await club.gm.press(card, "Begin")
    assert card.says(f"*️⃣{ROAD * 11} foes", "All at 0 m").lacks("more").text.count("Tick") == 31
    await club.gm.do("count move", character="Caleb", at=-999)
    await club.gm.do("count move", character="Consortium Enforcer 1", at=999)
    assert card.says("−999 to 999 m", "→ 1998 m").lacks("more").text.count("→ 999 m") == 28
    assert len(card.messages[0].content) <= 2000
    (await club.ann.press(await club.ann.press(card, "Move"), "Next")).says("Consortium Enforcer 1 → 1998 m")


async def test_only_the_gms_card_has_a_hidden_fighter_or_measures_from_one(club):
    card = await street(club, ("Caleb", 5, 0), ("Bandit", 9, 10), begin=False)
    club.game.roller = lambda dice, sides: [6] * dice
    await club.gm.do("count add", npc="Ashborn", hidden=True, at=77)
    assert (await club.gm.do("count move", character="Ashborn (hidden 1)", tick=0, at=66)).private
    await club.gm.press(card, "Begin")
    card.says("0 to 10 m", "Caleb · at 0 m", "Bandit · at 10 m").lacks("66", "🟡")
    own = (await club.gm.press(card, "GM: take the turn")).says("0 to 66 m", "Caleb · ← 66 m, Extreme", "🟡")
    panel = (await club.gm.press(own, "Move")).says("Any move reveals them")
    await club.gm.press(panel, "Shift")
    card.says("Ashborn: Shift")


async def test_a_free_move_has_a_button_while_someone_else_is_up(club):
    card = await street(club, ("Mara", 0, 0), ("Caleb", 9, 0), ("Bandit", 9, 10))
    await give(club, "Caleb", "Tactical Repositioning")
    await club.ann.do("talent", name="Tactical Repositioning")
    panel = await club.ann.press(card, "Free move: Caleb")
    assert panel.buttons == ["Free move 2 m", "Away", "Past", "Metres…"]
    assert "Caleb · Free move · 2 m" in (await club.ann.press(panel, "Free move")).public_text
    card.says("Mara acts now", "Caleb · → 2 m").lacks("Free move")
