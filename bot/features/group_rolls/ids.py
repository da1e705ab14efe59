"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control


class RollOnBoard(Control, verb="roll", on_its_card=True):
    board: int
    interval: int


class RollOnBoardFor(Control, verb="for"):
    board: int
    interval: int


class OpenOptions(Control, verb="options", on_its_card=True):
    board: int
    interval: int
    label: str = ""  # tells apart two buttons that open the same form


class RollWithOptions(Control, verb="rollform"):
    board: int
    interval: int
    character: int | None
    serial: int = 0


class EndInterval(Control, verb="interval", on_its_card=True):
    board: int
    interval: int


class OpenTally(Control, verb="tally", on_its_card=True):
    board: int


class CloseFromTally(Control, verb="shelve"):
    board: int


class CloseBoard(Control, verb="close", on_its_card=True):
    board: int


class RevealPicked(Control, verb="unveil"):
    pass
