from discord import app_commands

from bot.answering import Interaction
from bot.cards.help import Topic
from bot.commands.options import options
from bot.controls.help import show_help


@app_commands.command(name="help", description="How to play with this bot")
@options(topic="What to read about")
async def show(interaction: Interaction, topic: Topic = "start") -> None:
    await show_help(interaction, topic)
