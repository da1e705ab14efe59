"""The fields of this feature's buttons, menus and forms."""

from bot.kit.control import Control


class OpenFullChronicle(Control, verb="fullchronicle"):
    pass
