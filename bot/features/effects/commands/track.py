"""`/track`."""

from discord import app_commands

from bot.answering import Interaction, act
from bot.kit.reports import reported
from bot.wiring.options import TrackChoice, options
from engine.actions.effects import track_actions


@app_commands.command(description="Change Mettle, Strain, Erosion, Vitality, XP, Scrip or Legend")
@options(what="The track", change="+2 to add, -1 to take away, =3 or 3/6 to set, max to fill")
async def track(
    interaction: Interaction,
    what: TrackChoice,
    change: str,
    character: str | None = None,
    reason: str | None = None,
) -> None:
    await act(interaction, lambda table: track_actions.adjust(table, what, change, character, reason), reported)
