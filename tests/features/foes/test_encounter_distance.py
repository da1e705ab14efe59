"""An encounter that is saved with a distance."""

import pytest

from engine.actions.foes import encounter_actions, encounter_lists
from engine.rehearsal import playing
from tests.support.world import GM


@pytest.fixture
async def saved(club):
    club.game.roller = lambda dice, sides: [6] * dice
    (await club.gm.do("encounter save", name="Gulch", foes="2 Ashborn", distance=35)).says("On a line, 35 m away")
    return club


async def test_it_starts_on_its_line_after_an_export_and_an_import(saved):
    gm = saved.gm
    (await gm.do("encounter save", name="Far", foes="Ashborn", distance=1000)).refuses("0 to 999 m")
    await gm.do("count start", distance=9)
    await saved.ann.do("count join", mods="+9")
    await gm.do("count add", npc="Hollow Man", at=-7)
    await saved.ann.do("count act", action="shift", metres=1)
    file = await (await gm.do("gm export")).download()
    await gm.press(await gm.upload("gm import", *file), "Confirm")
    (await gm.do("encounter list")).says("35 m away")
    await gm.do("encounter start", name="Gulch")
    (await gm.do("count show")).says("Caleb · at −1 m", "Hollow Man · ← 6 m", "Ashborn 2 · → 36 m")
    (await saved.ann.do("count act", action="shift")).refuses("this turn's Shift")


async def test_an_ambush_does_not_tell_its_distance(saved):
    await saved.gm.do("encounter start", name="Gulch", hidden=True)
    saved.count.says("on a line").lacks("35")


@pytest.mark.parametrize("answer", ["Give it a line", "Play it without"])
async def test_a_running_fight_with_no_line_is_asked_about(saved, answer):
    await saved.gm.do("count start")
    await saved.gm.press((await saved.gm.do("encounter start", name="Gulch")).asks("35 m away"), answer)
    assert ("Ashborn 1 · at 35 m" in saved.count.says("Ashborn 1").text) is (answer == "Give it a line")
    await saved.gm.do("gm undo")
    saved.count.lacks("Ashborn", "line")


async def test_a_rehearsal_starts_at_its_distance(world, monkeypatch):
    await world.act(GM, encounter_actions.save, "Gulch", "Ashborn", 35)
    matchup = await world.look(GM, encounter_lists.matchup, "Gulch")
    monkeypatch.setattr(playing, "LAST_TICK", 0)
    fight = playing.play(matchup, lambda dice, sides: [6] * dice)
    assert sorted(each.place for each in fight.state.fighters.values()) == [0, 0, 35]
