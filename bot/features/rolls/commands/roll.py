"""`/roll`."""

from discord import app_commands

from bot.answering import Interaction, act
from bot.features.rolls.cards.roll import rolled
from bot.features.rolls.controls.panel import show_panel
from bot.wiring.options import WHOLE_ROLL, Bleed, PillarChoice, options, own_roll
from engine.actions.rolls import declaring, roll_actions
from engine.rules.stakes import Stakes


@app_commands.command(description="Roll a check and apply what follows; bare, it opens a panel")
@options(check=(WHOLE_ROLL, own_roll), secret="Show the result only to you and the GMs")
async def roll(
    interaction: Interaction,
    check: str | None = None,
    tn: str | None = None,
    mods: str | None = None,
    bleed: Bleed = 0,
    desperation: bool = False,
    note: str | None = None,
    character: str | None = None,
    blaze: PillarChoice | None = None,
    secret: bool = False,
) -> None:
    typed = declaring.RollInput(
        check=check or "",
        tn=tn,
        mods=mods,
        stakes=Stakes(bleed, desperation, blaze),
        note=note,
        character=character,
        secret=secret,
    )
    if check:
        await act(interaction, lambda table: roll_actions.roll(table, typed), rolled)
    else:
        await show_panel(interaction, typed)
