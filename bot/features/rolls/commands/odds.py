"""`/odds`."""

from discord import app_commands

from bot.answering import Exchange, Interaction
from bot.features.rolls.cards.odds import odds_card
from bot.features.rolls.controls.panel import show_panel
from bot.kit.chart import odds_chart
from bot.kit.replies import private
from bot.wiring.options import WHOLE_ROLL, Bleed, PillarChoice, options, own_roll
from engine.actions.rolls import previews
from engine.actions.rolls.declaring import RollInput
from engine.rules.stakes import Stakes


@app_commands.command(description="The exact odds of a roll, with and without Bleed Dice and Desperation")
@options(check=(WHOLE_ROLL, own_roll))
async def odds(
    interaction: Interaction,
    check: str | None = None,
    tn: str | None = None,
    mods: str | None = None,
    bleed: Bleed = 0,
    desperation: bool = False,
    blaze: PillarChoice | None = None,
    character: str | None = None,
) -> None:
    typed = RollInput(
        check=check or "", tn=tn, mods=mods, stakes=Stakes(bleed, desperation, blaze), character=character
    )
    if not check:
        await show_panel(interaction, typed)
        return
    async with Exchange(interaction) as exchange:
        preview = (await exchange.look(lambda table: previews.preview(table, typed))).by_actor
        assert preview.declared
        comparison = await exchange.crunch(previews.compare, preview.declared.declaration)
        chart = await exchange.crunch(odds_chart, comparison, preview.obstacles)
        await exchange.send(
            private(odds_card(preview.declared, preview.character, comparison, chart, preview.obstacles))
        )
