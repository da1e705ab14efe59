"""Undo, fix and the log, when other things have happened in between."""

import pytest


async def exports_and_imports(club):
    (far_gm,) = club.elsewhere(club.gm)
    (await far_gm.upload("gm import", *await (await club.gm.do("gm export")).download())).says("Restored")


@pytest.mark.parametrize("entry", [{}, {"entry": 3}, {"entry": 5}])
async def test_a_contest_with_a_bare_pool_is_taken_back_whole(club, entry):
    contest = await club.ann.do("contest", "551 6666", opponent="4", check="2", bleed=1)
    (await club.gm.do("gm undo", **entry)).says("Undid #3", "2 rolls", "Strain 0/6", "Tension 0/6")
    assert not contest.says("Undone").lacks("wins", "Flicker").buttons
    (await club.gm.do("gm undo")).says("Undid #2")


async def test_an_npc_given_twice(club):
    await club.gm.do("character create", name="Crowe", sheet="IRON 4", npc=True)
    first = await club.gm.do("character give", character="Crowe", player=club.ann.member)
    await club.gm.do("character give", character="Crowe", player=club.bob.member)
    (await club.gm.do("gm undo", entry=first.number)).refuses("handed on since")
    await exports_and_imports(club)


async def test_a_condition_that_no_longer_fits(club):
    ann = club.ann
    await ann.do("condition add", name="Huge", mods="large")
    removal = await ann.do("condition remove", name="Huge")
    await ann.do("condition add", name="Wee", mods="small")
    (await club.gm.do("gm undo", entry=removal.number)).refuses("contradict")
    await ann.do("condition remove", name="Wee")
    for number in range(10):
        await ann.do("condition add", name=f"Mark {number}")
    (await club.gm.do("gm undo", entry=removal.number)).refuses("10 conditions already")
    await exports_and_imports(club)


async def test_what_a_rest_has_eased_is_not_taken_back_twice(club):
    first = await club.ann.roll("2", "551", bleed=1)
    await club.gm.do("gm rest", kind="short")
    await club.ann.roll("2", "551", bleed=1)
    (await club.gm.do("gm undo", entry=first.number)).says("Not taken back: Caleb, Strain +1", "Tension 2/6")
    (await club.ann.sheet()).says("Strain 1/6")


@pytest.mark.parametrize(
    ("changes", "left"), [(("-4", "+4", "-2"), 8), (("-4", "+1", "-2"), 8), (("-4", "-2"), 8), (("-4", "-2", "+1"), 9)]
)
async def test_undoing_old_damage_gives_what_play_without_it_would_have(club, changes, left):
    first, *_ = [await club.ann.do("track", what="vitality", change=each) for each in changes]
    await club.gm.do("gm undo", entry=first.number)
    (await club.ann.sheet()).says(f"Vitality {left}/10")


async def test_each_entry_of_the_log_shows_what_caused_its_own_changes(club):
    flicker = await club.ann.roll("2", "661", bleed=1)
    await club.ann.pick(await club.ann.press(flicker, "Push"), "🩸", "8")
    fumble = await club.bob.roll("2", "11")
    await club.gm.do("gm fix", entry=fumble.number, tn="5")
    fix, fumbled, push, flickered = (await club.ann.do("log")).text.split("\n#")[1:5]
    assert "Failure" in flickered and "Flicker" in flickered and "Strain 1/6" in flickered
    assert "Success" in push and "Flicker" not in push and "Strain 0/6" in push
    assert "TN 13" in fumbled and "Fumble" in fumbled and "Tension 1/6" in fumbled
    assert "TN 5" in fix and "Fumble" not in fix and "Tension 0/6" in fix


async def test_the_log_tells_how_things_came_out(club):
    gm, ann = club.gm, club.ann
    await gm.do("tension add", dice=3)
    await gm.do("tension roll", "642")
    await gm.do("gm ask", check="stealth", tn="11")
    await ann.do("contest", "77 55", opponent="2", check="2")
    await ann.press(await gm.do("gm extended", name="Dig", threshold=1, limit=1, check="2", who="Caleb"), "Roll", "77")
    (await ann.do("log")).says("2 4 6", "Stealth, TN 11", "Caleb wins by 4", "Progress 1/1 · ✅ Complete")


async def test_a_fix_on_a_request_judges_every_roll_again(club):
    request = await club.gm.do("gm ask", check="2", mods="dim light")
    fumble, miss = await club.ann.press(request, "Roll", "22"), await club.bob.press(request, "Roll", "55")
    fixed = await club.gm.do("gm fix", entry=request.number, tn="7", mods="none")
    fixed.says("judged again", "Tension 0/6", "1 of 2 succeeded")
    request.says("TN 7").lacks("Dim Light")
    fumble.says("4 vs TN 7").lacks("Fumble")
    miss.says("10 vs TN 7")
    (await club.gm.do("gm fix", entry=request.number, mods="-1 die")).refuses("keeps the dice")
    await club.gm.do("gm undo")
    request.says("TN 13", "Dim Light", "0 of 2 succeeded")
    await club.tension("1/6")


async def test_party_remembers_an_old_open_request(club):
    first = await club.gm.do("gm ask", check="2", who="Mara")
    for _ in range(26):
        await club.ann.press(await club.gm.do("gm ask", check="2", who="Caleb"), "Roll", "77")
    (await club.ann.do("party")).says(f"Roll requested #{first.number}").lacks("): Caleb")


async def test_a_session_refills_npcs_unseen(club):
    await club.gm.do("character create", name="Crowe", sheet="Pool 4, Mettle 2", npc=True)
    await club.gm.do("mettle", action="dodge", character="Crowe")
    (await club.gm.do("gm session")).lacks("Crowe", "Someone")
    (await club.gm.sheet("Crowe")).says("Mettle 2/2")


async def test_small_wordings(club):
    (await club.ann.do("memory set", pillar="scar", text="The mill")).says("text is written")
    (await club.ann.do("memory set", pillar="scar", text="The fire")).says("text is rewritten")
    (await club.ann.do("track", what="erosion", change="+3")).says("Erosion 3/7 (was 0) · Flicker")
    alive = await club.ann.roll("2", "55")
    await club.ann.do("track", what="vitality", change="-20")
    (await club.ann.roll("2", "55")).says("though Dead")
    alive.lacks("Dead")
