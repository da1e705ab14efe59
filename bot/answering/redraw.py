"""Bring posted cards up to date."""

import asyncio
import logging
from collections.abc import Callable
from contextlib import suppress
from dataclasses import replace
from enum import Enum, auto
from functools import partial
from typing import Any, NamedTuple
from weakref import WeakValueDictionary

import discord

from bot.answering import render
from bot.answering.delivery import MISSING_ACCESS, SEND_FAULTS
from bot.answering.host import Host
from bot.kit.parts import Card, look_of, notice
from bot.kit.text import small
from bot.kit.uploads import without_pictures
from engine import jobs
from engine.actions.overview import live_cards
from engine.errors import Refusal, Unavailable
from engine.game import Done
from engine.records.calls import PostedCall
from engine.records.campaign import Actor
from engine.table.secrecy import where_it_belongs

MOST_POSTED_AFRESH = 3  # by one action, besides those that play is waiting on
_editing: WeakValueDictionary[tuple[int | None, int], asyncio.Lock] = WeakValueDictionary()  # by campaign and entry
_queued: set[tuple[int | None, int, int | None]] = set()  # each redraw that has yet to read its card
log = logging.getLogger(__name__)


class Edit(Enum):
    """How an attempt to edit a card ended."""

    MADE = auto()
    FAILED = auto()  # for now: the next change will try again
    DELETED = auto()
    OUT_OF_REACH = auto()


class Lost(NamedTuple):
    """A card whose message could not be edited, and so must be posted again. It is `live` if play waits on it."""

    card: Card
    live: bool
    message_id: int


async def update_cards(host: Host, actor: Actor, done: Done[Any]) -> list[Card]:
    """Update every card that an action put out of date. Returns those that must be posted afresh."""
    if not (done.redraw or done.spent_calls or done.tidy):
        return []
    actor, here = replace(actor, pressed_in=done.campaign), actor.channel_id
    lost = [each for number in done.redraw if (each := await redraw(host, actor, number, here))]
    for spent in done.spent_calls:
        await host.tidier.tidy(actor.guild_id, spent, partial(withdraw, host, actor.guild_id, spent))
    for number in done.tidy:
        await host.tidier.tidy(actor.guild_id, (done.campaign, number), partial(_tidy, host, actor, number))
    others = [each.card for each in lost if not each.live]
    return others[:MOST_POSTED_AFRESH] + [each.card for each in lost if each.live]


async def _tidy(host: Host, actor: Actor, number: int) -> None:
    with suppress(Refusal, Unavailable):  # This may run a while later, when the campaign has been erased.
        await redraw(host, actor, number, None)


def card_lock(campaign: int | None, number: int) -> asyncio.Lock:
    """The lock to hold from reading an entry's card until Discord has it."""
    return _editing.setdefault((campaign, number), asyncio.Lock())


async def redraw(host: Host, actor: Actor, number: int, repost_in: int | None) -> Lost | None:
    """Redraw every posted copy of an entry's card. Returns the card if it should be posted again in `repost_in`.

    Edits go one at a time, each read from the database after the last has landed, so the newest state wins. Changes
    that come during an edit share the next.
    """
    place = actor.pressed_in, number, repost_in
    if place in _queued:
        return None
    lock = card_lock(actor.pressed_in, number)
    _queued.add(place)
    try:
        await lock.acquire()
    finally:
        _queued.remove(place)
    try:
        return await _redraw_copies(host, actor, number, repost_in)
    finally:
        lock.release()


async def _redraw_copies(host: Host, actor: Actor, number: int, repost_in: int | None) -> Lost | None:
    """Edit each posted copy of an entry's card. Returns the card if the caller must post it again in `repost_in`."""
    lost, edited = None, []
    done = await host.game.look(actor, lambda table: where_it_belongs(table, live_cards.every_copy(table, number)))
    for copy in done.result:
        card = await asyncio.to_thread(host.cards.live, copy.view) if done.is_bulky else host.cards.live(copy.view)
        may_move = card.one_of_a_kind and copy.live and copy.channel_id == repost_in
        outcome = await edit(host, actor.guild_id, copy.channel_id, copy.message_id, card, done.campaign)
        if may_move and outcome is Edit.FAILED:  # 0.1.0's framed card fails so, as it can't become ordinary text.
            return Lost(card, True, copy.message_id)
        if outcome is Edit.MADE and copy.channel_id == repost_in:
            edited.append(copy.message_id)
        is_frozen = outcome is Edit.OUT_OF_REACH and copy is done.result[0] and card.shows is not None
        if copy.channel_id == repost_in and (is_frozen or (outcome is Edit.DELETED and copy.live)):
            lost = Lost(replace(card, ping_users=(), ping_roles=()), copy.live, copy.message_id)
            host.last_drawn[copy.message_id] = look_of(card)  # This stops a redraw close behind from posting it too.
    is_replaced = lost and any(message_id > lost.message_id for message_id in edited)  # by a copy further down
    return None if is_replaced else lost


