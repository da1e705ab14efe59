from discord import app_commands

from bot.answering import Interaction, act
from bot.cards.roll import rolled
from bot.commands.options import Bleed, options
from engine.actions import rolling
from engine.actions.declaring import Stakes


@app_commands.command(description="Roll a check, and apply what follows")
@options()
async def roll(
    interaction: Interaction,
    check: str,
    tn: str | None = None,
    mods: str | None = None,
    bleed: Bleed = 0,
    desperation: bool = False,
    note: str | None = None,
    character: str | None = None,
) -> None:
    typed = rolling.Typed(
        check=check, tn=tn, mods=mods, stakes=Stakes(bleed, desperation), note=note, character=character
    )
    await act(interaction, lambda table: rolling.roll(table, typed), rolled)
