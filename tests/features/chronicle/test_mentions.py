"""A mention is a name, or a plain word, wherever Discord will not draw it."""

import pytest

from tests.support.chronicles import Page

STRANGER = 123456789012345678
OTHERS = f"<@{STRANGER}> <@&{STRANGER}> <#{STRANGER}> <a:horse:{STRANGER}> </gm ask:{STRANGER}> <b>"
IN_WORDS = "@someone @a role #a channel :horse: /gm ask <b>"


@pytest.mark.slow
async def test_a_chronicle_and_a_printed_sheet_name_players_by_their_characters(club):
    ann, gm, bob = club.ann, club.gm, f"<@{club.bob.id}>"
    await gm.do("character create", name="Zorblax", npc=True, sheet="Pool 4")
    await gm.do("character use", character="Zorblax")
    await club.bob.do("character edit", sheet='Name: "<i>Mara</i>"')
    await gm.do("scene start", name=f"With {bob}")
    await ann.do("say", text=f"Howdy {bob} and <@!{gm.id}> {OTHERS}")
    await ann.do("memory set", pillar="anchor", text=f"Owes {bob} {OTHERS}")
    await ann.do("gear add", item=f"Letter of {bob}")
    story = await ann.press(await gm.do("gm recap"), "Chronicle")
    sheet = await ann.pick(await ann.sheet(), "Print")
    story, sheet = Page((await story.download())[1]), Page(await sheet.messages[-1].attachments[0].read())
    story.says("With @<i>Mara</i>’s player", f"Howdy @<i>Mara</i>’s player and @someone {IN_WORDS}").lacks("Zorblax")
    sheet.says(f"Owes @<i>Mara</i>’s player {IN_WORDS}")
    for page in (story, sheet):
        page.says("Letter of @<i>Mara</i>’s player").lacks(str(club.bob.id), str(STRANGER))


async def test_a_note_keeps_names_in_place_of_mentions(club):
    ann, bob = club.ann, f"<@{club.bob.id}>"
    note = (await ann.do("journal", title=f"{bob} owes", text=f"Ask {OTHERS}")).says("@Mara owes", f"Ask {IN_WORDS}")
    (await ann.fill(await ann.press(note, "Add"), text=f"Paid by {bob}")).says("Paid by @Mara")
    (await ann.do("journal", title=f"{bob} owes")).says("Paid by @Mara").lacks(str(club.bob.id))
    (await ann.do("lookup", name=f"{bob} owes")).says("Paid by @Mara")


async def test_a_time_is_written_as_a_date(club):
    (await club.ann.do("journal", title="Duel", text="At <t:86460:R>")).says("At 1970-01-02 00:01 UTC")
