"""Controls about the game as a whole, and the manual."""

from typing import Literal

from bot.ids.control import Control


class TurnHelp(Control, verb="help"):
    topic: str
    page: int


class PickHelpTopic(Control, verb="topic"):
    pass


class Cancel(Control, verb="cancel"):
    pass


class RollPool(Control, verb="pool"):
    generation: int
    town: bool


class SpreadShiver(Control, verb="shiver"):
    entry: int


class Redo(Control, verb="redo"):
    entry: int  # the undo


class TurnLog(Control, verb="log"):
    about: int | None  # a character, 0 for the pool, or None for everything
    way: Literal["older", "newer"]
    start: int
    xp: bool = False


class TurnParty(Control, verb="party"):
    page: int


class ImportCampaign(Control, verb="restore"):
    as_of: int | None = None  # the last entry when it asked


class Erase(Control, verb="erase"):
    as_of: int | None = None  # the last entry when it asked


class Forget(Control, verb="forget"):
    everywhere: bool


class ShowPicked(Control, verb="show"):
    pass


class TurnOpenCards(Control, verb="open"):
    page: int


class DeleteCampaign(Control, verb="deletecampaign"):
    campaign: int
    as_of: int  # its last entry when it asked
