async def odds(person, **options):
    return await person.do("odds", check="ballistics", **options)


async def test_odds_mark_nothing_for_a_fresh_character(club):
    (await odds(club.ann, bleed=1, desperation=True, blaze="scar")).lacks("navailable")
    (await club.ann.do("odds", check="ballistics hard 2 bleed")).says("TN 15", "8 dice")


async def test_depleted(club):
    await club.ann.do("track", what="strain", change="max")
    card = (await odds(club.ann)).says("Unavailable: Caleb is Depleted").lacks("⛔")
    assert card.text.count("· unavailable") == 7
    (await odds(club.ann, bleed=1)).says("⛔ Unavailable: Caleb is Depleted")
    panel = await club.ann.pick(await club.ann.do("roll"), "Ballistics")
    assert (await club.ann.press(panel, "More")).says("Caleb is Depleted").buttons == [
        "0 Bleed ✓",
        "Roll",
        "Back",
        "Saved rolls",
    ]


async def test_short_of_mettle(club):
    await club.ann.do("track", what="mettle", change="1/3")
    card = (await odds(club.ann, desperation=True)).says("⛔ Unavailable: Desperation costs 2 Mettle")
    assert card.text.count("· unavailable") == 4
    panel = await club.ann.pick(await club.ann.do("roll", desperation=True), "Ballistics")
    assert "Roll" not in panel.says("⛔").buttons
    panel = await club.ann.press(await club.ann.press(panel, "More"), "Desperation: on")
    assert panel.buttons == ["0 Bleed ✓", "1 Bleed", "2 Bleed", "3 Bleed", "Roll", "Back", "Saved rolls"]


async def test_a_spent_blaze_can_be_taken_off_the_panel(club):
    await club.ann.roll("2", "7654", blaze="scar")
    (await odds(club.ann, blaze="scar")).says("⛔ Unavailable: Caleb's Scar has already been Sparked")
    panel = await club.ann.pick(await club.ann.do("roll", blaze="scar"), "Ballistics")
    assert "Roll" not in (await club.ann.press(panel, "More")).says("Blaze: Scar (unavailable)").buttons
    assert "Roll" in (await club.ann.pick(panel, "No Blaze")).buttons


async def test_an_owed_memory_and_then_a_burnt_one(club):
    await club.ann.do("track", what="erosion", change="full")
    (await odds(club.ann, bleed=1)).says("⛔ Unavailable: Caleb owes a Memory")
    panel = (await club.ann.press(await club.ann.do("roll"), "More")).says("Caleb owes a Memory")
    await club.ann.pick(await club.ann.press(panel, "Burn"), "Scar")
    (await odds(club.ann, blaze="scar")).says("⛔ Unavailable: Caleb's Scar is burnt")
