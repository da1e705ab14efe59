"""What the timer can learn of a channel: whether it is open, why it refused a post, and what the bot has said there."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

import discord

from bot.answering import install
from bot.answering.delivery import SEND_FAULTS, post_in
from bot.answering.exchange import Exchange
from bot.answering.host import Host
from bot.answering.turn_cards import MESSAGES_SEARCHED, move_below
from bot.kit.control import campaign_of
from bot.kit.parts import Card
from engine.game import nobody
from engine.records.deadlines import Why

_THREAD_IS_ARCHIVED, _THREAD_IS_LOCKED = 50083, 160005
_FOOTER = re.compile(r"^-# #(\d+)(?: · .*)?\Z", re.MULTILINE)


class Said(NamedTuple):
    """One of the bot's own messages."""

    message_id: int
    text: str
    campaigns: set[int | None]  # that its controls name

    def entry_shown(self, campaign: int) -> int | None:
        """The entry whose card it is, going by its last line, if it is a card of that campaign's."""
        found = _FOOTER.search(self.text)
        return int(found[1]) if found and campaign in self.campaigns else None


def why_refused(host: Host, guild_id: int, fault: BaseException) -> Why | None:
    """Name a fault that trying again will not mend. It is None for one that may pass."""
    if not isinstance(fault, discord.HTTPException) or fault.status == 429 or fault.status >= 500:
        return None
    if host.get_guild(guild_id) is None:
        return Why.NO_BOT_USER
    if fault.code in (_THREAD_IS_ARCHIVED, _THREAD_IS_LOCKED):
        return Why.LOCKED
    return {404: Why.DELETED, 403: Why.CLOSED}.get(fault.status, Why.DISCORD)


async def why_shut(host: Host, guild_id: int, channel_id: int) -> Why | None:
    """Say why nothing should be answered in a channel, if it can be seen without posting.

    It asks Discord, since the cache lacks archived threads. It raises one of `SEND_FAULTS` if Discord refuses.
    """
    found: Any = await host.http.get_channel(channel_id)
    thread = found.get("thread_metadata")
    if thread and thread.get("locked"):
        return Why.LOCKED
    guild = host.get_guild(guild_id)
    channel = guild.get_channel(int(found["parent_id"]) if thread else channel_id) if guild else None
    held = channel.permissions_for(guild.me) if guild and guild.me and channel else None
    return None if held is None or install.allows_posting(held, in_thread=bool(thread)) else Why.CLOSED


async def try_posting(exchange: Exchange, channel_id: int, card: Card) -> Why | None:
    """Post in a channel as the timer would, and say why if that failed. Any turn card there moves below it."""
    host, guild_id, campaign = exchange.host, exchange.actor.guild_id, exchange.delivery.campaign
    try:
        message_id = await post_in(host, guild_id, campaign, channel_id, card)
    except SEND_FAULTS as fault:
        return why_refused(host, guild_id, fault) or Why.DISCORD
    if channel_id == exchange.actor.channel_id:  # The exchange moves its own channel's card as it ends.
        exchange.delivery.last_message = message_id
    else:
        await move_below(host, nobody(guild_id, campaign, channel_id), message_id)
    return None


async def said_lately(host: Host, channel_id: int) -> list[Said] | None:
    """List the bot's latest messages in a channel, or return None if it may not read them."""
    messages: Any = await host.http.logs_from(channel_id, MESSAGES_SEARCHED)
    own = (each for each in messages if host.user and int(each["author"]["id"]) == host.user.id)
    return [_read(each) for each in own] if messages else None


def _read(message: Any) -> Said:
    parts = [message, *_within(message)]
    return Said(
        int(message["id"]),
        "\n".join(each["content"] for each in parts if each.get("content")),
        {campaign_of(each["custom_id"]) for each in parts if each.get("custom_id")},
    )


def _within(holder: Any) -> Iterator[Any]:
    for part in holder.get("components") or ():
        yield part
        yield from _within(part)
