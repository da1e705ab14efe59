"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control


class OpenChronicle(Control, verb="chronicle"):
    pass
