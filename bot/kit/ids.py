"""The fields of the controls that any feature may draw."""

from bot.kit.control import Control


class Cancel(Control, verb="cancel"):
    pass


class PickAnswer(Control, verb="pickanswer"):
    question: str  # its fingerprint
    position: int


class OpenBurnMenu(Control, verb="burns"):
    character: int


class OpenBuilder(Control, verb="newcharacter"):
    """Asks for a name, and then opens the builder."""


class OpenJournal(Control, verb="journal"):
    pass
