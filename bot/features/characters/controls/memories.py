"""Burn a Memory that is owed."""

from bot.answering import act, look
from bot.features.characters.cards.memories import burn_menu, memory_changed
from bot.features.characters.ids import Burn
from bot.kit.ids import OpenBurnMenu
from bot.kit.replies import privately
from bot.wiring.router import Press, handles
from engine.actions.characters import memories
from engine.rules.sheets.memories import Pillar


@handles(OpenBurnMenu)
async def open_burn_menu(press: Press, control: OpenBurnMenu) -> None:
    await look(press.interaction, lambda table: memories.debtor(table, control.character), privately(burn_menu))


@handles(Burn)
async def burn(press: Press, control: Burn) -> None:
    pillar = Pillar(press.choice)
    await act(
        press.interaction, lambda table: memories.pay(table, control.character, pillar, control.intact), memory_changed
    )
