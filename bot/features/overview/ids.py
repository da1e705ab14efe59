"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from typing import Literal

from bot.kit.control import Control
from engine.text.amounts import Sign


class TurnHelp(Control, verb="help"):
    topic: str
    page: int


class PickHelpTopic(Control, verb="topic"):
    pass


class OpenGmForm(Control, verb="helpform"):
    form: Literal["ask", "fight"]


class SubmitRequest(Control, verb="helpask"):
    serial: int = 0


class SubmitFight(Control, verb="helpfight"):
    serial: int = 0


class ShowSettings(Control, verb="settings"):
    pass


class TurnLog(Control, verb="log"):
    about: int | None  # a character, 0 for the pool, or None for everything
    way: Literal["older", "newer"]
    start: int
    xp: bool = False


class TurnStory(Control, verb="story"):
    """Turns a page of Catch up, or starts it further back."""

    character: int | None
    since: int
    start: int | None = None
    way: Literal["later", "earlier"] = "later"


class TurnParty(Control, verb="party"):
    page: int


class ShowPicked(Control, verb="show"):
    pass


class TurnOpenCards(Control, verb="open"):
    page: int


class OpenAwards(Control, verb="awards"):
    pass


class CloseWaiting(Control, verb="closeall"):
    as_of: int  # the last entry when the list was drawn


class ShowScreen(Control, verb="screen"):
    page: int
    character: int | None = None


class PickOnScreen(Control, verb="screenpick"):
    page: int


class StepPool(Control, verb="screenpool"):
    page: int
    sign: Sign


class RollFromScreen(Control, verb="screenroll"):
    page: int
    generation: int
    town: bool


class EndFromScreen(Control, verb="screenend"):
    page: int
    count: int  # The fight. A field called `fight` would refuse a screen that was opened before it began.


class ApplySecret(Control, verb="screenapply"):
    page: int
    entry: int


class NudgePlayers(Control, verb="screennudge"):
    page: int


class UndoFromScreen(Control, verb="screenundo"):
    page: int
    character: int | None
    as_of: int  # the last entry when it was drawn
    shown: int | None = None  # the entry that it offered to take back


class StepVitality(Control, verb="screenstep"):
    page: int
    character: int
    by: int


class AskAmount(Control, verb="screenask"):
    page: int
    character: int
    sign: Sign


class SubmitAmount(Control, verb="screenamount"):
    page: int
    character: int
    sign: Sign
    serial: int = 0


class AddCondition(Control, verb="screenadd"):
    page: int
    character: int
    part: int = 0  # which of its menus, since Discord takes no id twice


class RemoveCondition(Control, verb="screenremove"):
    page: int
    character: int
    part: int = 0


class RevealFighter(Control, verb="screenreveal"):
    page: int
    character: int


class RemoveFighter(Control, verb="screenleave"):
    page: int
    character: int
