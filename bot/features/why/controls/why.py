"""Why?, and the menu of other rolls on its card."""

from functools import partial

from bot.answering import look
from bot.features.rolls.ids import Why
from bot.features.why.cards.why import picked_from, why_card
from bot.features.why.ids import PickWhy, TurnWhy
from bot.kit.replies import in_place, privately
from bot.wiring.router import Press, handles
from engine.actions.why import explaining


@handles(Why)
async def why(press: Press, control: Why) -> None:
    await look(press.interaction, lambda table: explaining.explain(table, control.entry), privately(why_card))


@handles(PickWhy)
async def pick(press: Press, control: PickWhy) -> None:
    roll, target = picked_from(press.choice)
    await look(
        press.interaction, lambda table: explaining.explain(table, control.entry, roll, target), in_place(why_card)
    )


@handles(TurnWhy)
async def turn(press: Press, control: TurnWhy) -> None:
    await look(
        press.interaction,
        lambda table: explaining.explain(table, control.entry, control.roll, control.target),
        in_place(partial(why_card, page=control.page)),
    )
