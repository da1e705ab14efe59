"""What a person is told when their action does not go through."""

import logging
from dataclasses import replace

from bot.kit.parts import Button, Card, Reply, Tone
from bot.kit.replies import private
from bot.kit.reports import build_button, burn_button
from bot.kit.text import WARNING, plain
from engine.errors import MemoryOwed, NoCharacter, Refusal, Unavailable, Unconfirmed

log = logging.getLogger(__name__)


def explain(error: BaseException, *, committed: bool = False) -> Reply:
    """The private reply for an error. `committed` means that the action was saved before it happened."""
    text = WARNING + plain(reason_for(error, committed=committed))
    return private(with_its_way_out(Card([text], Tone.VEIL if _way_out(error) else None), error))


def with_its_way_out(card: Card, error: BaseException) -> Card:
    """Add to an error's card the button that gets its reader past it, if there is one."""
    button = _way_out(error)
    return replace(card, blocks=[*card.blocks, [button]]) if button else card


def _way_out(error: BaseException) -> Button | None:
    if isinstance(error, MemoryOwed):
        return burn_button(error.character)
    return build_button() if isinstance(error, NoCharacter) else None


def reason_for(error: BaseException, *, committed: bool = False) -> str:
    """Put an error into words for the person. Anything that is not their own mistake is logged too."""
    if isinstance(error, Refusal):
        return str(error)
    if isinstance(error, Unavailable):
        log.warning("The database failed: %s", error)
    else:
        log.error("An interaction failed", exc_info=error)
    if committed:
        return "That was done and saved, but I could not show all of it. Don't repeat it: /log has it."
    if isinstance(error, Unconfirmed):
        return "The database failed while saving, so that may or may not count. Check /log before you repeat it."
    if isinstance(error, Unavailable):
        return "The database is not answering, so nothing changed. Try again in a moment."
    return "Something went wrong on my side, and nothing changed. Whoever hosts the bot has the details in its log."
