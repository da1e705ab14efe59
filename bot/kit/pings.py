"""A ping in a framed card gives a notification with no words, so it goes in a line of ordinary text after the card."""

from bot.kit.parts import Card
from bot.kit.text import dotted

MOST_PINGED = 60  # their mentions leave room in a message for the words


def ping_line(card: Card) -> Card | None:
    """Whoever the card calls on, and its first line. None if it calls on nobody, or is ordinary text itself."""
    if card.tone is None or not (card.ping_users or card.ping_roles):
        return None
    users = card.ping_users[:MOST_PINGED]
    called = " ".join([*(f"<@&{each}>" for each in card.ping_roles), *(f"<@{each}>" for each in users)])
    text = next(block for block in card.blocks if block and isinstance(block, str))
    words = text.partition("\n")[0].removeprefix("### ")
    return Card([dotted(words, called)], tone=None, ping_users=users, ping_roles=card.ping_roles)
