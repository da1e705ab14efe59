"""The journal, through the real bot."""

import io
import random
import re

import discord
import pytest
from PIL import Image

from engine import limits
from engine.files.pictures import picture_from
from tests.support.club import Seen, raw_text, shown_text
from tests.support.pictures import BLUE, RED, is_about, painted
from tests.support.standin import walk
from tests.support.walls import private_thread


def posted(club, seen):
    return Seen(club, None, seen.public)


def mine(club, seen):
    return Seen(club, None, [each for each in seen.messages if each.ephemeral])


def boxes(seen):
    """A form's boxes, each with what it is filled in with."""
    inputs = (label["component"] for label in seen.result.modal["components"])
    return {each["custom_id"]: each.get("value") or "" for each in inputs}


def second_gm(club):
    return club.join("deputy", club.guild.create_role("Deputy", permissions=discord.Permissions(manage_guild=True)))


async def test_a_player_writes_reads_and_finds_a_note_by_taps_alone(club):
    ann, bob = club.ann, club.bob
    journal = (await ann.press(await ann.sheet(), "Journal")).says("No notes yet")
    form = await ann.press(journal, "Write")
    assert list(boxes(form)) == ["title", "text"]
    card = posted(club, await ann.fill(form, title="The mule", text="Two ropes\nA café lantern")).says("Two ropes")
    opened = await bob.press(card, "Open")
    assert opened.private and opened.buttons == ["Add", "Edit", "Post here", "Journal"]
    added = await bob.fill(await bob.press(opened, "Add"), text="Flour")
    posted(club, added).says("Note added to · The mule", "by @bob")
    card.says("lantern\nFlour")
    listed = (await club.gm.press(await club.gm.do("gm screen"), "Journal")).says("1 note,")
    found = (await club.gm.fill(await club.gm.press(listed, "Search"), search="CAFE rope")).says("is in 1 note")
    (await club.gm.pick(found, "The mule")).says("### The mule", "Flour")
    (await bob.do("journal", title="THE MULE!")).says("### The mule")
    offered = (await bob.do("journal", title="Flour")).says("No note is called “Flour”", "The mule")
    assert boxes(await bob.press(offered, "Write it"))["title"] == "Flour"


async def test_a_gms_note_is_private_until_it_is_shown_for_good(club):
    gm, ann = club.gm, club.ann
    note = await gm.do("journal", title="Wanted", text="FIRST DRAFT")
    assert note.says("Private to GMs").private
    await gm.fill(await gm.press(note, "Edit"), title="Wanted", text="Dead or alive", clock="")
    assert await ann.suggestions("journal", "title") == [] and await gm.suggestions("journal", "title") == ["Wanted"]
    await club.restart()
    handout = posted(club, await gm.press(note, "Show")).says("The GM's handout", "Dead or alive")
    (await gm.do("gm undo")).refuses("can't be undone")
    for private_entry in (3, 4):
        (await gm.do("gm undo", entry=private_entry)).refuses("was shown in #5")
    assert (await ann.do("journal", title="wanted")).buttons == ["Post here", "Journal"]
    (await ann.do("journal", title="wanted", text="Alive")).refuses("only a GM")
    (await ann.do("log")).says("Note shown · “Wanted”").lacks("#3", "#4", "FIRST DRAFT")
    (await ann.press(await ann.sheet(), "Catch up")).says("Note shown · “Wanted”").lacks("FIRST DRAFT")
    await gm.press((await gm.press(note, "Delete")).asks("Wanted"), "Confirm")
    handout.says("has been deleted").lacks("Dead or alive")
    await gm.do("gm undo")
    handout.says("Dead or alive")


async def test_a_player_may_use_a_private_title_and_a_gm_is_asked_before_adding_to_theirs(club):
    gm, ann = club.gm, club.ann
    note = await gm.do("journal", title="Crowe", text="He did it")
    (await ann.do("journal", title="crowe", text="Seems nice")).says("Note written").lacks("He did it", "private")
    assert await gm.suggestions("journal", "title", "cro") == ["crowe", "Crowe (private)"]
    kept = await gm.press((await gm.do("journal", title="Crowe", text="Twice")).asks("can read"), "Keep it private")
    assert kept.says("He did it\nTwice").private
    (await gm.press(note, "Show")).refuses("The table has a note called “crowe”")
    assert await ann.suggestions("lookup", "name", "crowe") == ["crowe (journal)"]
    (await ann.do("lookup", name="Crowe (private) (journal)")).refuses("no entry").lacks("He did it")
    (await gm.do("lookup", name="Crowe (private) (journal)")).says("He did it")


async def test_lookup_opens_a_note_and_never_in_place_of_the_books_entry(club):
    ann = club.ann
    await ann.do("journal", title="Mettle", text="Ours is low")
    await ann.do("journal", title="Old mill road", text="Flooded")
    assert {"Mettle", "Mettle (journal)"} <= set(await ann.suggestions("lookup", "name", "mett"))
    entry = (await ann.do("lookup", name="Mettle")).lacks("Ours is low")
    (await ann.pick(entry, "Mettle (journal)")).says("Ours is low")
    (await ann.do("lookup", name="old mill")).says("Flooded")


