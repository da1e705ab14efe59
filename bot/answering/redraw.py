"""Bring posted cards up to date."""

import asyncio
import logging
from contextlib import suppress
from functools import partial
from typing import Any
from weakref import WeakValueDictionary

import discord

from bot.answering import render
from bot.answering.delivery import SEND_FAULTS
from bot.answering.host import Host
from bot.cards.campaign.data import erased_card
from bot.cards.campaign.tension import spent_pool_call
from bot.cards.kit.parts import Card, look_of
from bot.cards.news import live_card
from engine.errors import Refusal, Unavailable
from engine.game import Done
from engine.queries import live_cards
from engine.records.calls import PostedCall
from engine.records.campaign import Actor
from engine.table.secrecy import for_the_table

_editing: WeakValueDictionary[tuple[int, int], asyncio.Lock] = WeakValueDictionary()
log = logging.getLogger(__name__)


async def update_cards(host: Host, actor: Actor, done: Done[Any]) -> list[Card]:
    """Every card that an action put out of date. Returns those that must be posted afresh."""
    lost = [await redraw(host, actor, number) for number in done.redraw]
    for spent in done.spent_calls:
        await host.tidier.tidy(actor.guild_id, spent, partial(withdraw, host, spent))
    for number in done.tidy:
        await host.tidier.tidy(actor.guild_id, number, partial(_tidy, host, actor, number))
    return [card for card in lost if card]


async def _tidy(host: Host, actor: Actor, number: int) -> None:
    with suppress(Refusal, Unavailable):  # it may be some while later, with the campaign erased
        await redraw(host, actor, number)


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
    card = {"pool": spent_pool_call(), "erased": erased_card(), "turn": None}[spent.call.topic]
    await edit(host, spent.channel_id, spent.message_id, card, 0)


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
