from tests.support.script import CALEB


async def test_an_evening(empty_club):
    club = empty_club
    gm, ann, bob = club.gm, club.ann, club.bob
    (await ann.roll("3", "441", bleed=0)).says("Failure · clear", "TN 13", "Margin −5", "#1")
    (await bob.roll("1", "71", bleed=1)).says("The Flicker", "Tension 1/6", "not recorded: +1 Strain")
    await club.seated()
    (far_ann,) = club.elsewhere(ann)
    await far_ann.do("character create", name="Caleb", sheet=CALEB)

    shot = await ann.roll("ballistics", "8542 1", tn="moderate", mods="suppressed, aim", bleed=1, note="The lantern")
    shot.says("Success · solid, +1 Step", "QUICK 3 + Ballistics 3, Suppressed −2, Bleed +1", "[8]  [5]  4  2  🩸1")
    shot.says("13 + 2 Aim = 15 vs TN 11 · Margin +4", "The Flicker", "Strain 1/6", "Tension 2/6", "The lantern")
    assert not shot.lacks("Critical", "Fumble", "Tear", "Breach").private

    (await ann.roll("stealth", "8542 1 1", bleed=1, desperation=True)).says(
        "The Tear", "Erosion 1/7", "Mettle 1/3", "💀"
    )
    (await bob.roll("medicine", "22222 111", bleed=3)).says("The Breach", "Margin +12", "1 Memory must burn").lacks(
        "Fumble"
    )
    (await bob.roll("medicine", bleed=1)).refuses("owes a Memory")
    (await ann.at(club.thread()).roll("stealth", "1123")).says("Fumble", "Tension 3/6")

    await club.restart()
    (await ann.sheet()).says("Mettle 1/3", "Strain 1/6", "Erosion 1/7", "Vitality 10/10")
    (await bob.sheet()).says("Owes 1 Memory")
    (await far_ann.sheet()).says("Mettle 3/3", "Strain 0/6")
    (await far_ann.do("tension show")).says("Tension 0/6")

    for command, options in [
        ("tension add", {}),
        ("tension remove", {}),
        ("tension set", {"dice": 1}),
        ("tension clear", {}),
        ("tension roll", {}),
        ("gm setup", {"edition": "short"}),
        ("character create", {"name": "Thug", "sheet": "Pool 4", "npc": True}),
        ("condition add", {"name": "Shiver", "character": "party"}),
        ("track", {"what": "strain", "change": "+1", "character": "Mara"}),
    ]:
        (await ann.do(command, **options)).refuses("Only")

    full = (await gm.do("tension add", dice=5, reason="Dynamite")).says("Tension 6/6 (+2 waiting)", "The pool is full")
    await club.restart(days=7)
    (await ann.press(full, "Roll the pool")).refuses("Only a GM")
    rupture = (await gm.press(full, "Roll the pool", "134566")).says("Rupture · Shiver", "Tension 2/6")
    (await gm.press_late(full, "Roll the pool")).refuses("since been rolled")
    await club.restart()
    (await ann.press(rupture, "Put the Shiver")).refuses("Only a GM")
    (await gm.press(rupture, "Put the Shiver")).says("Caleb · now Shiver", "Mara · now Shiver")
    (await ann.roll("awareness", "774")).says("Shiver −1")
    (await gm.do("condition remove", name="shiver", character="The whole party")).says("no longer Shiver")
    (await gm.do("tension roll", "25")).says("The Veil holds", "Tension 0/6")
