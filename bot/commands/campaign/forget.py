from discord import app_commands

from bot.answering import Interaction, say
from bot.cards.campaign.data import confirm_forgetting
from bot.cards.kit.replies import private
from bot.commands.options import options


@app_commands.command(name="forget-me", description="Delete your characters and your part in the log; asks first")
@options(everywhere="In every server that has this bot, not only this one")
async def forget_me(interaction: Interaction, everywhere: bool = False) -> None:
    await say(interaction, private(confirm_forgetting(everywhere)))
