"""Fill in the fields of a channel that discord.py requires, but that Discord does not promise in an interaction."""

from typing import Any

import discord

_DEFAULTS = {"name": "", "position": 0, "owner_id": 0, "member_count": 0, "message_count": 0}
_VOICE_DEFAULTS = {"bitrate": 0, "user_limit": 0}


def accept_partial_channels(client: discord.Client) -> None:
    """Complete each interaction before discord.py parses it. It has no public hook that early."""
    parsers = client._connection.parsers
    parse = parsers["INTERACTION_CREATE"]

    def complete_and_parse(interaction: dict[str, Any]) -> None:
        picked = interaction.get("data", {}).get("resolved", {}).get("channels", {})
        for channel in filter(None, (interaction.get("channel"), *picked.values())):
            channel.update(_DEFAULTS | _VOICE_DEFAULTS | channel)
        parse(interaction)

    parsers["INTERACTION_CREATE"] = complete_and_parse
