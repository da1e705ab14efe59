"""Controls for gear, advancing, Downtime and awards."""

from typing import Literal

from bot.ids.control import Control, RestOfId
from engine.rules.sheets.advancement import Downtime

ItemChange = Literal["equip", "stow", "add", "buy", "drop", "dropall", "give", "giveall"]


class OpenGear(Control, verb="gear"):
    character: int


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


class OpenAdvance(Control, verb="advance"):
    character: int


class TurnAdvance(Control, verb="advancepage"):
    character: int
    page: int


class BuyAdvance(Control, verb="advancebuy"):
    character: int
    xp: int  # as the card showed it
    shelf: int


class OpenAdvanceForm(Control, verb="advancenew"):
    character: int


class SubmitAdvance(Control, verb="advanceform"):
    serial: int
    character: int


class OpenDowntime(Control, verb="downtime"):
    character: int


class SpendDowntime(Control, verb="downtimedo"):
    character: int
    action: Downtime


class TickAward(Control, verb="awardtick"):
    ticked: int  # one bit for each of the book's awards


class PickAwarded(Control, verb="awardwho"):
    ticked: int


class GiveAward(Control, verb="award"):
    ticked: int
