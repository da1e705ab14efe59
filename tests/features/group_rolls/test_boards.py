import pytest


async def test_the_books_lock(club):
    await club.bob.do("character edit", sheet="QUICK 1, Finesse 2")
    lock = await club.gm.do("gm extended", name="The lock", threshold=3, limit=5, tn="13", check="finesse", who="Mara")
    (await club.ann.press(lock, "Roll")).refuses("does not ask you")
    (await club.bob.press(lock, "Roll", "862")).says("14 vs TN 13")
    lock.says("Progress 1/3", "Interval 2/5")
    await club.restart()
    (await club.bob.press(lock, "Roll", "652")).says("11 vs TN 13")
    (await club.ann.press(lock, "Options")).refuses("does not ask you")
    last = await club.bob.fill(await club.bob.press(lock, "Options"), "882", mods="+1")
    last.says("Critical", "17 vs TN 13", "Complete").lacks("Vital Strike")
    assert lock.says("Progress 3/3", "Complete").buttons == []


async def test_a_group_task_runs_out_of_time(club):
    gm, ann, bob = club.gm, club.ann, club.bob
    task = await gm.do("gm extended", name="Dig", threshold=9, limit=2, tn="7", steps=True, interval="an hour")
    first = await ann.fill(await ann.press(task, "Roll"), "7654", check=["Stealth"])
    task.says("Progress 3/9", "Interval 1/2 (an hour)")
    (await ann.press(task, "Roll")).refuses("already been made", "Mara")
    last = await bob.fill(await bob.press(task, "Roll"), "1111", check=["Finesse"], mods="-1")
    task.says("Progress 2/9", "Interval 2/2")
    await bob.pick(await bob.press(last, "Push"), "1", "8")
    task.says("Progress 4/9")
    await club.restart()
    (await ann.press(task, "End interval")).refuses("Only a GM")
    (await gm.press(task, "End interval")).says("Out of time")
    (await ann.press_late(first, "Push")).refuses("interval is over")


async def test_a_contest_between_players_follows_their_pushes(club):
    ann, bob = club.ann, club.bob
    contest = (await ann.do("contest", "7622", opponent="Mara", kind="stealth")).says("Waiting on Mara", "TN 11")
    await club.restart()
    (await ann.press(contest, "Roll")).refuses("already been made")
    answer = await bob.fill(await bob.press(contest, "Options"), "8762 1", reach=["1,0"])
    answer.says("unskilled", "The Flicker", "Mara wins the tie")
    menu = (await ann.press(contest, "Push")).says("25.0% to win")
    (await ann.pick(menu, "2", "8")).says("Caleb wins by 2")
    contest.says("Caleb wins by 2")


async def test_the_defender_chooses_a_pool_and_the_larger_is_the_default(club):
    contest = await club.ann.do("contest", "555", opponent="Mara", kind="grapple")
    form = await club.bob.press(contest, "Options")
    choices = form.result.modal["components"][0]["component"]["options"]
    assert [(each["value"], each["default"]) for each in choices] == [("Athletics", True), ("Brawl", False)]
    (await club.bob.fill(form, "66", check=["Brawl"])).says("IRON 1 + Brawl 0", "Mara wins by 2")


@pytest.mark.parametrize(
    ("edition", "options", "faces", "result"),
    [
        ("full", {}, "6522 65", "The opposition wins the tie"),
        ("short", {}, "6522 65", "Caleb wins the tie"),
        ("full", {"even": True}, "6522 65", "Stalemate"),
        ("short", {"mods": "+5"}, "8111 44", "The opposition wins on the other's Fumble"),
        ("full", {"bleed": 3}, "2222111 88", "Caleb wins by 7"),
    ],
)
async def test_who_wins(club, edition, options, faces, result):
    await club.gm.do("gm setup", edition=edition)
    (await club.ann.do("contest", faces, opponent="2", check="stealth", **options)).says(result)


async def test_an_npc_answers_at_once_and_a_gm_can_close_a_contest(club):
    await club.gm.do("character create", name="Crowe", sheet="Pool 2", npc=True)
    (await club.ann.do("contest", opponent="Crowe", kind="stealth")).refuses("no character called")
    contest = await club.gm.do("contest", "66", opponent="Caleb", kind="deception", character="Crowe")
    await club.restart()
    (await club.ann.press(contest, "Close")).refuses("Only a GM")
    await club.gm.press(contest, "Close")
    assert "Roll" not in contest.says("closed").buttons
    (await club.ann.do("contest", "7654 33", opponent="Crowe", kind="stealth")).says("Caleb wins by 7")


async def test_a_request_and_a_contest_take_a_whole_line(club):
    (label,) = (await club.gm.suggestions("gm ask", "check", "stealth dim light tn 11 # quiet"))[:1]
    (await club.gm.do("gm ask", check=label)).says("Stealth · TN 11", "Dim Light", "quiet")
    (await club.gm.do("gm ask", check="stealth 2 bleed")).refuses("roller's own choice")
    (await club.ann.do("contest", "5555 66", opponent="2", check="stealth +3 # past the dog")).says(
        "Caleb wins by 1", "the dog"
    )
