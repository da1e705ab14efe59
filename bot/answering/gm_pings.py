"""Turn a card's call for the GM into a ping that reaches someone."""

import re
from dataclasses import replace

import discord

from bot.kit.parts import Card
from bot.kit.text import dotted

_FIRST_LINE = re.compile(r"^(?!### ).+", re.MULTILINE)


def addressed(card: Card, guild: discord.Guild | None, held: discord.Permissions) -> Card:
    """The card with its `ping_gm` resolved, given the permissions that the bot holds in the channel.

    It pings the GM role if that would reach it, or else whoever last acted as a GM, or else the server's owner.
    Ordinary text gets the mention on its first line after any heading. A framed card's is in the message that follows.
    """
    if (call := card.ping_gm) is None:
        return card
    role = guild.get_role(call.role_id or 0) if guild else None
    if role and (role.mentionable or held.mention_everyone):
        card, mention = replace(card, ping_roles=[role.id]), f"<@&{role.id}>"
    elif user_id := call.user_id or (guild.owner_id if guild else None):
        card, mention = replace(card, ping_users=list(dict.fromkeys([user_id, *card.ping_users]))), f"<@{user_id}>"
    else:
        return replace(card, ping_gm=None)
    text, *rest = card.blocks
    if card.tone is None and isinstance(text, str) and mention not in text:
        text = _FIRST_LINE.sub(lambda line: _followed_by(line[0], mention), text, count=1)
    return replace(card, blocks=[text, *rest], ping_gm=None)


def _followed_by(line: str, mention: str) -> str:
    return f"{line} {mention}" if line.rstrip("*").endswith(".") else dotted(line, mention)


def addressed_in(card: Card, guild: discord.Guild | None, channel_id: int) -> Card:
    """Do as `addressed`, with no interaction to say what the bot may do in the channel."""
    channel = guild.get_channel_or_thread(channel_id) if guild and card.ping_gm else None
    held = discord.Permissions.none()
    if guild and channel and guild.me and (not isinstance(channel, discord.Thread) or channel.parent):
        held = channel.permissions_for(guild.me)
    return addressed(card, guild, held)
