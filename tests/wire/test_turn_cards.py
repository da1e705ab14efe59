"""A fight keeps one card, the newest, whatever delays it or kills the process."""

import asyncio
import sqlite3
from contextlib import closing

import pytest

from tests.support.process import words
from tests.wire.table import is_private, roll, saying, seat, shown


def turn_cards(wire):
    return saying(wire, "-# The Count · #")


async def alone(wire, name):
    await wire.until(lambda: [f"{name} acts now" in words(each) for each in turn_cards(wire)] == [True], 20)
    return turn_cards(wire)[0]


async def line_up(wire):
    """Caleb is up. Then come Mara and a bandit, both before his action would be over."""
    await seat(wire)
    await wire.ask(wire.gm, "character create", name="Bandit", sheet="Pool 4", npc=True)
    await settled(wire, wire.ask(wire.gm, "count start"))
    for name, tick in {"Caleb": 0, "Mara": 1, "Bandit": 1}.items():
        await settled(wire, wire.ask(wire.gm, "count add", npc=name, mods="+20"))
        await settled(wire, wire.ask(wire.gm, "count move", character=name, tick=tick))
    wire.notifications.clear()  # They were called to join.
    await wire.click(wire.gm, await shown(wire, "### The Count"), "Begin")
    await settled(wire, alone(wire, "Caleb"))


async def settled(wire, doing):
    """Wait until the fight's card is the last message, and the bot has nothing left to do about it."""
    await doing

    def last():
        return [each for each in wire.messages.values() if not is_private(each)][-1]

    await wire.until(lambda: "The Count" in last()["content"] and is_tidy(wire))


def is_tidy(wire):
    """Whether no turn card is due, and no older one is still noted."""
    return not stored(wire, "due_turn_cards") and not stored(wire, "card_copies")


def stored(wire, rows):
    with closing(sqlite3.connect(wire.folder / "data/veil-lead.db")) as database:
        return database.execute(f"SELECT count(*) FROM {rows}").fetchone()[0]


def is_pinged(member, card):
    return member["user"] in card["mentions"]


def rung(wire, member):
    return [each.text for each in wire.notifications if each.user == member["user"]["id"]]


def pass_the_turn(wire, name):
    return wire.slash(wire.gm, "count act", {"action": "interact", "character": name})


async def test_a_card_that_a_429_delays_does_not_outlast_a_later_turns(wire):
    async with wire.bot():
        await line_up(wire)
        await settled(wire, wire.ask(wire.gm, "count move", character="Mara", tick=2))
        wire.retry_after = 1
        wire.faults.append(("POST", "callback", 429, 0))
        slow = asyncio.create_task(pass_the_turn(wire, "Caleb"))
        await wire.until(lambda: not wire.faults)
        await asyncio.gather(slow, pass_the_turn(wire, "Bandit"))
        await wire.until(lambda: is_tidy(wire))
    card = await alone(wire, "Mara")
    assert is_pinged(wire.bob, card) and rung(wire, wire.bob) == [card["content"]]


@pytest.mark.parametrize("moment", ["before it is posted", "once it is posted", "before the old one is deleted"])
async def test_a_kill_just_after_a_turn_leaves_one_card_with_its_ping(wire, moment):
    async with wire.bot() as process:
        await line_up(wire)
        method, path = ("DELETE", "messages") if "deleted" in moment else ("POST", "callback")
        if moment.startswith("before"):
            wire.faults.append((method, path, 429, 0))
        wire.before_answering = lambda call: call.method == method and path in call.path and process.kill()
        passing = asyncio.create_task(pass_the_turn(wire, "Caleb"))
        await process.wait()
        passing.cancel()
    wire.before_answering = lambda call: None
    assert len(turn_cards(wire)) == (1 if moment == "before it is posted" else 2)
    async with wire.bot():
        await wire.until(lambda: is_tidy(wire), 20)
    assert is_pinged(wire.bob, await alone(wire, "Mara")) and len(rung(wire, wire.bob)) == 1


async def test_an_unrelated_roll_moves_the_card_down_and_rings_nobody_again(wire):
    async with wire.bot():
        await line_up(wire)
    async with wire.bot():
        await asyncio.sleep(3)  # discord.py waits 2 seconds for more servers before it is ready.
        first = await alone(wire, "Caleb")
        rolled = await roll(wire, wire.bob)
        await wire.until(lambda: first["id"] not in wire.messages)
    card = await alone(wire, "Caleb")
    assert int(card["id"]) > int(rolled["id"]) and is_pinged(wire.ann, card) and len(rung(wire, wire.ann)) == 1


async def test_the_last_card_before_a_kill_can_still_be_updated(wire):
    async with wire.bot() as process:
        await seat(wire)
        card = await roll(wire, wire.ann)
        await wire.until(lambda: stored(wire, f"entries WHERE message_id = {card['id']}"), 20)
        process.kill()
        await process.wait()
    async with wire.bot():
        await wire.ask(wire.gm, "gm undo")
        await wire.until(lambda: "undone" in words(card).lower())
