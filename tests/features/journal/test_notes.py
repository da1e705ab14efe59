"""The journal's rules, its storage and its erasure, without Discord."""

import base64
import gzip
import io
import random

import pytest
import sqlalchemy as sa
from PIL import Image, ImageChops, ImageDraw, ImageFont

from engine import limits
from engine.actions.campaign import campaign_data, exports
from engine.actions.journal import pictures, playing, reading, writing
from engine.actions.journal.writing import Draft, Opened
from engine.actions.lookup import searching
from engine.actions.undo import undoing
from engine.errors import Question, Refusal
from engine.files.packing import read_packed
from engine.files.pictures import picture_from
from engine.records.journal import Clock, Passage
from engine.store import erasure, schema
from engine.text.authorship import rewritten
from engine.text.journal import read_clock, title_key
from engine.text.tidy import key
from tests.support.campaign_files import read_campaign
from tests.support.pictures import BLUE, PORTRAITS, painted, saved
from tests.support.world import ANN, BOB, GM


async def write(world, user, title, text="Words", clock=None, picture=None, **more):
    return await world.act(user, writing.write, Draft(title, text, clock), picture, **more)


async def edit(world, user, view, **typed):
    draft = Draft(**{"title": view.note.title, "text": view.note.text} | typed)
    return await world.act(user, writing.save, Opened.showing(view.number, view.note), draft)


async def stored(world):
    """All that the log and the boards hold, as text."""
    return repr(await world.look(GM, lambda table: [rows_of(table, each) for each in (schema.boards, schema.entries)]))


def rows_of(table, kind):
    return list(map(tuple, table.rows.execute(sa.select(kind).where(kind.c.campaign_id == table.campaign.id))))


async def moved(world, **options):
    """Export the campaign, and import that over it."""
    _, data = await world.look(GM, exports.export, **options)
    await world.act(GM, campaign_data.restore, read_campaign(data), confirmed=True)


async def test_undo_goes_newest_first_on_a_note_and_redo_cannot_slip_past_a_show(world):
    first = await write(world, ANN, "Mule", "Rope")
    await write(world, BOB, "Mule", "Flour")
    with pytest.raises(Refusal, match="#4 changed that note again"):
        await world.act(GM, undoing.undo, first.number)
    await world.act(GM, undoing.undo)
    assert (await world.look(BOB, reading.read, "Mule")).note.text == "Rope"
    await world.act(GM, undoing.redo, 5)
    assert (await world.look(BOB, reading.read, "Mule")).note.text == "Rope\nFlour"
    secret = await write(world, GM, "Plot", "For the table")
    await write(world, GM, "Plot", "Not for the table")
    undone = await world.act(GM, undoing.undo)
    assert undone.audience == "gm"
    await world.act(GM, playing.show, secret.number)
    with pytest.raises(Refusal, match=r"\(Note shown\) can't be undone"):
        await world.act(GM, undoing.redo, undone.report.entry.number)
    with pytest.raises(Refusal, match="shown already"):
        await world.act(GM, playing.show, secret.number)


async def test_no_limit_count_or_refusal_tells_of_a_private_note(world, monkeypatch):
    monkeypatch.setattr(limits, "JOURNAL_NOTES", 2)
    secret = await write(world, GM, "Plot", "gold")
    await write(world, GM, "Twist")
    with pytest.raises(Refusal, match="can hold 2 notes"):
        await write(world, GM, "Third")
    mine = await write(world, ANN, "Mule")
    await write(world, ANN, "Plot")
    assert (await edit(world, ANN, mine, title="Twist")).note.title == "Twist"
    assert len((await world.look(ANN, reading.contents)).numbers) == 2
    assert (await world.look(ANN, reading.contents, search="gold")).numbers == []
    for function in (writing.delete, playing.post_again):
        refusals = set()
        for number in (secret.number, 99):
            with pytest.raises(Refusal) as refused:
                await world.act(ANN, function, number)
            refusals.add(str(refused.value))
        assert len(refusals) == 1
    await world.act(ANN, writing.delete, mine.number, tapping=["Confirm"])
    deleted = mine.number + 3
    await write(world, ANN, "Another")
    with pytest.raises(Refusal, match="can hold 2 notes"):
        await world.act(GM, undoing.undo, deleted)


