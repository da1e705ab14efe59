"""`/npc`."""

from discord import app_commands

from bot.answering import Interaction, act
from bot.features.characters.cards import characters as cards
from bot.kit.reports import reported
from bot.wiring.options import options
from engine.actions.foes import npcs
from engine.table.table import Table

group = app_commands.Group(name="npc", description="GM: add and introduce NPCs")


def _foes(table: Table, typed: str, others: app_commands.Namespace) -> list[str]:
    return npcs.foe_names(table, typed)


@group.command(description="GM: make an NPC from the bestiary")
@options(
    name=("A foe from the bestiary, or a name of your own", _foes),
    foe=("Whose figures it has, if the name is your own", _foes),
)
async def add(interaction: Interaction, name: str, foe: str | None = None) -> None:
    await act(interaction, lambda table: npcs.add(table, name, foe), cards.created)


@group.command(description="GM: tell the table an NPC's name, so that players can use it")
@options(npc=("An NPC that players have not met", lambda table, typed, _: npcs.stranger_names(table, typed)))
async def introduce(interaction: Interaction, npc: str) -> None:
    await act(interaction, lambda table: npcs.introduce(table, npc), reported)
