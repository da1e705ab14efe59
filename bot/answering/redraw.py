"""Bring posted cards up to date."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord

from bot.answering import render
from bot.answering.delivery import SEND_FAULTS
from bot.answering.host import Host
from bot.cards.campaign.tension import spent_pool_call
from bot.cards.kit.parts import Card, look_of
from bot.cards.news import live_card
from engine.queries import live_cards
from engine.records.calls import PostedCall
from engine.records.campaign import Actor
from engine.table.secrecy import for_the_table

_editing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
log = logging.getLogger(__name__)


async def redraw(host: Host, actor: Actor, number: int) -> Card | None:
    """One edit at a time, each read from the database after the last has landed, so the newest state wins.

    Returns the card if play still needs its buttons, and it is gone from this channel or out of the bot's reach.
    """
    lost = None
    async with _editing.setdefault((actor.guild_id, number), asyncio.Lock()):
        done = await host.game.look(actor, lambda table: for_the_table(table, live_cards.every_copy(table, number)))
        for copy in done.result:
            card = live_card(copy.view)
            is_there = await edit(host, copy.channel_id, copy.message_id, card, done.campaign)
            if not is_there and copy.live and copy.channel_id == actor.channel_id:
                lost = card
    return lost


async def withdraw(host: Host, spent: PostedCall) -> None:
    """A turn's call is ordinary text, which stays."""
    await edit(host, spent.channel_id, spent.message_id, spent_pool_call() if spent.call.topic == "pool" else None, 0)


async def edit(host: Host, channel_id: int, message_id: int, card: Card | None, campaign: int) -> bool:
    """With no card, only takes the controls off. False if the message is deleted, or the bot cannot see it."""
    if card and host.last_drawn.get(message_id) == look_of(card):
        return True
    message = host.get_partial_messageable(channel_id).get_partial_message(message_id)
    host.last_drawn.pop(message_id, None)
    try:
        await message.edit(**(render.message(card, campaign, editing=True) if card else {"view": None}))
    except SEND_FAULTS as fault:
        log.info("Could not update a card: %s", fault)
        return not isinstance(fault, discord.NotFound | discord.Forbidden)
    if card:
        host.last_drawn[message_id] = look_of(card)
    return True
