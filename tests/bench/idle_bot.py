"""A discord.py bot whose one command does nothing: the floor."""

import os

import discord


def main():
    client = discord.Client(intents=discord.Intents(guilds=True))
    tree = discord.app_commands.CommandTree(client)

    @tree.command(description="Nothing")
    async def roll(interaction: discord.Interaction, check: str):
        await interaction.response.send_message("Nothing")

    client.setup_hook = tree.sync
    client.run(os.environ["DISCORD_TOKEN"], log_handler=None)
