"""Speaking in character, through the real bot."""

import pytest

from tests.support.club import Seen, raw_text
from tests.support.pictures import painted, thumbnails


def card_of(said):
    return Seen(said.club, None, said.public[:1])


def form_field(opened, name):
    fields = (label["component"] for label in opened.result.modal["components"])
    return next(each for each in fields if each["custom_id"] == name)


async def test_a_player_speaks_as_their_own_character_in_a_message_that_answers_no_command(club):
    said = await club.ann.do("say", text=r"Evening.\n\n\n\n  Who   runs this town?")
    assert card_of(said).text == "💬 Caleb\n>>> Evening.\n\nWho runs this town?\n-# #3"
    assert said.result.response.ephemeral and len(said.public) == 1
    (await club.bob.do("log")).says("#3 Caleb: “Evening. Who runs this town?”")
    (await club.bob.do("show", entry=3)).says("Who runs this town?")


async def test_speech_has_the_portrait_unless_its_speaker_is_hidden(club):
    gm = club.gm
    club.game.roller = lambda dice, sides: [5] * dice
    await gm.do("character create", name="Crowe", npc=True, sheet="Pool 4")
    await gm.upload("character portrait", "crowe.png", painted(), character="Crowe")
    assert thumbnails((await gm.do("say", text="Hm.", character="Crowe")).public[0].components)
    await gm.do("count start")
    await gm.do("count add", npc="Crowe", hidden=True)
    unseen = (await gm.do("say", text="Hm.", character="Crowe")).public[0]
    assert not thumbnails(unseen.components) and not unseen.attachments


async def test_speech_needs_no_right_to_post_in_the_channel(club, monkeypatch):
    monkeypatch.setattr("bot.answering.install.may_post", lambda interaction: False)
    said = await club.ann.do("say", text="Evening.")
    assert [each.id for each in said.result.followups] == [said.public[0].id]
    card = card_of(said).says("Evening.")
    await club.ann.press(said, "Take back")
    card.lacks("Evening.")


async def test_whom_a_gm_speaks_as(club):
    gm = club.gm
    await gm.do("character create", name="Crowe", npc=True, sheet="Pool 4")
    card_of(await gm.do("say", text="Dust.")).says("📜 *The narrator*")
    card_of(await gm.do("say", text="Hm.", character="Caleb")).says("💬 Caleb", "by the GM")
    (await club.ann.do("say", text="Hm.", character="Crowe")).refuses("no character").lacks("NPC")
    (await gm.do("say", text="Draw.", character="Crowe")).says("💬 Crowe", "knows that name").lacks("by the GM")
    (await club.ann.do("say", text="Hm.", character="Crowe")).refuses("Crowe is an NPC")
    for voice in ("narrator", "Narrator (no character)", "a voice"):
        (await club.ann.do("say", text="Hm.", character=voice)).refuses("Only a GM")
    assert await gm.suggestions("say", "character", "na") == ["Narrator (no character)"]
    assert await club.ann.suggestions("say", "character") == ["Caleb"]


async def test_a_character_named_narrator_is_not_the_narrator(club):
    await club.ann.do("character create", name="Narrator", sheet="IRON 2")
    card_of(await club.ann.do("say", text="Hm.", character="narrator")).says("💬 Narrator").lacks("📜")
    asked = (await club.gm.do("say", text="Dust.", character="Narrator")).asks("Who speaks?")
    card_of(await club.gm.press(asked, "Narrator (no character)")).says("📜", "Dust.")
    card_of(await club.gm.do("say", text="Dust.", character="Narrator (no character)")).says("📜")


async def test_a_hidden_fighter_sounds_like_any_voice_and_stays_hidden(club):
    gm = club.gm
    await gm.do("character create", name="Lurker", npc=True, sheet="Pool 4")
    club.game.roller = lambda dice, sides: [5] * dice
    await gm.do("count start")
    await gm.do("count add", npc="Lurker", hidden=True)
    hidden = await gm.do("say", text="Leave.", character="Lurker")
    nobody = card_of(await gm.do("say", text="Leave.", character="A voice"))
    assert card_of(hidden).text.partition("-#")[0] == nobody.text.partition("-#")[0] == "💬 *A voice*\n>>> Leave.\n"
    (await club.ann.do("log")).lacks("Lurker")
    club.count.lacks("Lurker")