async def test_a_form_changes_only_what_was_typed_and_asks_if_its_note_was_shown_meanwhile(world):
    view = await write(world, GM, "Posse", "Riding", "1/6")
    await world.act(GM, playing.tick, view.number, 1, view.as_of)
    assert (await edit(world, GM, view, text="Near", clock="1/6")).note.clock == Clock(2, 6)
    view = await world.look(GM, reading.read, "Posse")
    await world.act(GM, playing.show, view.number)
    with pytest.raises(Question, match="was shown while you were typing"):
        await edit(world, GM, view, text="A secret")
    assert (await edit(world, GM, await world.look(GM, reading.read, "Posse"), clock="")).note.clock is None


async def test_lists_searches_and_suggestions_load_no_picture_and_suggestions_no_text(world):
    await write(world, GM, "Old map", picture=PORTRAITS[0])

    def kinds_read(table, query, *args):
        query(table, *args)
        return [each.kind for each in table.rows._records.values() if hasattr(each, "state")]

    assert await world.look(GM, kinds_read, reading.contents) == ["note"]
    assert await world.look(GM, kinds_read, reading.contents, 0, "words") == ["note"]
    assert await world.look(GM, kinds_read, searching.names, "old m") == []
    assert await world.look(GM, searching.names, "old m") == ["Old map (journal)"]


async def test_pictures_kept_only_for_an_undo_give_way_to_new_ones(world, monkeypatch):
    monkeypatch.setattr(limits, "PICTURES_BYTES", 2 * len(PORTRAITS[0]))
    first = await write(world, GM, "One", picture=PORTRAITS[0])
    await write(world, GM, "Two", picture=PORTRAITS[0])
    with pytest.raises(Refusal, match="does not fit"):
        await write(world, GM, "Three", picture=PORTRAITS[0])
    await world.act(GM, pictures.remove, first.number, tapping=["Confirm"])
    await world.act(GM, undoing.undo)
    assert (await world.look(GM, reading.read, "One")).picture == base64.b64decode(PORTRAITS[0])
    await world.act(GM, pictures.remove, first.number, tapping=["Confirm"])
    assert (await write(world, GM, "Three", picture=PORTRAITS[0])).picture
    assert (await stored(world)).count(PORTRAITS[0]) == 2


@pytest.mark.parametrize("log", [True, False])
async def test_an_export_keeps_the_journal_and_its_secrets(world, log):
    noise = Image.frombytes("RGB", (300, 300), random.Random(1).randbytes(270_000))
    picture = picture_from(saved(noise))
    assert len(picture) > 50_000
    await write(world, ANN, "Mule", "Rope")
    await write(world, BOB, "Mule", "Flour")
    await write(world, GM, "Plot", clock="2/8")
    await world.act(GM, playing.show, (await write(world, GM, "Map", picture=picture)).number)
    before = [await world.look(GM, reading.read, title) for title in ("Mule", "Plot", "Map")]
    await moved(world, log=log)
    after = [await world.look(GM, reading.read, title) for title in ("Mule", "Plot", "Map")]
    assert [(each.note, each.picture) for each in after] == [(each.note, each.picture) for each in before]
    assert await world.look(BOB, reading.suggestions, "") == ["Map", "Mule"]
    with pytest.raises(Refusal, match="was shown"):
        await world.act(GM, undoing.undo, after[2].number)
    _, data = await world.look(GM, exports.export, log=log)
    text = gzip.decompress(data) if data[:1] != b"{" else data
    with pytest.raises(Refusal, match="is not a picture"):
        read_packed(text.replace(picture.encode(), picture[:-8].encode()), world.guild)


