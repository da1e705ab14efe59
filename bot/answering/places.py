"""Where a channel lies: a thread is in a channel, and a channel in a category."""

from typing import Any

import discord
from discord import app_commands

from engine.records.campaign import Place


def may_read(interaction: discord.Interaction[Any], channel_id: int) -> bool:
    """Whether an interaction's user is known to be able to read a channel's past messages.

    That cannot be told for a private thread, for one that is archived, or for a channel that the bot cannot see.
    """
    guild, user = interaction.client.get_guild(interaction.guild_id or 0), interaction.user
    channel = guild.get_channel_or_thread(channel_id) if guild else None
    if isinstance(channel, discord.Thread):
        channel = None if channel.is_private() else channel.parent
    if channel is None or not isinstance(user, discord.Member):
        return False
    theirs = channel.permissions_for(user)
    return bool(theirs.view_channel and theirs.read_message_history)


def place_of(interaction: discord.Interaction[Any], channel: object) -> Place:
    """Work out what a channel lies within. `channel` is the interaction's own, or one that was picked in an option."""
    if isinstance(channel, discord.Thread | app_commands.AppCommandThread):
        # An interaction names a thread's channel, but only the cache knows that channel's category.
        guild = interaction.client.get_guild(interaction.guild_id or 0)
        parent = guild.get_channel(channel.parent_id) if guild else None
        category = (parent.category_id,) if parent and parent.category_id else ()
        return Place(channel.id, (channel.parent_id, *category), is_placed=parent is not None)
    if isinstance(channel, discord.abc.GuildChannel | app_commands.AppCommandChannel):
        within = (channel.category_id,) if channel.category_id else ()
        return Place(channel.id, within, is_a_category=channel.type is discord.ChannelType.category)
    return Place(interaction.channel_id)
