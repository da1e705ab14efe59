async def create(person, *names):
    for name in names:
        await person.do("character create", name=name, sheet="QUICK 2")


async def test_part_of_a_name(club):
    await create(club.ann, 'Doc "Two-Gun" Hale', "Łukasz Bjørn")
    for typed in ("two gun", "twogun", "hale", "doc hale"):
        (await club.ann.sheet(typed)).says('Doc "Two-Gun" Hale').lacks("⚠️")
    for typed in ("lukasz bjorn", "bjorn", "luk"):
        (await club.ann.sheet(typed)).says("Łukasz Bjørn").lacks("⚠️")
    assert await club.ann.suggestions("roll", "character", "bjor") == ["Łukasz Bjørn"]


async def test_a_part_that_fits_two_is_a_question(club):
    await create(club.ann, "Doc Hale", "Haley")
    asked = (await club.ann.sheet("hale")).asks("Haley or Doc Hale")
    (await club.ann.press(asked, "Doc Hale")).says("## Doc Hale")


async def test_names_that_differ_only_in_a_folded_letter_stay_two(club):
    await create(club.ann, "Łukasz", "Lukasz")
    (await club.ann.sheet("łukasz")).says("Łukasz").lacks("Lukasz")
    (await club.ann.sheet("lukasz")).says("Lukasz").lacks("Łukasz")


async def test_part_of_a_condition(club):
    assert await club.ann.suggestions("condition add", "name", "blind") == ["Blinded"]
    await club.ann.press((await club.ann.do("condition add", name="blind")).asks(), "Blinded")
    (await club.ann.roll("ballistics", "76")).says("Blinded −4")


async def test_a_condition_takes_a_labelled_modifier(club):
    await club.ann.do("condition add", name="Drunk", mods="-1 whiskey")
    (await club.ann.roll("2", "76")).says("= 12")
    (await club.ann.roll("2 without drunk", "76")).says("13 vs TN 13")


async def test_a_track_is_set_by_its_reading(club):
    await club.ann.do("track", what="vitality", change="3/10")
    (await club.ann.do("track", what="vitality", change="4/12")).refuses("maximum is 10")
    (await club.ann.sheet()).says("Vitality 3/10")
    await club.ann.do("track", what="vitality", change="full")
    (await club.ann.sheet()).says("Vitality 10/10")
