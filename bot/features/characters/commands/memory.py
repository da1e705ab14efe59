"""`/memory`."""

from discord import app_commands

from bot.answering import Interaction, act
from bot.features.characters.cards.memories import memory_changed
from bot.kit.reports import reported
from bot.wiring.options import PillarChoice, options
from engine.actions.characters import memories

group = app_commands.Group(name="memory", description="The five Pillars")


@group.command(name="set", description="Write a Memory; only you and the GMs see its text")
@options(text="What you remember; leave it out to clear the text")
async def write(
    interaction: Interaction, pillar: PillarChoice, text: str | None = None, character: str | None = None
) -> None:
    await act(interaction, lambda table: memories.write(table, pillar, text, character), memory_changed)


@group.command(description="Spark a Memory to regain Mettle")
@options()
async def ember(interaction: Interaction, pillar: PillarChoice, character: str | None = None) -> None:
    await act(interaction, lambda table: memories.ember(table, pillar, character), reported)


@group.command(description="Burn a Memory, paying one that is owed")
@options()
async def burn(interaction: Interaction, pillar: PillarChoice, character: str | None = None) -> None:
    await act(interaction, lambda table: memories.burn(table, pillar, character), reported)


@group.command(description="GM: restore a burnt Memory")
@options(text="New text for it, if any")
async def restore(
    interaction: Interaction, pillar: PillarChoice, text: str | None = None, character: str | None = None
) -> None:
    await act(interaction, lambda table: memories.restore(table, pillar, character, text), memory_changed)