async def withdraw(host: Host, guild_id: int, spent: PostedCall) -> None:
    """Replace a call that no longer holds with a line that says so."""
    card = host.cards.spent_call(spent.call)
    outcome = await edit(host, guild_id, spent.channel_id, spent.message_id, card, 0)
    if spent.call.topic == "erased":
        await jobs.note_blanking(host.game, guild_id, spent, may_work_later=outcome is Edit.FAILED)


async def blank_the_rest(host: Host, serves: Callable[[int], bool]) -> None:
    """Blank the erased entries' cards that a restart, a full queue or a refusal has left showing."""
    for guild_id, card in await jobs.cards_to_blank(host.game):
        if serves(guild_id):
            await host.tidier.tidy(guild_id, card, partial(withdraw, host, guild_id, card))


async def delete_card(host: Host, guild_id: int, channel_id: int, message_id: int) -> None:
    """Delete an old turn card, or empty it if it can't be deleted."""
    if not await _delete(host, channel_id, message_id):
        await edit(host, guild_id, channel_id, message_id, notice(small("The Count has moved on.")), 0)
    host.last_drawn.pop(message_id, None)


async def _delete(host: Host, channel_id: int, message_id: int) -> bool:
    in_the_channel = host.get_partial_messageable(channel_id).get_partial_message(message_id).delete
    ways = (None if host.reach.is_shut(channel_id) else in_the_channel, host.reach.deleters.pop(message_id, None))
    for way in filter(None, ways):
        try:
            await way()
        except discord.NotFound:
            return True
        except SEND_FAULTS as fault:
            log.info("Could not delete a card: %s", fault)
        else:
            return True
    return False


async def edit(host: Host, guild_id: int, channel_id: int, message_id: int, card: Card, campaign: int) -> Edit:
    """Make a posted message show this card, unless it already does."""
    if host.last_drawn.get(message_id) == look_of(card):
        return Edit.MADE
    host.last_drawn.pop(message_id, None)
    finished = host.wording.finished(card, guild_id, editing=True)
    outcome = Edit.FAILED
    if (bare := without_pictures(finished)) is not finished:
        if host.reach.takes_files(channel_id):
            outcome = await _edit(host, channel_id, message_id, finished, campaign)
        finished = bare
    if outcome in (Edit.FAILED, Edit.OUT_OF_REACH):  # A picture must never keep a card from being redrawn.
        outcome = await _edit(host, channel_id, message_id, finished, campaign)
    if outcome is Edit.MADE:
        host.last_drawn[message_id] = look_of(card)
    return outcome


async def _edit(host: Host, channel_id: int, message_id: int, card: Card, campaign: int) -> Edit:
    def parts() -> dict[str, Any]:
        """Render the card afresh for each request, since a request uses up its files."""
        return render.message(card, campaign, editing=True)

    outcome = await _through_channel(host, channel_id, message_id, parts())
    return await _through_interaction(host, message_id, parts()) if outcome is Edit.OUT_OF_REACH else outcome


async def _through_channel(host: Host, channel_id: int, message_id: int, parts: dict[str, Any]) -> Edit:
    if host.reach.is_shut(channel_id):
        return Edit.OUT_OF_REACH
    try:
        await host.get_partial_messageable(channel_id).get_partial_message(message_id).edit(**parts)
    except SEND_FAULTS as fault:
        log.info("Could not update a card: %s", fault)
        if isinstance(fault, discord.Forbidden):
            if fault.code == MISSING_ACCESS:
                host.reach.shut(channel_id)
            return Edit.OUT_OF_REACH
        return Edit.DELETED if isinstance(fault, discord.NotFound) else Edit.FAILED
    return Edit.MADE


async def _through_interaction(host: Host, message_id: int, parts: dict[str, Any]) -> Edit:
    editor = host.reach.editors.get(message_id)
    if editor is None:
        return Edit.OUT_OF_REACH
    try:
        await editor(**parts)
    except SEND_FAULTS as fault:
        log.info("Could not update a card through its interaction: %s", fault)
        host.reach.editors.pop(message_id, None)
        return Edit.OUT_OF_REACH
    return Edit.MADE
