async def test_checks_show_the_pool_and_read_back(club):
    await club.ann.do("condition add", name="Suppressed")
    labels = await club.ann.suggestions("roll", "check")
    assert labels[0] == "Ballistics (4 dice)" and len(labels) == 25
    (await club.ann.roll(labels[0], "5555")).says("Ballistics 3")
    assert await club.gm.suggestions("roll", "check", "medi", character="Mara") == ["Medicine (5 dice)"]
    assert await club.bob.suggestions("roll", "check", "iron + ball") == ["IRON + Ballistics (2 dice, unskilled)"]
    assert (await club.gm.suggestions("roll", "check"))[:2] == ["1 die", "2 dice"]


async def test_modifiers_complete_several_in_a_row(club):
    (label,) = await club.ann.suggestions("roll", "mods", "aim 2, hard c")
    assert label == "aim 2, Hard Cover (TN +4)"
    assert await club.ann.suggestions("roll", "mods", f"{label} sco") == [f"{label}, Scope (+2)"]
    assert await club.ann.suggestions("roll", "mods", "aim") == ["Aim (+2)", "Aim (+3)", "Aim (+4)"]
    assert await club.ann.suggestions("roll", "mods", "+1, tn +2") == ["+1, tn +2"]
    assert (await club.ann.suggestions("roll", "mods", "supresed"))[0] == "Suppressed (−2 dice)"
    (await club.ann.roll("2", "88", mods=label)).says("19 vs TN 17")


async def test_tns_characters_and_conditions(club):
    assert await club.ann.suggestions("roll", "tn", "ha") == ["Hard (15)"]
    assert await club.ann.suggestions("roll", "tn", "12") == ["TN 12"]
    assert await club.ann.suggestions("roll", "character") == ["Caleb"]
    assert await club.gm.suggestions("condition add", "character") == ["The whole party", "Caleb", "Mara"]
    await club.ann.do("condition add", name="Drunk", mods="-1")
    assert await club.ann.suggestions("condition remove", "name") == ["Drunk"]
    assert await club.bob.suggestions("condition remove", "name", character="Caleb") == []
