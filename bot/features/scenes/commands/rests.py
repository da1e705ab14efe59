"""`/gm session` and `/gm rest`."""

from typing import Literal

from bot.answering import Interaction, act
from bot.kit.reports import reported
from bot.wiring.groups import gm_group
from bot.wiring.options import options
from engine.actions.scenes import rests


@gm_group.command(description="GM: start a session, refilling Mettle and renewing Sparks")
async def session(interaction: Interaction) -> None:
    await act(interaction, rests.start_session, reported)


@gm_group.command(description="GM: a short rest, or camp")
@options(
    kind="short: −1 Strain and +1 Tension. camp: +1 Mettle, no Strain, and healing",
    character="One character, if not the party",
)
async def rest(interaction: Interaction, kind: Literal["short", "camp"], character: str | None = None) -> None:
    take = rests.camp if kind == "camp" else rests.short_rest
    await act(interaction, lambda table: take(table, character), reported)
