from discord import app_commands

from bot.answering import Interaction, look
from bot.cards.parts import Reply
from bot.cards.sheet import sheet_card
from bot.commands.options import options
from engine.actions import suggest, viewing


@app_commands.command(description="Show a character's sheet")
@options(
    character=("Whose, if not your active character's", lambda table, typed, _: suggest.readable(table, typed)),
    public="Post it for everyone, without the Memories' text",
)
async def sheet(interaction: Interaction, character: str | None = None, public: bool = False) -> None:
    await look(
        interaction,
        lambda table: viewing.sheet(table, character, public=public),
        lambda view: Reply(sheet_card(view), private=not public),
    )
