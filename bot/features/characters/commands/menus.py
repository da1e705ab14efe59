"""A person's sheet, from the Apps menu."""

import discord
from discord import app_commands

from bot.answering import Interaction, look
from bot.features.characters.cards.sheet import sheet_card
from bot.kit.replies import privately
from engine.actions.characters import sheets


@app_commands.context_menu(name="Sheet")
async def sheet(interaction: Interaction, person: discord.User) -> None:
    await look(interaction, lambda table: sheets.sheet_of(table, person.id), privately(sheet_card))
