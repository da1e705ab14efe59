"""`/help`."""

from discord import app_commands

from bot.answering import Interaction
from bot.features.overview.cards.help import Topic
from bot.features.overview.controls.help import show_help
from bot.wiring.options import options


@app_commands.command(name="help", description="How to play with this bot")
@options(topic="What to read about")
async def show(interaction: Interaction, topic: Topic = "start") -> None:
    await show_help(interaction, topic)
