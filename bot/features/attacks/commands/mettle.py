"""`/mettle`."""

from typing import Literal

from discord import app_commands

from bot.answering import Interaction, act
from bot.kit.reports import reported
from bot.wiring.options import options
from engine.actions.attacks import mettle as spends
from engine.rules.sheets.mettle import Reaction
from engine.table.table import Report, Table


@app_commands.command(description="Spend Mettle on a Reaction, or to shake off Suppressed")
@options(action="What to do; my-turn is free, and renews your Reaction")
async def mettle(
    interaction: Interaction,
    action: Literal["dive", "dodge", "parry", "intercept", "shake-off", "my-turn"],
    character: str | None = None,
) -> None:
    def spend(table: Table) -> Report:
        if action == "shake-off":
            return spends.shake_off(table, character)
        if action == "my-turn":
            return spends.my_turn(table, character)
        return spends.react(table, Reaction(action.capitalize()), character)

    await act(interaction, spend, reported)
