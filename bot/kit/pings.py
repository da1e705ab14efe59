"""Follow a framed card with its ping in ordinary text, since a ping inside the card would notify with no words."""

from bot.kit.parts import Card
from bot.kit.text import dotted

MOST_PINGED = 60  # This many mentions leave room in a message for the words.
REMINDING = "⏳ Waiting on"  # begins a reminder, by which the timer knows one that it posted before a crash


def ping_line(card: Card) -> Card | None:
    """A message with the card's first line and its mentions.

    None if the card pings nobody, or is ordinary text itself.
    """
    if card.tone is None or not (card.ping_users or card.ping_roles or card.ping_gm):
        return None
    users = card.ping_users[:MOST_PINGED]
    called = " ".join([*(f"<@&{each}>" for each in card.ping_roles), *(f"<@{each}>" for each in users)])
    text = next(block for block in card.blocks if block and isinstance(block, str))
    words = text.partition("\n")[0].removeprefix("### ")
    return Card([dotted(words, called)], tone=None, ping_users=users, ping_roles=card.ping_roles, ping_gm=card.ping_gm)
