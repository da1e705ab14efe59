"""`/dice`."""

from discord import app_commands

from bot.answering import Interaction, act
from bot.features.rolls.cards.plain_dice import plain_dice_card
from bot.kit.replies import openly
from bot.wiring.options import options
from engine.actions.rolls import plain_rolls


@app_commands.command(description="Roll plain dice, with no rules")
@options(roll="Such as 2d6, 1d3+1 or d100", secret="Show the result only to you and the GMs")
async def dice(interaction: Interaction, roll: str, note: str | None = None, secret: bool = False) -> None:
    await act(interaction, lambda table: plain_rolls.roll(table, roll, note, secret=secret), openly(plain_dice_card))