async def test_forgetting_takes_out_exactly_what_that_person_wrote(world):
    view = await write(world, ANN, "ANNS list", "ANNS rope and ANNS lamp")
    view = await edit(world, BOB, view, text="Flour\nANNS rope and ANNS lamp, with oil")
    await world.act(GM, writing.delete, view.number, tapping=["Confirm"])
    await world.act(GM, undoing.undo)
    await edit(world, BOB, view, title="Load")
    await world.act(ANN, writing.delete, (await write(world, ANN, "ANNS own", "ANNS")).number, tapping=["Confirm"])
    await write(world, GM, "GMS map", "GMS words", picture=PORTRAITS[0])
    assert (await stored(world)).count("ANNS") > 10
    await world.act(ANN, campaign_data.forget)
    assert "ANNS" not in await stored(world) and f"by={ANN}" not in await stored(world)
    assert (await world.look(BOB, reading.read, "Load")).note.text == "Flour, with oil"
    await world.act(GM, campaign_data.forget)
    assert "GMS" not in await stored(world) and PORTRAITS[0] not in await stored(world)
    assert await world.look(GM, reading.suggestions, "") == ["Load"]
    await moved(world)


@pytest.mark.parametrize(
    ("before", "after", "the_editors"),
    [
        ("Rope\nLamp\nSalt", "Salt\nRope\nLamp", ""),
        ("Rope\nLamp", "Rope\nLamp\nRope", "Rope"),
        ("We owe the barber five Scrip for it.", "We owe the barber nine Scrip for it.", "nine"),
        ("The mill burned.", "The mill burned.\nThe well is dry.", "The well is dry."),
        ("我们欠理发师五块钱了", "我们欠理发师九块钱了", "九"),
    ],
)
def test_an_edit_is_credited_only_with_its_own_words(before, after, the_editors):
    passages = rewritten([Passage(before, ANN)], after, BOB)
    assert "".join(each.text for each in passages) == after
    assert "".join(each.text for each in passages if each.by == BOB).strip() == the_editors


def test_a_clock_is_read_as_people_type_it():
    for typed in ("3/6", " 3 / 6 ", "3 of 6", "３／６", "03/6"):
        assert read_clock(typed) == Clock(3, 6)
    assert read_clock("8") == Clock(0, 8)
    for typed in ("7/6", "0/0", "0/25", "-1/6", "half", "3/", "9" * 5000):
        with pytest.raises(Refusal, match="is no clock"):
            read_clock(typed)


def test_a_titles_key_is_that_of_any_name():
    for title in ("The Mule's load #2", "???", "Café", "a_b", "🐴"):
        assert title_key(title) == key(title)


def test_a_map_keeps_its_shape_and_its_small_print():
    drawn = Image.new("RGB", (2000, 500), "wheat")
    ImageDraw.Draw(drawn).text((40, 40), "Dead Man's Gulch, 12 miles", "black", ImageFont.load_default(14))
    kept = Image.open(io.BytesIO(base64.b64decode(picture_from(saved(drawn)))))
    assert ImageChops.difference(kept.convert("L"), drawn.convert("L")).getextrema()[1] < 40
    wide = Image.open(io.BytesIO(base64.b64decode(picture_from(painted(BLUE, (4096, 200), "jpeg")))))
    assert wide.size == (2048, 100)


async def test_a_long_journal_is_forgotten_in_portions(world, monkeypatch):
    monkeypatch.setattr(erasure, "PORTION", erasure.REWRITING)
    for number in range(3):
        await write(world, ANN, f"ANNS {number}", "ANNS words")
        await write(world, BOB, f"ANNS {number}", "Salt")
    portions = await world.look(GM, lambda table: erasure.portions(table.rows, ANN))
    assert len(portions) >= 3
    for portion in portions:
        await world.act(ANN, campaign_data.forget, portion)
    assert "ANNS" not in await stored(world)
    assert await world.look(BOB, reading.suggestions, "") == ["Untitled", "Untitled (#5)", "Untitled (#7)"]
    assert (await world.look(BOB, reading.read, "Untitled (#5)")).note.text == "Salt"