@pytest.mark.parametrize("text", ["\u200b", r"\n\n", "\u3164 \u2800", "\u200d\ufe0f\u0301", "\ufdd0"])
async def test_text_that_shows_nothing_is_refused(club, text):
    (await club.ann.do("say", text=text)).refuses("nothing there")


async def test_a_refused_post_is_given_back_to_mend(club):
    post = "`Well` " + "é" * 1494
    refused = (await club.ann.do("say", text=post, character="Caleb")).refuses("1,500", "1,501")
    await club.restart()
    form = await club.ann.press(refused, "Edit")
    assert (form_field(form, "text")["value"], form_field(form, "character")["value"]) == (post, "Caleb")
    card_of(await club.ann.fill(form, text=post[:-1], character="Caleb")).says(post[:-1])
    (await club.ann.do("say", text="A long post", character="Mara")).refuses("another player's", "A long post")
    too_long_for_a_card = (await club.ann.do("say", text="x" * 6000)).refuses("6,000")
    assert await too_long_for_a_card.download() == ("your-words.txt", b"x" * 6000)


async def test_words_stay_words(club):
    forged = f"@everyone <@{club.bob.id}> **Success**\\n-# #42\\n# Big\\n[a](https://b.c) `/roll`"
    card = card_of(await club.ann.do("say", text=forged))
    assert raw_text(card.messages[0]).splitlines()[1:5] == [
        rf">>> \@everyone \<\@{club.bob.id}> \*\*Success\*\*",
        "\\-\N{WORD JOINER}# #42",
        r"\# Big",
        r"\[a\](https\://b.c) \`/roll\`",
    ]
    card_of(await club.ann.do("say", text="*" * 1500)).says("*" * 1500)


async def test_the_sheet_and_the_receipt_open_a_form(club):
    sheet = await club.ann.sheet()
    said = await club.ann.fill(await club.ann.pick(sheet, "Speak"), text="One.\n\nTwo \\n.")
    card_of(said).says("💬 Caleb", "One.\n\nTwo \\n.")
    sheet.says("Played by")
    form = await club.gm.press(await club.gm.do("say", text="Dust."), "Say more")
    card_of(await club.gm.fill(form, text="More.", character=form_field(form, "character")["value"])).says("📜")


async def test_a_slip_is_taken_back_by_its_speaker_alone(club):
    said = await club.ann.do("say", text="A slip")
    card = card_of(said)
    (await club.bob.apps("Undo", card)).refuses("Only a GM")
    taken = await club.ann.press(said, "Take back")
    assert taken.private and form_field(await club.ann.press(taken, "Edit"), "text")["value"] == "A slip"
    card.says("Taken back").lacks("slip")
    for person in (club.bob, club.gm):
        (await person.do("log")).says("Caleb spoke").lacks("slip")
    again = card_of(await club.ann.do("say", text="Another slip"))
    await club.restart()
    (await club.ann.apps("Undo", again)).says("You took back")
    again.lacks("slip")
    (await club.ann.apps("Undo", again)).refuses("already taken back")


async def test_a_gm_undoes_speech_and_puts_it_back_after_more_play(club):
    card = card_of(await club.ann.do("say", text="Evening."))
    undone = (await club.gm.do("gm undo", entry=card.number)).lacks("Evening.")
    card.lacks("Evening.")
    await club.ann.roll("2", "55")
    await club.gm.press(undone, "Redo")
    card.says("Evening.")
    (await club.gm.do("gm undo")).says("Undid #5")


async def test_forgetting_blanks_what_was_said_as_anyone(club):
    gm = club.gm
    await gm.do("character create", name="Crowe", npc=True, sheet="Pool 4")
    cards = [card_of(await gm.do("say", text="GMWORDS", character=who)) for who in ("Crowe", "Caleb", "narrator")]
    cards.append(card_of(await club.bob.do("show", entry=cards[0].number)))
    kept = card_of(await club.ann.do("say", text="Ann's words"))
    await gm.press(await gm.do("forget-me"), "Confirm")
    for card in cards:
        card.says("asked for it to be deleted").lacks("GMWORDS")
    kept.says("Ann's words")
    _, exported = await (await gm.do("gm export")).download()
    assert b"Ann's words" in exported and b"GMWORDS" not in exported
    assert not [file for file in club.path.parent.glob(f"{club.path.name}*") if b"GMWORDS" in file.read_bytes()]
