"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control


class UndoAnswers(Control, verb="undoanswers"):
    entry: int


class ShowRoll(Control, verb="showroll"):
    entry: int


class SubmitSpeech(Control, verb="sayform"):
    character: int | None  # None: the form names the speaker
    serial: int = 0


class TakeBack(Control, verb="unsay"):
    entry: int
