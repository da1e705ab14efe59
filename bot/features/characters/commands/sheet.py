"""`/sheet`."""

from discord import app_commands

from bot.answering import Interaction, look
from bot.features.characters.cards.sheet import sheet_card
from bot.kit.replies import openly, privately
from bot.wiring.options import options
from engine.actions.characters import sheets
from engine.actions.turns import name_suggestions


@app_commands.command(description="Show a character's sheet")
@options(
    character=(
        "Whose, if not your active character's",
        lambda table, typed, _: name_suggestions.readable(table, typed),
    ),
    public="Post it for everyone, without the Memories' text",
)
async def sheet(interaction: Interaction, character: str | None = None, public: bool = False) -> None:
    await look(
        interaction,
        lambda table: sheets.sheet(table, character, public=public),
        openly(sheet_card) if public else privately(sheet_card),
    )
