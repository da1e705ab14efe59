"""The roll panel, and the controls on a roll's card."""

from dataclasses import dataclass

from bot.ids.control import Control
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


class Again(Control, verb="again", on_its_card=True):
    entry: int


class OpenPushMenu(Control, verb="pushes", on_its_card=True):
    entry: int


class Push(Control, verb="push"):
    entry: int
    revision: int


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


class ViewSecret(Control, verb="view", on_its_card=True):
    entry: int


class ViewRevised(Control, verb="look"):
    entry: int


class Reveal(Control, verb="reveal"):
    entry: int


class RevealPicked(Control, verb="unveil"):
    pass


class ChangePanel(Control, verb="panel"):
    control: str  # a menu's name (check, check2, tn, blaze, mods or recent); any other just shows the state
    panel: Panel


class RollPanel(Control, verb="go"):
    panel: Panel


class FixCard(Control, verb="fixform"):
    message: int
    serial: int = 0


class BackToRoll(Control, verb="rollback"):
    entry: int
