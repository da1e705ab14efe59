"""What a player has declared for a fighter's next turn."""

from enum import StrEnum
from typing import NamedTuple


class OrderKind(StrEnum):
    ATTACK = "attack"
    WEAKEST = "weakest"
    RELOAD = "reload"
    COVER = "cover"
    HOLD_ON = "wait"


class Order(NamedTuple):
    """One order. It is a tuple so that an undo takes it back whole, and never mixes two."""

    kind: OrderKind
    target: int | None = None  # of `ATTACK`

    @property
    def is_an_attack(self) -> bool:
        return self.kind in (OrderKind.ATTACK, OrderKind.WEAKEST)
