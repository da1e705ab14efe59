from discord import app_commands

from bot.answering import Exchange, Interaction
from bot.cards.kit.parts import private
from bot.cards.rolls.chart import odds_chart
from bot.cards.rolls.odds import odds_card
from bot.commands.options import Bleed, PillarName, options, stakes
from bot.controls.panel import show_panel
from engine.mechanics.rolls.declaring import RollInput
from engine.queries import previews


@app_commands.command(description="The exact odds of a roll, with and without Bleed Dice and Desperation")
@options()
async def odds(
    interaction: Interaction,
    check: str | None = None,
    tn: str | None = None,
    mods: str | None = None,
    bleed: Bleed = 0,
    desperation: bool = False,
    blaze: PillarName | None = None,
    character: str | None = None,
) -> None:
    typed = RollInput(
        check=check or "", tn=tn, mods=mods, stakes=stakes(bleed, desperation, blaze), character=character
    )
    if not check:
        await show_panel(interaction, typed)
        return
    async with Exchange(interaction) as exchange:
        prospect = await exchange.look(lambda table: previews.preview(table, typed))
        assert prospect.declared
        comparison = await exchange.host.crunch(previews.compare, prospect.declared.declaration)
        chart = await exchange.host.crunch(odds_chart, comparison)
        await exchange.send(private(odds_card(prospect.declared, prospect.character, comparison, chart)))
