"""The buttons under a question."""

from bot.ids.control import Control


class PickAnswer(Control, verb="pickanswer"):
    question: str  # its fingerprint
    position: int