@pytest.mark.parametrize(("answer", "text"), [("Keep both", "Rope\nFlour\nSalt"), ("Replace it", "Rope\nSalt")])
async def test_two_people_edit_one_note(club, answer, text):
    ann, bob = club.ann, club.bob
    form = await ann.press(mine(club, await ann.do("journal", title="Mule", text="Rope")), "Edit")
    theirs = await bob.press(await bob.do("journal", title="Mule"), "Edit")
    await bob.fill(theirs, title="The mule", text="Rope\nFlour")
    asked = (await ann.fill(form, title="Mule", text="Rope\nSalt")).asks("which yours lacks: Flour")
    await ann.press(asked, answer)
    assert boxes(await bob.press(await bob.do("journal", title="The mule"), "Edit"))["text"] == text


async def test_what_is_refused_comes_back_whole(club):
    ann, chance = club.ann, random.Random(1)
    words = [
        "the",
        "old",
        "mill",
        "`burned`",
        "down",
        "before",
        "Crowe",
        "paid",
        "what",
        "he",
        "owed",
        "to",
        "anyone",
        "in",
        "**town**",
    ]
    long = " ".join(chance.choices(words, k=1000))[:3999] + "."
    note = mine(club, await ann.do("journal", title="Debts", text="Crowe owes 5"))
    refused = (await ann.fill(await ann.press(note, "Add"), text=long)).refuses("4,000 characters", "4,013")
    await club.gm.do("gm undo")
    await club.restart()
    form = await ann.press(refused, "Fix it")
    assert boxes(form) == {"title": "", "text": long}
    (await ann.fill(form, title="More debts", text=long)).says("Note written")
    too_long = (await ann.do("journal", title="Saga", text="a" * 4001)).refuses("4,001")
    assert await too_long.download() == ("note.txt", b"Saga\n" + b"a" * 4001)
    untitled = (await ann.do("journal", text="One\\nTwo")).refuses("needs a title")
    assert boxes(await ann.press(untitled, "Fix it"))["text"] == "One\nTwo"
    (await ann.do("journal", title="Doom", text="Soon", clock="0/4")).refuses("Only a GM")


@pytest.mark.parametrize("text", ["*_`|" * 1000, ("# <@1> [a](b) ~~c~~\n" * 200).strip(), "word " * 799 + "words"])
async def test_a_full_note_of_markup_is_read_whole_and_as_text(club, text):
    note = await club.gm.do("journal", title="**@everyone**", text=text.replace("\n", "\\n"))
    handout = posted(club, await club.gm.press(note, "Show"))
    parts, card = [], await club.ann.press(handout, "Read on")
    await club.ann.press(card, "Back")
    while True:
        (message,) = card.messages
        shown = [each["content"] for each in walk(message.components) if each["type"] == 10]
        assert sum(map(len, shown)) <= 4000 and "### **@everyone**" in shown_text(message)
        assert not re.search(r"^#|[*_`|<\[~]", re.sub(r"\\.", "", shown[1]).replace(" #", ""))
        parts.append(re.sub(r"\\(.)", r"\1", shown[1]))
        if "Next" not in card.buttons:
            break
        await club.ann.press(card, "Next")
    assert len(parts) > 1 and "".join("".join(parts).split()) == "".join(text.split())


async def test_a_clock_is_told_in_words_and_announces_only_what_the_table_may_know(club):
    gm, deputy = club.gm, second_gm(club)
    note = (await gm.do("journal", title="The posse", clock="3/4")).says("Clock 3/4")
    assert (await gm.press(note, "+")).says("Clock 4/4, full", "Only GMs know").private
    for _ in range(3):
        await gm.press(note, "−")
    handout = posted(club, await gm.press(note, "Show")).says("Clock 1/4")
    copy = posted(club, await club.ann.press(await club.ann.do("journal", title="The posse"), "Post here"))
    (await club.ann.press(handout, "+")).refuses("Only a GM")
    stale, theirs = await gm.do("journal", title="The posse"), await deputy.do("journal", title="The posse")
    assert [each.id for each in (await gm.press(handout, "+")).messages] == [handout.messages[0].id]
    (await gm.press(stale, "+")).says("moved it already", "Clock 2/4")
    (await deputy.press(theirs, "+")).says("Clock 3/4")
    full = posted(club, await gm.press(handout, "+")).says("Clock full · The posse")
    for card in (handout, copy):
        assert "+" not in card.says("Clock 4/4, full").buttons
    (await gm.do("gm undo")).says("Clock 3/4 (was 4/4)")
    full.says("Undone"), handout.says("Clock 3/4"), copy.says("Clock 3/4")


