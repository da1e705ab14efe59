"""Run by `test_one_declaration.py`, in a copy of the source that has gained Fame and Dazzled."""


async def moved_elsewhere(club):
    """Caleb's sheet after a campaign's export is imported, and after his own is."""
    campaign = await (await club.gm.do("gm export")).download()
    character = await (await club.ann.do("character export")).download()
    (gm,), (ann,) = club.elsewhere(club.gm), club.elsewhere(club.ann)
    await gm.upload("gm import", *campaign)
    await ann.upload("character import", *character)
    return await gm.sheet("Caleb"), await ann.sheet()


async def test_fame(club):
    (await club.ann.do("track", what="fame", change="+150")).says("Fame 150 (was 0)")
    (await club.ann.do("track", what="fame", change="+400")).says("Fame 500 (was 150)")
    await club.ann.do("character edit", sheet="GRIT 1")
    await club.restart()
    (await club.gm.do("gm undo", entry=4)).says("Fame 150 (was 500)")
    for card in (await club.ann.sheet(), await club.ann.do("party"), *await moved_elsewhere(club)):
        card.says("Fame 150")


async def test_dazzled(club):
    (await club.ann.do("condition add", name="dazzled")).says(
        "Dazzled (−2 dice on Ballistics or Awareness; for the scene)"
    )
    (await club.ann.roll("ballistics", "5555")).says("Dazzled −2")
    (await club.ann.roll("stealth", "5555")).lacks("Dazzled")
    (await club.gm.do("gm rest", kind="short")).says("no longer Dazzled")
    (await club.gm.do("gm undo")).says("now Dazzled")
    for card in (await club.ann.sheet(), *await moved_elsewhere(club)):
        card.says("Dazzled")
