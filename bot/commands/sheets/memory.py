from discord import app_commands

from bot.answering import Interaction, act
from bot.cards.kit.reports import reported
from bot.cards.sheets.memories import private_with_notice
from bot.commands.options import PillarName, options, pillar_named
from engine.actions.sheets import memories

group = app_commands.Group(name="memory", description="The five Pillars")


@group.command(name="set", description="Write a Memory; only you and the GMs see its text")
@options(text="What you remember; leave it out to clear the text")
async def write(
    interaction: Interaction, pillar: PillarName, text: str | None = None, character: str | None = None
) -> None:
    await act(
        interaction, lambda table: memories.write(table, pillar_named(pillar), text, character), private_with_notice
    )


@group.command(description="Spark a Memory to regain Mettle")
@options()
async def ember(interaction: Interaction, pillar: PillarName, character: str | None = None) -> None:
    await act(interaction, lambda table: memories.ember(table, pillar_named(pillar), character), reported)


@group.command(description="Burn a Memory, paying one that is owed")
@options()
async def burn(interaction: Interaction, pillar: PillarName, character: str | None = None) -> None:
    await act(interaction, lambda table: memories.burn(table, pillar_named(pillar), character), reported)


@group.command(description="GM: restore a burnt Memory")
@options(text="New text for it, if any")
async def restore(
    interaction: Interaction, pillar: PillarName, text: str | None = None, character: str | None = None
) -> None:
    await act(
        interaction, lambda table: memories.restore(table, pillar_named(pillar), character, text), private_with_notice
    )
