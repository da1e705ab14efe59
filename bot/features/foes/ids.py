"""The fields of this feature's buttons, menus and forms. A later feature may hold the handler of one."""

from bot.kit.control import Control


class TurnEncounters(Control, verb="encounters"):
    page: int


class PickEncounter(Control, verb="encounter"):
    pass


class StartEncounter(Control, verb="engage"):
    board: int
    hidden: bool


class RehearseEncounter(Control, verb="rehearse"):
    board: int


class StopRehearsal(Control, verb="curtain"):
    asked: int  # the interaction that started it


class DeleteEncounter(Control, verb="disband"):
    board: int