async def test_a_handouts_picture_is_stored_and_the_text_goes_out_even_if_it_cannot(club):
    gm = club.gm
    bad = await gm.do("journal", title="Map", text="Kept", picture=("map.png", b"Name,IRON\n"))
    assert bad.refuses("not a picture").buttons == ["Fix it"]
    (await club.ann.do("journal", title="Map", picture=("map.png", painted()))).refuses("Only a GM")
    note = await gm.do("journal", title="Map", text="North is up", picture=("map.png", painted(BLUE, (1600, 900))))
    await club.restart()
    handout = posted(club, await gm.press(note, "Show"))
    _, data = await handout.download()
    assert is_about(BLUE, data) and not is_about(RED, data) and Image.open(io.BytesIO(data)).size == (1600, 900)
    club.env.inject_error("POST", "/channels/*/messages", status=413, code=40005)
    assert "North is up" in (await gm.press(note, "Post here")).public_text
    await gm.press((await gm.press(note, "Remove picture")).asks(), "Confirm")
    assert not handout.messages[0].attachments


async def test_forgetting_someone_takes_their_words_off_the_posted_cards(club):
    ann, bob = club.ann, club.bob
    own = await ann.do("journal", title="ANNS own", text="ANNS words")
    await bob.do("journal", title="Mule", text="Rope")
    await ann.do("journal", title="Mule", text="ANNS flour")
    await ann.do("journal", title="ANNS title", text="ANNS start")
    await bob.do("journal", title="ANNS title", text="Salt")
    await ann.press(mine(club, own), "Post here")
    await ann.press((await ann.do("forget-me")).says("journal"), "Confirm")
    left = "\n".join(raw_text(each) for each in club.posted_since(set()).public)
    assert "ANNS" not in left and "by \\@ann" not in left and "Rope" in left and "Salt" in left
    (await bob.do("journal")).says("2 notes", "Untitled")


@pytest.mark.parametrize("taken_off_by", ["Remove picture", "Delete", "undo"])
async def test_an_undo_says_so_when_a_picture_has_made_way_for_another(club, monkeypatch, taken_off_by):
    gm, file = club.gm, ("map.png", painted(BLUE))
    monkeypatch.setattr(limits, "PICTURES_BYTES", len(picture_from(painted(BLUE))))
    note = await gm.do("journal", title="Map", text="North is up", picture=file)
    if taken_off_by == "undo":
        await gm.do("gm undo")
    else:
        await gm.press(await gm.press(note, taken_off_by), "Confirm")
    await gm.do("journal", title="Newer", picture=file)
    (await gm.do("gm undo", entry=5)).says("The picture did not come back")
    assert not (await gm.do("journal", title="Map")).says("North is up").messages[0].attachments
    (await gm.do("journal")).says("Newer · 🔒 private · picture", "Map · 🔒 private\n")
    (await gm.do("gm undo", entry=6)).says("Undid #6").lacks("did not come back")


async def test_a_note_that_outlives_its_picture_in_an_erasure_is_listed_without_one(club):
    deputy = second_gm(club)
    await club.gm.do("journal", title="Map", text="North is up")
    await deputy.do("journal", title="Map", picture=("map.png", painted()))
    (await club.gm.do("journal")).says("picture")
    await deputy.press(await deputy.do("forget-me"), "Confirm")
    (await club.gm.do("journal")).says("North is up").lacks("picture")


async def test_an_undo_names_its_note_only_to_those_who_may_read_it(club):
    gm = club.gm
    await gm.press(await gm.press(await gm.do("journal", title="*Plot*", text="Words"), "Delete"), "Confirm")
    assert (await gm.do("gm undo")).says("Note deleted · *Plot*").private
    await club.ann.do("journal", title="Mule", text="Rope")
    undone = await gm.do("gm undo")
    assert "Note written · Mule" in undone.public_text
    assert "Note written · Mule" in (await gm.press(undone, "Redo")).public_text
    await club.bob.at(private_thread(club, club.bob)).do("journal", title="Cellar", text="Damp")
    assert (await gm.do("gm undo", entry=9)).says("Note written · Cellar").private


@pytest.mark.parametrize("retitled_since", [False, True])
async def test_forgetting_someone_takes_their_title_off_an_undos_card(club, retitled_since):
    ann, bob, gm = club.ann, club.bob, club.gm
    await ann.do("journal", title="ANNS title", text="Rope")
    await bob.do("journal", title="ANNS title", text="Salt")
    await gm.press(await gm.do("gm undo"), "Redo")
    await bob.do("journal", title="ANNS title", text="Flour")
    (await gm.do("gm undo")).says("ANNS title")
    if retitled_since:
        form = await bob.press(await bob.do("journal", title="ANNS title"), "Edit")
        await bob.fill(form, title="Load", text="Rope\nSalt")
    await bob.do("journal", title="Mule", text="Oats")
    others = await gm.do("gm undo")
    await ann.press(await ann.do("forget-me"), "Confirm")
    assert "ANNS" not in "\n".join(raw_text(each) for each in club.posted_since(set()).public)
    others.says("Undid", "Mule")
