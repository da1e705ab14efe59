"""`/forget-me`."""

from discord import app_commands

from bot.answering import Interaction, say
from bot.features.campaign.cards.data import confirm_forgetting
from bot.kit.replies import private
from bot.wiring.options import options


@app_commands.command(name="forget-me", description="Delete your characters and your part in the log; asks first")
@options(everywhere="In every server that has this bot, not only this one")
async def forget_me(interaction: Interaction, everywhere: bool = False) -> None:
    await say(interaction, private(confirm_forgetting(everywhere)))
