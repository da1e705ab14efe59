"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control


class Redo(Control, verb="redo"):
    entry: int  # the undo


class FixCard(Control, verb="fixform"):
    message: int
    serial: int = 0
