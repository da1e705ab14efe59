"""Dice emojis and portraits, through real processes."""

import io

import pytest
from PIL import Image

from bot.answering.dice_emojis import emoji_name
from bot.kit.faces import FACES
from tests.support.pictures import RED, is_about, painted, thumbnails
from tests.support.process import words
from tests.support.standin import ATTACH
from tests.wire.table import is_private, push, refused, roll, seat

D6 = [f"d{value}" for value in range(1, 7)]


def stock(wire, *, but):
    for face in FACES.keys() - but:
        wire.add_emoji(emoji_name(face), b"a picture")


def uploads(wire):
    return [call.body["name"] for call in wire.calls if call.method == "POST" and call.path.endswith("emojis")]


async def a_handful(wire):
    """So many that every face is among them."""
    return await wire.ask(wire.ann, "dice", roll="100d6")


async def test_only_missing_faces_are_uploaded_and_an_older_drawing_is_not_used(wire):
    stock(wire, but={"d5", "d6"})
    wire.add_emoji("d6_older", b"a picture")
    async with wire.bot():
        await wire.until(lambda: len(wire.emojis) == len(FACES) + 1, 30)
        text = await a_handful(wire)
    assert f"<:{emoji_name('d6')}:{wire.emojis[-1]['id']}>" in text and "older" not in text
    assert Image.open(io.BytesIO(wire.cdn[wire.emojis[-1]["id"]])).size == (128, 128)
    async with wire.bot():
        assert "<:d6_" in await a_handful(wire)
    assert uploads(wire) == [emoji_name("d5"), emoji_name("d6")] and not refused(wire)


async def test_dice_are_text_while_uploads_fail_and_pictures_once_they_work(wire):
    stock(wire, but={"d6"})
    wire.faults += [("POST", "emojis", 403, 50013)] * 100
    async with wire.bot():
        await wire.until(lambda: refused(wire), 30)
        text = await a_handful(wire)
        assert "<:" not in text and text.count(",") == 99
        wire.faults.clear()
        await wire.until(lambda: len(wire.emojis) == len(FACES), 60)
        assert (await a_handful(wire)).count("<:") == 100
    assert "show as text" in wire.log.read_text() and "Traceback" not in wire.log.read_text()


async def test_another_process_uploads_nothing_and_finds_them_later(wire):
    count = next(each for each in range(2, 99) if not wire.has_guild([0, each]))
    shard = next(each for each in range(count) if wire.has_guild([each, count]))

    def searches():
        return sum(call.method == "GET" and call.path.endswith("emojis") for call in wire.calls)

    async with wire.bot(SHARD_COUNT=str(count), SHARD_IDS="0"):  # which registers the commands
        pass
    wire.emojis.clear()
    stock(wire, but={*D6, "k1"})
    wire.calls.clear()
    async with wire.bot(SHARD_COUNT=str(count), SHARD_IDS=str(shard)):
        assert "<:" not in await a_handful(wire)
        for face in D6:
            wire.add_emoji(emoji_name(face), b"a picture")
        before = searches()
        await wire.until(lambda: searches() > before, 60)
        await wire.ask(wire.ann, "help")  # by now it has read the answer
        assert (await a_handful(wire)).count("<:") == 100
    assert not uploads(wire)


async def sit(wire):
    await seat(wire)
    await wire.ask(wire.ann, "character portrait", file=("me.png", painted(RED)))


@pytest.mark.quick
async def test_a_roll_with_a_portrait_is_one_public_response_and_keeps_it_when_redrawn(wire):
    async with wire.bot():
        await sit(wire)
        asked = await wire.slash(wire.ann, "roll", {"check": "ballistics"})
        card = asked.message
        assert not is_private(card) and thumbnails(card["components"])
        assert len([call for call in wire.calls if asked.id in call.path]) == 1
        await push(wire, wire.ann, card)
        await wire.until(lambda: "→" in words(card))
    (attachment,) = card["attachments"]
    assert thumbnails(card["components"]) and is_about(RED, wire.cdn[attachment["id"]]) and not refused(wire)


async def test_without_attach_files_cards_come_and_are_redrawn_with_no_portrait(wire):
    async with wire.bot():
        await sit(wire)
        card = await roll(wire, wire.ann)
        wire.denied = ATTACH
        await push(wire, wire.ann, card)
        await wire.until(lambda: "→" in words(card))
        later = await roll(wire, wire.ann)
    assert "Caleb" in words(later) and not is_private(later) and not refused(wire)
    assert not any(thumbnails(each["components"]) or each["attachments"] for each in (card, later))


async def test_a_portrait_that_discord_refuses_costs_nothing_else(wire):
    async with wire.bot():
        await sit(wire)
        wire.faults.append(("POST", "callback", 400, 20009))
        card = await roll(wire, wire.ann)
        assert "Caleb" in words(card) and not is_private(card) and not thumbnails(card["components"])
        wire.faults.append(("PATCH", f"messages/{card['id']}", 400, 20009))
        await push(wire, wire.ann, card)
        await wire.until(lambda: "→" in words(card))
    assert len(refused(wire)) == 2
