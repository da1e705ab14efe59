"""What the bot may do where an interaction came from."""

from typing import Any

import discord

from bot.kit.install import Install, RoleState

# Replies need none of these. Editing a card later, showing a chart or an export, and finding a turn card after a
# crash do.
PERMISSIONS = discord.Permissions(
    view_channel=True,
    send_messages=True,
    send_messages_in_threads=True,
    embed_links=True,
    attach_files=True,
    read_message_history=True,
)
_VOICE_TYPES = (discord.ChannelType.voice, discord.ChannelType.stage_voice)
_Interaction = discord.Interaction[Any]


def invite_url(client: discord.Client) -> str:
    return discord.utils.oauth_url(client.application_id or 0, permissions=PERMISSIONS)


def has_bot_user(interaction: _Interaction) -> bool:
    """Whether the bot is a member of the server, which may have installed only its commands."""
    return interaction.client.get_guild(interaction.guild_id) is not None


def sees_channel(interaction: _Interaction) -> bool:
    """Whether the bot can see the channel.

    In a private thread it must also be a member, which an interaction does not tell.
    """
    return interaction.app_permissions.view_channel and not _lacks_connect(interaction) and has_bot_user(interaction)


def _lacks_connect(interaction: _Interaction) -> bool:
    """Whether this is the chat of a voice or stage channel, which is closed to a bot without Connect."""
    is_voice = interaction.channel is not None and interaction.channel.type in _VOICE_TYPES
    return is_voice and not interaction.app_permissions.connect


def in_private_thread(interaction: _Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.is_private()


def in_locked_thread(interaction: _Interaction) -> bool:
    return isinstance(interaction.channel, discord.Thread) and interaction.channel.locked


def may_post(interaction: _Interaction) -> bool:
    """Whether the bot can post in the channel by itself, and not only answer."""
    held, in_thread = interaction.app_permissions, isinstance(interaction.channel, discord.Thread)
    return sees_channel(interaction) and allows_posting(held, in_thread=in_thread)


def allows_posting(held: discord.Permissions, *, in_thread: bool) -> bool:
    """Whether these permissions let the bot post in a channel, or in one of its threads."""
    return held.view_channel and (held.send_messages_in_threads if in_thread else held.send_messages)


def role_state(interaction: _Interaction, role_id: int) -> RoleState:
    """Whether a role still exists, and whether a ping from the bot would reach it."""
    guild = interaction.guild
    if guild is None or guild.unavailable or not has_bot_user(interaction):
        return "unknown"
    role = guild.get_role(role_id)
    if role is None:
        return "deleted"
    return "pingable" if role.mentionable or interaction.app_permissions.mention_everyone else "silent"


def examine(interaction: _Interaction, gm_role_id: int | None = None) -> Install:
    """Check the bot's membership and permissions here, and whether it can ping the GM role."""
    held, channel, guild = interaction.app_permissions, interaction.channel, interaction.guild
    needed = {
        "View Channel": held.view_channel,
        "Connect": not _lacks_connect(interaction),
        "Send Messages": held.send_messages or isinstance(channel, discord.Thread),
        "Send Messages in Threads": held.send_messages_in_threads,
        "Embed Links": held.embed_links,
        "Attach Files": held.attach_files,
        "Read Message History": held.read_message_history,
    }
    # Discord tells a bot of a private thread only once it can see it.
    is_told = guild is not None and guild.get_thread(interaction.channel_id or 0) is not None
    return Install(
        invite=None if has_bot_user(interaction) else invite_url(interaction.client),
        lacking=[name for name, has_it in needed.items() if not has_it],
        outside_thread=in_private_thread(interaction) and not is_told,
        can_post=may_post(interaction) and (is_told or not in_private_thread(interaction)),
        role=role_state(interaction, gm_role_id) if gm_role_id else None,
    )
