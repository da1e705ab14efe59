"""Play where the bot user cannot see, or cannot answer."""

import sqlite3
from contextlib import closing

import pytest

from tests.support.process import words
from tests.support.standin import ATTACH, CONNECT, SEND, VIEW, VOICE
from tests.wire.table import is_private, pick, push, refused, roll, saying, seat, shown

ADVICE = "I can't keep cards up to date here"
MENDED_BY = {"private channel": "View Channel", "private thread": "Mention me in it", "no bot user": "oauth2/authorize"}
MENDED_BY["voice channel"] = "I lack Connect"


@pytest.mark.parametrize("place", MENDED_BY)
async def test_cards_stay_true_where_the_bot_cannot_see(wire, place):
    wire.has_bot_user = place != "no bot user"
    wire.denied = {"private channel": VIEW, "voice channel": CONNECT}.get(place, 0)
    if place == "voice channel":
        wire.channel |= {"type": VOICE, "bitrate": 64000, "user_limit": 0}
    async with wire.bot():
        if place == "private thread":
            wire.enter_thread(private=True)
        await seat(wire)
        card = await roll(wire, wire.ann)
        await push(wire, wire.ann, card)
        await wire.until(lambda: "→" in words(card))

        old = await roll(wire, wire.bob)
        before = words(old)
        wire.expire_tokens()
        pushed = await push(wire, wire.bob, old)
        await wire.until(lambda: any("Mara · " in words(each) and "~~→" in words(each) for each in pushed.followups))
        assert words(old) == before and not saying(wire, "updated") and not saying(wire, ADVICE)
        afresh = pushed.followups[-1]
        await wire.slash(wire.gm, "gm undo")
        await wire.until(lambda: "~~→" not in words(afresh))

        request = (await wire.slash(wire.gm, "gm ask", {"check": "stealth"})).message
        advice = await shown(wire, ADVICE)
        assert is_private(advice) and MENDED_BY[place] in words(advice)
        await wire.until(lambda: wire.notifications)
        wire.expire_tokens()
        await wire.click(wire.gm, request, "Close")  # a press brings a token of its own
        await wire.until(lambda: "closed" in words(request))
        assert MENDED_BY[place] in await wire.ask(wire.gm, "gm setup")
    assert len(saying(wire, ADVICE)) == 1
    assert len([call for call in refused(wire) if call.status == 403]) == (place == "private thread")


async def test_presses_on_a_frozen_card_share_one_fresh_copy(wire):
    wire.denied = VIEW
    async with wire.bot():
        await seat(wire)
        request = (await wire.slash(wire.gm, "gm ask", {"check": "stealth"})).message
        await wire.until(lambda: wire.notifications)
        wire.expire_tokens()
        await wire.click(wire.ann, request, "Roll")
        await wire.until(lambda: len(saying(wire, "### 🎲 Roll Stealth")) == 2)
        fresh = saying(wire, "### 🎲 Roll Stealth")[-1]
        await wire.click(wire.bob, request, "Roll")
        await wire.until(lambda: "Waiting" not in words(fresh))
    assert len(saying(wire, "### 🎲 Roll Stealth")) == 2


async def test_cards_are_edited_in_place_again_once_access_is_granted(wire):
    wire.denied = VIEW
    async with wire.bot():
        await seat(wire)
        card = await roll(wire, wire.ann)
        wire.expire_tokens()
        wire.denied = 0
        await push(wire, wire.ann, card)
        await wire.until(lambda: "→" in words(card))


async def test_a_look_up_or_autocomplete_keeps_a_server_that_lacks_the_bot_user(wire):
    def standing():
        with closing(sqlite3.connect(wire.folder / "data/veil-lead.db")) as database:
            return database.execute("SELECT max(days_left) FROM absences").fetchone()[0]

    async with wire.bot():
        await seat(wire)
    wire.has_bot_user = False
    async with wire.bot():
        await wire.until(lambda: standing() == 30, 30)
        await wire.slash(wire.ann, "roll", {"check": "bal"}, focus="check")
        await wire.until(lambda: standing() == 365)

        exported = await wire.slash(wire.gm, "gm export")
        await wire.until(lambda: exported.message["attachments"], 20)
        (file,) = exported.message["attachments"]
        await wire.slash(wire.gm, "gm import", {"file": (file["filename"], wire.cdn[file["id"]])})
        await wire.click(wire.gm, await shown(wire, "replaces the campaign"), "Confirm")
        await shown(wire, ADVICE)  # which follows the GM's first action here
        assert standing() == 365


async def test_a_locked_thread_changes_nothing(wire):
    async with wire.bot():
        table = wire.channel
        wire.enter_thread(locked=True)
        assert "thread is locked" in await wire.ask(wire.gm, "tension add")
        wire.enter_thread(locked=True, archived=True)
        assert (await wire.slash(wire.gm, "tension add")).latency is None
        wire.channel = table
        assert "Tension 0/6" in await wire.ask(wire.gm, "tension show")


async def test_what_a_private_menu_makes_is_a_message_of_its_own(wire):
    async def panel_roll():
        panel = (await wire.slash(wire.ann, "roll")).message
        await pick(wire, wire.ann, panel, "Ballistics")
        return await wire.click(wire.ann, panel, "Roll")

    async with wire.bot():
        await seat(wire)
        await panel_roll()
        await push(wire, wire.ann, await shown(wire, "-# #3"))
        await shown(wire, "Pushes")
        assert not [each for each in wire.messages.values() if each.get("answers_a_private_message")]
        wire.denied = SEND
        rolled = await panel_roll()
        await wire.until(lambda: rolled.followups)
        assert "Ballistics" in words(rolled.followups[0]) and not is_private(rolled.followups[0])
    assert not refused(wire)


async def test_setup_checks_the_permissions_here(wire):
    async with wire.bot():
        assert "❌" not in await wire.ask(wire.gm, "gm setup")
        wire.denied = SEND | ATTACH
        assert "I lack Send Messages and Attach Files here" in await wire.ask(wire.gm, "gm setup")
        answer = await wire.ask(wire.ann, "odds", check="6")
        assert "%" in answer and "did not take the file" in answer


async def test_connect_is_asked_for_only_in_a_voice_channel(wire):
    wire.denied = CONNECT
    async with wire.bot():
        assert "❌" not in await wire.ask(wire.gm, "gm setup")


async def test_a_thread_needs_only_the_fields_that_discord_documents(wire):
    async with wire.bot():
        await wire.ask(wire.gm, "campaign create", name="Salt")
        table = wire.channel
        wire.enter_thread()
        documented = {key: wire.channel[key] for key in ("id", "name", "type", "thread_metadata", "parent_id")}
        thread, wire.channel = documented | {"permissions": wire.gm["permissions"]}, table
        bound = await wire.answer(wire.slash(wire.gm, "campaign bind", {"name": "Main", "channel": thread}))
        assert f"<#{thread['id']}> now plays Main" in bound
        wire.channel = thread
        assert "now plays Salt" in await wire.ask(wire.gm, "campaign unbind")
