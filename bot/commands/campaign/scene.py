from discord import app_commands

from bot.answering import Interaction, act
from bot.cards.kit.reports import reported
from engine.actions.campaign import resting

group = app_commands.Group(name="scene", description="Scenes")


@group.command(description="GM: end the scene, with its conditions and its limits on Talents")
async def end(interaction: Interaction) -> None:
    await act(interaction, resting.end_scene, reported)
