import discord
from discord import app_commands

from bot.answering import Interaction, act
from bot.cards.settings import settings_shown
from bot.commands.options import options
from engine.actions.setup import setup as change_settings
from engine.rules.editions import EditionName

group = app_commands.Group(name="gm", description="Run the game")


@group.command(description="Manage Server: choose the GM role and the edition, or see them")
@options(role="Members with this role are GMs", edition="Which text of Chapter 4 to play by")
async def setup(interaction: Interaction, role: discord.Role | None = None, edition: EditionName | None = None) -> None:
    await act(interaction, lambda table: change_settings(table, role.id if role else None, edition), settings_shown)
