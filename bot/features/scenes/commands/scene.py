"""`/scene`."""

from discord import app_commands

from bot.answering import Interaction, act, look
from bot.features.scenes.cards.scenes import casts_card, started_card
from bot.kit.replies import openly, privately
from bot.kit.reports import reported
from bot.wiring.options import options
from engine.actions.scenes import casts, scene_actions

group = app_commands.Group(name="scene", description="Scenes")


@group.command(description="GM: start a scene, whose cast is the default in this channel or thread")
@options(name="What to call it", who="Names, with commas between (default: the party, less those in other scenes)")
async def start(interaction: Interaction, name: str | None = None, who: str | None = None) -> None:
    await act(interaction, lambda table: scene_actions.start(table, name, who), openly(started_card))


@group.command(description="GM: end the scene, with its cast, its conditions and its limits on Talents")
@options(entry="The # of a scene in another channel, such as one that was deleted. /scene show lists them")
async def end(interaction: Interaction, entry: int | None = None) -> None:
    await act(interaction, lambda table: scene_actions.end(table, entry), reported)


@group.command(description="Who is in this channel's scene, and in the others")
async def show(interaction: Interaction) -> None:
    await look(interaction, casts.show, privately(casts_card))
