"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from typing import Literal

from bot.kit.control import Control, RestOfId

ItemChange = Literal["equip", "stow", "add", "buy", "drop", "dropall", "give", "giveall", "sell", "sellall"]
PayWay = Literal["pay", "put", "take"]  # to someone, into the stash, or out of it


class TurnGear(Control, verb="gearpage"):
    character: int
    page: int = 0


class PickItem(Control, verb="item"):
    character: int


class ChangeItem(Control, verb="itemdo"):
    character: int
    do: ItemChange
    held: int  # as the card showed it, so that a second tap does nothing
    item: RestOfId


class OpenShop(Control, verb="shop"):
    character: int


class BuyItem(Control, verb="shopbuy"):
    character: int
    scrip: int  # as the card showed it
    shelf: int  # only keeps a card's menus apart


class OpenItemForm(Control, verb="itemnew"):
    character: int
    buying: bool = False


class SubmitItem(Control, verb="itemform"):
    serial: int
    character: int
    buying: bool = False


class OpenPayForm(Control, verb="paynew"):
    character: int
    way: PayWay


class SubmitPayment(Control, verb="payform"):
    serial: int
    character: int
    way: PayWay


class TurnStash(Control, verb="stash"):
    character: int
    page: int = 0


class PickStashed(Control, verb="stashitem"):
    character: int


class TakeItem(Control, verb="stashtake"):
    character: int
    count: int
    held: int  # by the character, as the card showed it, so that a second tap does nothing
    item: RestOfId


class SellStashed(Control, verb="stashsell"):
    character: int  # whose card it is on
    count: int
    held: int  # by the stash, as the card showed it
    item: RestOfId


class UseItem(Control, verb="itemuse"):
    """The Use button, or with `on_another` the menu of those whom it could be used on."""

    character: int
    on_another: bool
    left: int  # uses, as the card showed them, so that a second tap does nothing
    item: RestOfId
