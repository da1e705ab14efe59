from pathlib import Path

SAMPLES = Path(__file__).parents[1] / "samples"


async def test_a_week_by_post(club):
    gm, ann, bob, cat = club.gm, club.ann, club.bob, club.join("cat")

    imported = await cat.upload("character import", "party.csv", (SAMPLES / "party.csv").read_bytes())
    assert "José" in imported.says("Ignored: “Player”").public_text and "mill" not in imported.public_text
    await cat.do("character use", character="jose")
    (await ann.do("gm ask", check="stealth")).refuses("Only a GM")
    ask = await gm.do(
        "gm ask", check="stealth", tn="11", mods="darkness", who="Caleb, Mara and jose", note="Past the guards"
    )
    assert {each.id for each in ask.messages[0].message.mentions} == {ann.id, bob.id, cat.id}

    await club.restart(days=1)
    sneak = (await ann.press(ask, "Roll", "6522")).says("QUICK 3 + Stealth 1", "9 vs TN 11")
    (await ann.press(ask, "Roll")).refuses("already been made")
    ask.says("0 of 1 succeeded", "Waiting on Mara")

    await club.restart(days=1)
    await ann.pick(await ann.press(sneak, "Push"), "2", "7")
    await bob.fill(await bob.press(ask, "Options"), "887 1", reach=["1,0"])
    ask.says("2 of 2 succeeded")
    (await ann.do("party")).says("Tension 1/6", "Strain 1/5", f"/{ask.messages[0].id}>): José")

    await club.restart(days=1)
    absent = await gm.pick(await gm.press(ask, "Roll"), "José", "2111")
    absent.says("by the GM", "Fumble", "2 of 3 succeeded")
    (await ann.do("log", tension=True)).says("Tension 2/6", "Tension 1/6", "Fumble", "The Flicker").lacks("Push")

    await club.restart(days=1)
    fumble = int(absent.text.partition("Rolled as #")[2].partition(".")[0])
    (await ann.do("gm fix", entry=fumble, tn="5")).refuses("Only a GM")
    (await gm.do("gm fix", entry=fumble, tn="5", mods="none")).says("judged again", "Tension 1/6")
    absent.says("2 vs TN 5", "Failure · clear")
    await gm.press(ask, "Close")
    (await ann.press_late(sneak, "Push")).refuses("closed")

    await club.restart(days=1)
    (await ann.do("gm undo")).refuses("Only a GM")
    await gm.do("gm session")
    (await gm.do("gm undo", entry=sneak.number)).says(f"Undid #{sneak.number}", "Not taken back: Caleb, Mettle −1")
    sneak.says("Undone")
    ask.says("1 of 2 succeeded")
    await bob.press(await bob.do("character delete"), "Confirm")
    (await gm.do("gm undo")).says("Mara")

    await club.restart(days=1)
    page = (await bob.do("log")).says("undone by")
    (await bob.press(page, "Older")).says("New character")
    (await bob.press(page, "Newer")).says("Undo of")
    (await bob.do("stats")).says("last 1 roll", "Successes: 1 · expected 0.", "Backlash: 1 · expected 0.1")
    backup = await (await gm.do("gm export")).download()
    far_gm, far_bob = club.elsewhere(gm, bob)
    (await far_bob.upload("gm import", *backup)).refuses("Only a GM")
    (await far_gm.upload("gm import", *backup)).says("Restored 4 characters")
    (await far_bob.sheet()).says("Mara", "Strain 1/5")
