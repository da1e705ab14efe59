"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control
from engine.rules.sheets.advancement import Downtime


class OpenDowntime(Control, verb="downtime"):
    character: int


class SpendDowntime(Control, verb="downtimedo"):
    character: int
    action: Downtime
