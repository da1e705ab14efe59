"""What people see on their phones: notifications, forms, names and commands."""

import asyncio

import pytest

from tests.support.process import words
from tests.support.standin import MENTION_EVERYONE
from tests.wire.table import push, refused, roll, saying, seat, shown


def user_id(member):
    return member["user"]["id"]


async def notified(wire, doing, count=1):
    wire.notifications.clear()
    await doing
    await wire.until(lambda: len(wire.notifications) >= count, 20)
    return {each.user: each.text for each in wire.notifications}


@pytest.mark.quick
async def test_a_phone_shows_each_form_as_it_was_sent(wire):
    async with wire.bot():
        await seat(wire)
        await wire.slash(wire.ann, "character edit")
        await wire.ask(wire.ann, "character edit", sheet="IRON 4")
        assert "IRON 4" in str(wire.on_a_phone(await wire.slash(wire.ann, "character edit")))

        request = (await wire.slash(wire.gm, "gm ask", {"check": "stealth"})).message
        assert "Scar" in str((await wire.click(wire.ann, request, "Options")).data)
        await wire.ask(wire.ann, "roll", check="ballistics", blaze="scar")
        second = await wire.click(wire.ann, request, "Options")
        assert "Scar" not in str(wire.on_a_phone(second))
        assert "Stealth" in await wire.answer(wire.submit(second, {}))


async def test_a_full_pool_pings_a_gm(wire):
    silent, loud = wire.add_role("Silent"), wire.add_role("Loud", mentionable=True)
    cat, dan, eve = wire.add_member("cat", silent), wire.add_member("dan", silent), wire.add_member("eve", loud)

    async def pinged_when_filled_by(gm):
        await wire.ask(gm, "tension clear")
        heard = await notified(wire, wire.ask(gm, "tension add", dice=6))
        assert all("The pool is full" in text for text in heard.values())
        return set(heard)

    async with wire.bot():
        assert await pinged_when_filled_by(wire.gm) == {user_id(wire.gm)}
        assert "can't ping the GM role" in await wire.ask(wire.gm, "gm setup", role=silent)
        assert await pinged_when_filled_by(cat) == {user_id(cat)}
        assert "I can ping the GM role" in await wire.ask(wire.gm, "gm setup", role=loud)
        assert await pinged_when_filled_by(wire.gm) == {user_id(eve)}
        wire.roles[0]["permissions"] = str(int(wire.roles[0]["permissions"]) | MENTION_EVERYONE)
        assert "I can ping the GM role" in await wire.ask(wire.gm, "gm setup", role=silent)
        assert await pinged_when_filled_by(wire.gm) == {user_id(cat), user_id(dan)}


async def test_a_ping_has_words_and_every_message_says_whom_it_may_ping(wire):
    async with wire.bot():
        await seat(wire)
        heard = await notified(wire, wire.ask(wire.gm, "gm ask", check="stealth"), 2)
        assert heard.keys() == {user_id(wire.ann), user_id(wire.bob)} and "Roll Stealth" in heard[user_id(wire.ann)]
        assert len(wire.notifications) == 2
        heard = await notified(wire, wire.ask(wire.ann, "attack", target="Mara", weapon="Peacemaker"))
        assert "attacks" in heard[user_id(wire.bob)]

        card = await roll(wire, wire.ann)
        await push(wire, wire.ann, card)
        await wire.until(lambda: "→" in words(card))
        await wire.ask(wire.gm, "count start")
        await wire.ask(wire.bob, "count join")
        await wire.ask(wire.bob, "count act", action="wait")
        await shown(wire, "acts now")
        await wire.ask(wire.gm, "count end")
        await wire.until(lambda: not saying(wire, "acts now"))
        await shown(wire, "The Count is over")
    assert not [each for each in wire.messages.values() if "acts now" in words(each) or "⚠️" in words(each)]
    bodies = [call.body.get("data", call.body) for call in wire.calls if isinstance(call.body, dict)]
    written = [body for body in bodies if "components" in body or "content" in body]
    assert written and all(body["allowed_mentions"]["parse"] == [] for body in written)
    assert all(each.text for each in wire.notifications) and not refused(wire)


async def test_a_slow_upload_is_deferred_first(wire):
    async with wire.bot():
        await seat(wire)
        wire.upload_seconds = 3.1
        asked = await asyncio.gather(
            wire.slash(wire.gm, "gm export"),
            wire.slash(wire.ann, "character export"),
            wire.slash(wire.ann, "odds", {"check": "6"}),
        )
        await wire.until(lambda: all(each.message.get("attachments") for each in asked), 30)
    assert not refused(wire)


async def test_changes_that_come_during_an_edit_share_the_next(wire):
    players = [wire.add_member(f"player{n}") for n in range(6)]
    async with wire.bot():
        for number, player in enumerate(players):
            await wire.ask(player, "character create", name=f"Rider {number}", sheet="IRON 2")
        card = (await wire.slash(wire.gm, "gm ask", {"check": "stealth"})).message
        await wire.until(lambda: wire.notifications)
        wire.edit_seconds = 2
        await asyncio.gather(*(wire.click(player, card, "Roll") for player in players))
        await wire.until(lambda: "of 6 succeeded" in words(card), 30)
    assert len([call for call in wire.calls if call.method == "PATCH" and call.path.endswith(card["id"])]) <= 2


async def test_nobody_shows_as_a_raw_id(wire):
    async with wire.bot():
        await seat(wire)
        await wire.ask(wire.gm, "track", what="strain", change="+1", character="Caleb")
        await wire.ask(wire.bob, "dice", roll="2d6")
        assert "Caleb \\@ann" in await wire.ask(wire.gm, "party")
        for command in ("log", "character list", "sheet"):
            assert "@ann" in await wire.ask(wire.ann, command)
    async with wire.bot():  # which has met nobody yet
        link = f"[@someone](<https://discord.com/users/{user_id(wire.ann)}>)"
        assert link in await wire.ask(wire.gm, "party") and link in await wire.ask(wire.gm, "log")
    assert not [each for each in wire.messages.values() if wire.raw_ids(each)]


async def test_commands_can_be_tapped_whichever_process_registered_them(wire):
    async with wire.bot():
        ids = {each["name"]: each["id"] for each in wire.commands["global"]}
        assert f"</character create:{ids['character']}>" in await wire.ask(wire.ann, "help")
    # Enough shards that the guild is not on the first.
    moment = int(wire.guild_id) >> 22
    count = next(count for count in range(2, 100) if moment % count)
    async with wire.bot(SHARD_COUNT=str(count), SHARD_IDS=str(moment % count)):
        assert f"</character create:{ids['character']}>" in await wire.ask(wire.ann, "sheet")
        listing = (await wire.slash(wire.ann, "help", {"topic": "commands"})).message
        assert f"</roll:{ids['roll']}>" in words(listing) and "`/" not in words(listing)
    assert [call.method for call in wire.calls].count("PUT") == 1 and not saying(wire, "…")
