"""The controls of the orders panel."""

from bot.kit.control import Control
from engine.records.orders import OrderKind


class GiveOrder(Control, verb="order"):
    character: int
    fight: int
    kind: OrderKind


class OrderAnAttack(Control, verb="orderfoe"):
    character: int
    fight: int
    part: int  # A menu holds 25 foes, and a message no two controls with one id.


class CancelOrder(Control, verb="unorder"):
    character: int
    fight: int


class SetAway(Control, verb="away"):
    character: int
    away: bool


class PickWhoseOrders(Control, verb="orderswho"):
    fight: int
    part: int
