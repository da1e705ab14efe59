"""Presenters, which turn a result into a reply and decide who sees it.

A public card is drawn from what the table may know, and a private one from what its reader may, so a card never asks
who is looking.
"""

from collections.abc import Callable
from typing import TypeVar

from bot.kit.parts import Card, Reply
from engine.table.secrecy import Seen

T = TypeVar("T")
Draw = Callable[[T], Card]
Presenter = Callable[[Seen[T]], Reply]


def private(card: Card) -> Reply:
    """Reply with a card that only the person who asked can see."""
    return Reply(card, private=True)


def replacing(card: Card, *notices: Card) -> Reply:
    """Reply in private, in place of the private card that was pressed if there is one. Any notices follow in public."""
    return Reply(card, private=True, replace=True, notices=notices)


def openly(draw: Draw[T]) -> Presenter[T]:
    """Show the card to the table, or in private if the result is secret."""
    return lambda seen: Reply(draw(seen.by_table)) if seen.is_public else private(draw(seen.by_actor))


def privately(draw: Draw[T]) -> Presenter[T]:
    """Show the card only to the person who asked."""
    return lambda seen: private(draw(seen.by_actor))


def in_place(draw: Draw[T]) -> Presenter[T]:
    """Show the card in private, in place of the private card that was pressed."""
    return lambda seen: replacing(draw(seen.by_actor))


def private_with_notice(receipt: Draw[T], draw: Draw[T], if_secret: Draw[T] | None = None) -> Presenter[T]:
    """Give a private receipt, and post the table's card as a message of its own.

    Use it for a private menu, or for a command whose options hold a secret. A secret result gets only a private card,
    drawn by `if_secret` if that is given.
    """

    def present(seen: Seen[T]) -> Reply:
        if seen.is_public:
            return replacing(receipt(seen.by_actor), draw(seen.by_table))
        return replacing((if_secret or draw)(seen.by_actor))

    return present


def silently(seen: Seen[object]) -> Reply:
    """Send no card, for an action that is wholly answered by a redrawn card or by the next turn card."""
    return Reply()


def taking_over(draw: Draw[T]) -> Presenter[T]:
    """Show the card in place of the public card that was pressed, or in private if it tells of a shut channel."""
    return lambda seen: private(draw(seen.by_actor)) if seen.is_walled else Reply(draw(seen.by_table), replace=True)
