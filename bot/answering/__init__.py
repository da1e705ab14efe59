"""Run an action for an interaction, and get its answer to Discord in time."""

from bot.answering.exchange import Exchange, act, look, open_form, say
from bot.answering.host import Interaction

__all__ = ["Exchange", "Interaction", "act", "look", "open_form", "say"]
