"""Where a channel lies, and who can read it. A thread is in a channel, and a channel in a category."""

from dataclasses import replace
from typing import Any

import discord
from discord import app_commands

from engine.records.campaign import Place
from engine.records.walls import ADMINISTRATOR, EVERYONE, READ, VIEW, Grants, Overwrite, Server, Wall, mark_of

# Discord gives a channel that the bot cannot see these overwrites, in place of its own.
_HIDDEN = [Overwrite(EVERYONE, 0, VIEW)]
_MATTER = READ | ADMINISTRATOR


class CachedServer(Server):
    """What discord.py's cache says of a server. It has nothing on one that installed the app without its bot user."""

    def __init__(self, guild: discord.Guild | None, channel: object = None) -> None:
        """`channel` is an interaction's own, which may be a thread that the cache lacks."""
        self._guild, self._thread = guild, channel if isinstance(channel, discord.Thread) else None

    def wall_of(self, place: int, remembered: Wall) -> Wall:
        guild = self._guild
        if guild and (channel := guild.get_channel(place)):
            return _wall_round(channel, is_private=False)
        if thread := self._thread if self._thread and self._thread.id == place else guild and guild.get_thread(place):
            remembered = replace(remembered, channel=thread.parent_id, is_private=thread.is_private())
        parent = guild.get_channel(remembered.channel) if guild else None
        return _wall_round(parent, is_private=remembered.is_private) if parent else remembered

    def grants(self) -> Grants:
        roles = (each for each in self._guild.roles if not each.is_bot_managed()) if self._guild else ()
        return {EVERYONE if each.is_default() else each.id: each.permissions.value & _MATTER for each in roles}


def _wall_round(channel: discord.abc.GuildChannel, *, is_private: bool) -> Wall:
    """Read a channel's wall from its overwrites. Bots' are left out, since they are not at the table."""
    guild, roles, people, has_bots = channel.guild, [], [], False
    # The public `overwrites` builds a Permissions object for each, which every roll would pay for.
    for each in channel._overwrites:
        allow, deny = each.allow & READ, each.deny & READ
        if not (allow or deny):
            continue
        if each.id == channel._state.self_id or ((role := guild.get_role(each.id)) and role.is_bot_managed()):
            has_bots = True
        elif each.is_role():
            roles.append(Overwrite(EVERYONE if each.id == guild.id else each.id, allow, deny))
        else:
            people.append(Overwrite(mark_of(each.id), allow, deny))
    if roles == _HIDDEN and not (people or has_bots):
        return Wall(channel.id, is_private, is_hidden=True)
    return Wall(channel.id, is_private, roles=tuple(sorted(roles)), people=tuple(sorted(people)))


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
