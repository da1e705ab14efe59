"""The Downtime card."""

from bot.answering import act, look
from bot.features.scenes import ids
from bot.features.scenes.cards import downtime
from bot.kit.replies import privately
from bot.wiring.card_actions import done_from_card
from bot.wiring.router import Press, handles
from engine.actions.advancement import prospects
from engine.actions.scenes import rests


@handles(ids.OpenDowntime)
async def open_downtime(press: Press, control: ids.OpenDowntime) -> None:
    await look(
        press.interaction,
        lambda table: prospects.prospects(table, control.character),
        privately(lambda found: downtime.downtime_card(found.character)),
    )


@handles(ids.SpendDowntime)
async def spend_downtime(press: Press, control: ids.SpendDowntime) -> None:
    await act(
        press.interaction,
        lambda table: rests.downtime(table, control.action, control.character),
        done_from_card,
        once=True,
    )
