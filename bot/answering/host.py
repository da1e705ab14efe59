"""The client, as much of it as answering needs."""

import asyncio
from typing import Any

import discord

from engine.game import Game
from engine.records.campaign import Actor


class Host(discord.AutoShardedClient):
    tree: discord.app_commands.CommandTree[Any]

    def __init__(self, game: Game, **options: Any) -> None:
        super().__init__(**options)
        self.game = game
        self.stopping = False
        self.in_flight = 0

    async def drain(self, seconds: float) -> None:
        """Turn new interactions away, and give those in flight time to be answered."""
        self.stopping = True
        for _ in range(int(seconds * 20)):
            if not self.in_flight:
                return
            await asyncio.sleep(0.05)


Interaction = discord.Interaction[Host]


def actor_of(interaction: Interaction, pressed_in: int | None = None) -> Actor:
    user = interaction.user
    return Actor(
        guild_id=interaction.guild_id or 0,
        user_id=user.id,
        # Member.roles drops any role that the cache lacks, as it does just after a start.
        role_ids=frozenset(user._roles) if isinstance(user, discord.Member) else frozenset(),
        manages_server=interaction.permissions.manage_guild or interaction.permissions.administrator,
        channel_id=interaction.channel_id,
        interaction_id=interaction.id,
        pressed_in=pressed_in,
    )
