"""Who gets which card. A public card is drawn from what the table may know, and a private one from what its reader may.

So a card never asks who is looking.
"""

from collections.abc import Callable
from typing import TypeVar

from bot.kit.parts import Card, Reply
from engine.table.secrecy import Seen

T = TypeVar("T")
Draw = Callable[[T], Card]
Presenter = Callable[[Seen[T]], Reply]


def private(card: Card) -> Reply:
    return Reply(card, private=True)


def replacing(card: Card, *notices: Card) -> Reply:
    """In place of the private card that was pressed, if there is one."""
    return Reply(card, private=True, replace=True, notices=notices)


def openly(draw: Draw[T]) -> Presenter[T]:
    """For the table, unless the result is secret."""
    return lambda seen: Reply(draw(seen.by_table)) if seen.is_public else private(draw(seen.by_actor))


def privately(draw: Draw[T]) -> Presenter[T]:
    return lambda seen: private(draw(seen.by_actor))


def in_place(draw: Draw[T]) -> Presenter[T]:
    return lambda seen: replacing(draw(seen.by_actor))


def private_with_notice(receipt: Draw[T], draw: Draw[T], if_secret: Draw[T] | None = None) -> Presenter[T]:
    """For a private menu, or a command whose options hold a secret: a private receipt, and the card apart."""

    def present(seen: Seen[T]) -> Reply:
        if seen.is_public:
            return replacing(receipt(seen.by_actor), draw(seen.by_table))
        return replacing((if_secret or draw)(seen.by_actor))

    return present


def silently(seen: Seen[object]) -> Reply:
    """For what is wholly answered by a card redrawn, or by the next turn card."""
    return Reply()


def taking_over(draw: Draw[T]) -> Presenter[T]:
    """The public card that was pressed becomes this one."""
    return lambda seen: Reply(draw(seen.by_table), replace=True)
