"""Opening the orders panel, and its controls. Any turn that an order sets off is posted as news."""

from bot.answering import act, look
from bot.features.characters.ids import OpenOrders
from bot.features.fights.ids import OpenFightOrders
from bot.features.tactics.cards.orders import away_card, orders_card
from bot.features.tactics.ids import CancelOrder, GiveOrder, OrderAnAttack, PickWhoseOrders, SetAway
from bot.kit.replies import in_place, private_with_notice, privately
from bot.wiring.router import Press, handles
from engine.actions.tactics import order_actions
from engine.records.orders import Order, OrderKind


@handles(OpenOrders)
async def open_from_the_sheet(press: Press, control: OpenOrders) -> None:
    await look(press.interaction, lambda table: order_actions.panel(table, control.character), privately(orders_card))


@handles(OpenFightOrders)
async def open_from_the_count(press: Press, control: OpenFightOrders) -> None:
    await look(press.interaction, lambda table: order_actions.panel_in(table, control.fight), privately(orders_card))


@handles(PickWhoseOrders)
async def pick_whose(press: Press, control: PickWhoseOrders) -> None:
    await look(press.interaction, lambda table: order_actions.panel(table, int(press.choice)), in_place(orders_card))


@handles(GiveOrder)
async def give(press: Press, control: GiveOrder) -> None:
    await _give(press, control.character, control.fight, Order(control.kind))


@handles(OrderAnAttack)
async def order_an_attack(press: Press, control: OrderAnAttack) -> None:
    await _give(press, control.character, control.fight, Order(OrderKind.ATTACK, int(press.choice)))


async def _give(press: Press, character: int, fight: int, order: Order) -> None:
    await act(
        press.interaction, lambda table: order_actions.give(table, character, order, fight), in_place(orders_card)
    )


@handles(CancelOrder)
async def cancel(press: Press, control: CancelOrder) -> None:
    await act(
        press.interaction,
        lambda table: order_actions.cancel(table, control.character, control.fight),
        in_place(orders_card),
    )


@handles(SetAway)
async def set_away(press: Press, control: SetAway) -> None:
    await act(
        press.interaction,
        lambda table: order_actions.set_away(table, control.character, away=control.away),
        private_with_notice(orders_card, away_card),
    )
