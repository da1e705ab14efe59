"""`/downtime`."""

from discord import app_commands

from bot.answering import Interaction, act
from bot.kit.reports import reported
from bot.wiring.options import OneOf, options
from engine.actions.scenes import rests
from engine.rules.sheets.advancement import Downtime

DowntimeChoice = app_commands.Transform[Downtime, OneOf(Downtime)]


@app_commands.command(description="Spend a day of Downtime")
@options(action="recover: a night in camp. vice or anchoring: less Erosion. work: Scrip")
async def downtime(interaction: Interaction, action: DowntimeChoice, character: str | None = None) -> None:
    await act(interaction, lambda table: rests.downtime(table, action, character), reported)
