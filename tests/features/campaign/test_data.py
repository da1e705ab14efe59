import pytest

from engine.files.packing import read_packed, write_batch
from engine.store import bulk


def on_disk(club):
    return b"".join(path.read_bytes() for path in club.path.parent.glob(f"{club.path.name}*"))


async def test_a_character_travels_whole_and_is_never_overwritten_silently(club):
    ann = club.ann
    await ann.do("memory set", pillar="scar", text="The mill")
    await ann.do("track", what="strain", change="+2")
    (await club.bob.do("character export", character="Caleb")).refuses("another player")
    name, data = await (await ann.do("character export")).download()
    (far_ann,) = club.elsewhere(ann)
    (await far_ann.upload("character import", name, data)).says("Strain 2/6", "The mill", "Ballistics 3 (Revolvers)")
    (await club.bob.upload("character import", name, data)).refuses("already a character")
    asked = (await ann.upload("character import", "caleb.txt", b"Name: Caleb\nQUICK 5")).says("replaces")
    (await ann.sheet()).says("QUICK 3")
    await club.restart()
    assert "QUICK 3 → 5" in (await ann.press(asked, "Confirm")).public_text
    (await ann.sheet()).says("QUICK 5", "Strain 2/6")


async def test_giving(club):
    (await club.bob.do("character give", character="Caleb", player=club.bob.member)).refuses("another player")
    (await club.ann.do("character give", character="Caleb", player=club.bob.member)).says("played by @bob")
    (await club.ann.sheet()).refuses("no character")
    await club.gm.do("character create", name="Crowe", sheet="IRON 4", npc=True)
    await club.gm.do("character give", character="Crowe", player=club.ann.member)
    (await club.ann.sheet()).says("Crowe", "IRON 4")


async def test_erasing_and_restoring(club):
    gm, ann = club.gm, club.ann
    await ann.do("memory set", pillar="scar", text="Unmistakable words")
    card = await ann.roll("2", "55")
    backup = await (await gm.do("gm export")).download()
    (await ann.do("gm erase")).refuses("Only a GM")
    asked = await gm.do("gm erase")
    await club.restart()
    assert b"Unmistakable" in on_disk(club)
    await gm.press(asked, "Confirm")
    assert b"Unmistakable" not in on_disk(club)
    await gm.do("tension add", dice=4)
    asked = (await gm.upload("gm import", *backup)).says("replaces the campaign")
    await club.restart()
    await gm.press(asked, "Confirm")
    (await ann.sheet()).says("Unmistakable words")
    await club.tension("0/6")
    (await ann.press(card, "Push")).refuses("erased or replaced")


async def test_forget_me(club):
    (far_ann,) = club.elsewhere(club.ann)
    await far_ann.do("character create", name="Twin", sheet="IRON 2, Scar: Unmistakable words")
    await club.ann.roll("2", "551", bleed=1, note="Unmistakable note")
    asked = await club.ann.do("forget-me")
    await club.restart()
    await club.ann.press(asked, "Confirm")
    (await club.gm.do("log")).says("Mara").lacks("Caleb", str(club.ann.id))
    (await far_ann.sheet()).says("Twin")
    await club.ann.press(await club.ann.do("forget-me", everywhere=True), "Confirm")
    assert b"Unmistakable" not in on_disk(club) and b"Caleb" not in on_disk(club)


@pytest.mark.slow
async def test_a_removed_server_is_deleted_after_a_month_of_running(club):
    await club.env.bot.get_guild(club.guild.id).leave()
    await club.env.settle()
    for days in (367, *[1] * 30):
        assert b"Caleb" in on_disk(club)
        await club.restart(days=days)
        await club.env.settle()
    assert b"Caleb" not in on_disk(club)


async def test_the_party_board_pages(club):
    await club.ann.upload(
        "character import", "a.csv", b"Name,IRON\n" + b"".join(b"Extra %d,2\n" % n for n in range(12))
    )
    board = await club.bob.do("party")
    await club.restart()
    (await club.bob.press(board, "Next")).says("Extra 11").lacks("Caleb")


async def test_erasing_also_deletes_what_a_failed_import_left(club):
    await club.ann.do("memory set", pillar="scar", text="Unmistakable words")
    _, data = await (await club.gm.do("gm export")).download()

    def write_but_never_swap_in(connection):
        campaign_id = bulk.insert_hidden(connection, club.guild.id)
        for batch in read_packed(data, club.guild.id).batches:
            write_batch(connection, campaign_id, batch)

    await club.game.database.write(write_but_never_swap_in)
    await club.gm.press(await club.gm.do("gm erase"), "Confirm")
    assert b"Unmistakable" not in on_disk(club)
