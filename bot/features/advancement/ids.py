"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control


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


class TickAward(Control, verb="awardtick"):
    ticked: int  # one bit for each of the book's awards
    scrip: int = 0
    split: bool = True


class PickAwarded(Control, verb="awardwho"):
    ticked: int
    scrip: int = 0
    split: bool = True


class OpenAwardForm(Control, verb="awardscrip"):
    ticked: int
    scrip: int = 0
    split: bool = True


class SubmitAwardedScrip(Control, verb="awardform"):
    serial: int
    ticked: int
    split: bool = True


class GiveAward(Control, verb="award"):
    ticked: int
    scrip: int = 0
    split: bool = True
