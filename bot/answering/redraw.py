"""Bring a posted card up to date."""

import asyncio
import logging
from weakref import WeakValueDictionary

import discord

from bot.answering import render
from bot.answering.delivery import SEND_FAULTS, Delivery
from bot.cards.news import live_card
from engine.queries.live_cards import posted
from engine.records.campaign import Actor

_editing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
log = logging.getLogger(__name__)


async def redraw(delivery: Delivery, actor: Actor, number: int) -> None:
    """One edit at a time, each read from the database after the last has landed, so the newest state wins."""
    host = delivery.interaction.client
    async with _editing.setdefault((actor.guild_id, number), asyncio.Lock()):
        done = await host.game.look(actor, lambda table: posted(table, number))
        if done.result is None:
            return
        channel_id, card = done.result.channel_id, live_card(done.result.view)
        message = host.get_partial_messageable(channel_id).get_partial_message(done.result.message_id)
        try:
            await message.edit(**render.message(card, done.campaign, editing=True))
        except SEND_FAULTS as fault:
            log.info("Could not update card #%s: %s", number, fault)
            # Deleted, or in a channel that the bot can answer in but not see. Play still needs its buttons.
            if (
                done.result.live
                and channel_id == actor.channel_id
                and isinstance(fault, discord.NotFound | discord.Forbidden)
            ):
                await delivery.announce(card)
