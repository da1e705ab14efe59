"""Build a character by tapping."""

from bot.answering import Interaction, look
from bot.cards.kit.replies import privately
from bot.cards.sheets.builder import first_card
from bot.commands.options import options
from bot.commands.sheets.character import group
from engine.actions.characters import characters


@group.command(description="Build a starting character, tap by tap")
@options(name="The character's name")
async def build(interaction: Interaction, name: str) -> None:
    await look(interaction, lambda table: characters.free_name(table, name, npc=False), privately(first_card))
