"""`/gm screen`."""

from bot.answering import Interaction
from bot.features.overview.controls.screen import show_screen
from bot.wiring.groups import gm_group


@gm_group.command(description="GM: the pool, everyone's Vitality and what is waiting, on one private card")
async def screen(interaction: Interaction) -> None:
    await show_screen(interaction)
