"""Build a character by tapping."""

from bot.answering import Interaction, look
from bot.features.characters.cards.builder import first_card
from bot.kit.replies import privately
from bot.wiring.groups import character_group
from bot.wiring.options import options
from engine.actions.characters import characters


@character_group.command(description="Build a starting character, tap by tap")
@options(name="The character's name")
async def build(interaction: Interaction, name: str) -> None:
    await look(interaction, lambda table: characters.free_name(table, name, npc=False), privately(first_card))
