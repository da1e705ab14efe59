import json
import random

from PIL import Image

from engine.actions.characters.characters import deletable
from engine.records.campaign import Actor
from engine.records.portrait import stored
from engine.table.secrecy import for_the_table
from tests.support.pictures import BLUE, RED, is_about, painted, saved, thumbnails

GRAINY = saved(Image.frombytes("RGB", (64, 64), random.Random(1).randbytes(64 * 64 * 3)))


async def hang(person, data, **options):
    return await person.upload("character portrait", "me.png", data, **options)


async def picture_on(seen):
    (message,) = seen.messages
    if not thumbnails(message.components):
        assert not message.attachments
        return None
    (attachment,) = message.attachments
    return await attachment.read()


async def as_the_table_knows(club, name):
    gm = Actor(guild_id=club.guild.id, user_id=club.gm.id, manages_server=True)
    return (await club.game.look(gm, lambda table: for_the_table(table, deletable(table, name)))).result.portrait


async def test_a_portrait_is_set_replaced_removed_and_brought_back(club):
    first = (await hang(club.ann, painted(RED))).says("Caleb", "New portrait")
    red = await picture_on(first)
    assert first.public and is_about(RED, red)
    assert thumbnails(first.messages[0].components)[0]["description"] == "Portrait of Caleb"
    (await hang(club.ann, painted(RED))).refuses("already Caleb's portrait")
    second = await hang(club.ann, painted(BLUE))
    blue = await picture_on(second)
    removal = (await club.ann.do("character portrait")).says("Portrait removed")
    assert is_about(BLUE, blue) and await picture_on(removal) is None
    (await club.ann.do("character portrait")).refuses("no portrait to remove")
    await club.restart()
    await club.gm.do("gm undo", entry=removal.number)
    assert await as_the_table_knows(club, "Caleb") == stored(blue)
    await club.gm.do("gm undo", entry=second.number)
    assert await as_the_table_knows(club, "Caleb") == stored(red)
    assert await picture_on(second.says("Undone")) is None
    (await club.bob.do("log")).says("New portrait").lacks("UklGR")


async def test_bad_files_and_other_players_change_nothing(club):
    kept = stored(await picture_on(await hang(club.ann, painted())))
    (await hang(club.ann, b"IRON 2")).refuses("not a picture")
    (await hang(club.ann, painted() + bytes(8 * 2**20))).refuses("8 MiB")
    (await hang(club.ann, saved(Image.new("1", (5001, 5000))))).refuses("25 million pixels")
    (await hang(club.bob, painted(BLUE), character="Caleb")).refuses("another player's")
    (await club.bob.do("character portrait", character="Caleb")).refuses("another player's")
    assert await as_the_table_knows(club, "Caleb") == kept


async def test_an_npcs_portrait_waits_for_its_name(club):
    await club.gm.do("character create", name="Stranger", sheet="Pool 3", npc=True)
    card = await hang(club.gm, painted(), character="Stranger")
    assert card.private and await as_the_table_knows(club, "Stranger") is None
    await club.gm.roll("3", "543", character="Stranger")
    assert await as_the_table_knows(club, "Stranger") == stored(await picture_on(card))


async def test_a_portrait_and_its_history_travel_in_an_export(club):
    grainy = stored(await picture_on(await hang(club.ann, GRAINY)))
    later = await hang(club.ann, painted())
    red = stored(await picture_on(later))
    assert len(grainy) > 6000  # longer than any other text in a file may be
    name, data = await (await club.gm.do("gm export")).download()
    await club.gm.press(await club.gm.upload("gm import", name, data), "Confirm")
    assert await as_the_table_knows(club, "Caleb") == red
    await club.gm.do("gm undo", entry=later.number)
    assert await as_the_table_knows(club, "Caleb") == grainy


async def test_an_import_refuses_what_is_no_portrait(club):
    await hang(club.ann, painted())
    name, data = await (await club.gm.do("gm export")).download()
    for wrong in ("https://example.com/me.png", stored(painted(size=(900, 900), kind="webp"))):
        on_the_sheet, in_the_log = json.loads(data), json.loads(data)
        on_the_sheet["characters"][0]["portrait"] = in_the_log["log"][-1]["changes"][0]["before"] = wrong
        for document in (on_the_sheet, in_the_log):
            (await club.gm.upload("gm import", name, json.dumps(document).encode())).refuses("portrait")


async def test_forgetting_and_erasing_leave_no_portrait_on_disk(club):
    def on_disk(portrait):
        return any(portrait[60:120].encode() in each.read_bytes() for each in club.path.parent.glob("game.db*"))

    old = stored(await picture_on(await hang(club.gm, painted(RED), character="Caleb")))
    new = stored(await picture_on(await hang(club.ann, GRAINY)))
    other = stored(await picture_on(await hang(club.bob, painted(BLUE))))
    assert on_disk(old) and on_disk(new)
    asked = await club.ann.do("forget-me")
    await club.ann.press(asked, asked.buttons[0])
    assert not on_disk(old) and not on_disk(new) and on_disk(other)
    asked = await club.gm.do("gm erase")
    await club.gm.press(asked, asked.buttons[0])
    assert not on_disk(other)


async def test_the_sheet_and_rolls_show_it_and_a_character_file_carries_it(club):
    assert await picture_on(await club.ann.sheet()) is None
    grainy = await picture_on(await hang(club.ann, GRAINY))
    assert await picture_on(await club.ann.sheet()) == await picture_on(await club.ann.roll("3", "543")) == grainy
    file = await (await club.ann.do("character export")).download()
    (abroad,) = club.elsewhere(club.ann)
    await abroad.upload("character import", *file)
    assert await picture_on(await abroad.sheet()) == grainy


async def test_a_forgotten_players_roll_loses_its_portrait(club):
    await hang(club.ann, painted())
    card = await club.ann.roll("3", "543")
    assert await picture_on(card)
    asked = await club.ann.do("forget-me")
    await club.ann.press(asked, asked.buttons[0])
    assert await picture_on(card) is None
