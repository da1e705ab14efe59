"""What a person is told when their action does not go through."""

import logging

from bot.cards.parts import Card, Reply, Tone, notice, private
from bot.cards.reports import burn_button
from bot.cards.text import plain
from engine.errors import MemoryOwed, Refusal, Unavailable, Unconfirmed

log = logging.getLogger(__name__)


def explain(error: BaseException, *, committed: bool = False) -> Reply:
    if isinstance(error, MemoryOwed):
        return private(Card([f"⚠️ {plain(str(error))}", [burn_button(error.character)]], Tone.VEIL))
    if isinstance(error, Refusal):
        return private(notice(f"⚠️ {plain(str(error))}"))
    if isinstance(error, Unavailable):
        log.warning("The database failed: %s", error)
    else:
        log.error("An interaction failed", exc_info=error)
    if committed:
        words = "That was done and saved, but I could not show it. Don't repeat it: `/log` has it."
    elif isinstance(error, Unconfirmed):
        words = "The database failed while saving, so that may or may not count. Check `/log` before you repeat it."
    elif isinstance(error, Unavailable):
        words = "The database is not answering, so nothing changed. Try again in a moment."
    else:
        words = (
            "Something went wrong on my side, and nothing changed. Whoever hosts the bot has the details in its log."
        )
    return private(notice(f"⚠️ {words}"))
