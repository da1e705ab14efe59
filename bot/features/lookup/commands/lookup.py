"""`/lookup`."""

from discord import app_commands

from bot.answering import Interaction, look
from bot.features.lookup.cards.articles import found_card
from bot.kit.replies import privately
from bot.wiring.options import options
from engine.actions.lookup import searching


@app_commands.command(
    name="lookup", description="Explain a Talent, condition, item or term of the game, or open a note"
)
@options(name=("What to explain, such as Mettle or Dead Eye", lambda table, typed, _: searching.names(table, typed)))
async def lookup(interaction: Interaction, name: str) -> None:
    await look(interaction, lambda table: searching.explain(table, name), privately(found_card))
