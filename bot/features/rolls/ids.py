"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from dataclasses import dataclass

from bot.kit.control import Control
from engine.rules.editions import Benefit


@dataclass(frozen=True)
class Panel:
    """The whole state of the roll panel, but for the text that its card holds."""

    character: int  # 0: none
    check: str
    tn: int
    bleed: int
    desperation: bool
    blaze: str
    secret: bool
    recalled: bool = False  # its note and modifiers came with one of the Last rolls


class ChangePanel(Control, verb="panel"):
    control: str  # a menu's or a button's name, which also tells the side of the panel that it is on
    panel: Panel


class RollPanel(Control, verb="go"):
    panel: Panel


class OpenSavedRolls(Control, verb="savedrolls"):
    character: int


class NameRoll(Control, verb="nameroll"):
    character: int


class SaveRoll(Control, verb="saveroll"):
    character: int
    roll: int  # its entry
    serial: int = 0


class RemoveSavedRoll(Control, verb="unsaveroll"):
    character: int


class Again(Control, verb="again", on_its_card=True):
    entry: int


class Why(Control, verb="why"):
    entry: int  # a roll, or any entry whose card tells of rolls


class OpenPushMenu(Control, verb="pushes", on_its_card=True):
    entry: int


class Push(Control, verb="push"):
    entry: int
    revision: int


class BackToRoll(Control, verb="rollback"):
    entry: int


class Steel(Control, verb="steel", on_its_card=True):
    entry: int


class TakeBenefit(Control, verb="benefit", on_its_card=True):
    entry: int
    benefit: Benefit


class OpenOfferMenu(Control, verb="offers", on_its_card=True):
    entry: int


class OfferCost(Control, verb="offer"):
    entry: int
    revision: int


class AnswerOffer(Control, verb="answer"):
    entry: int
    revision: int
    accept: bool


class Intercept(Control, verb="intercept", on_its_card=True):
    entry: int


class AnswerWith(Control, verb="answerwith", on_its_card=True):
    entry: int
    character: int
    talent: int  # its code
    victim: int | None = None


class SecondShot(Control, verb="secondshot", on_its_card=True):
    entry: int


class Jam(Control, verb="jam", on_its_card=True):
    entry: int


class OpenApply(Control, verb="applying", on_its_card=True):
    entry: int


class ViewSecret(Control, verb="view", on_its_card=True):
    entry: int


class ViewRevised(Control, verb="look"):
    entry: int


class Reveal(Control, verb="reveal"):
    entry: int
