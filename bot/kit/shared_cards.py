"""The features' cards that any interaction can call for. This is how `bot.answering` reaches them."""

from collections.abc import Callable
from dataclasses import dataclass

from bot.kit.parts import Card
from engine.actions.fights.count_view import FightView
from engine.actions.overview.live_cards import View
from engine.records.calls import Call


@dataclass(frozen=True)
class SharedCards:
    news: Callable[[object], Card]  # for something that the whole table must hear
    live: Callable[[View], Card]  # for a posted card, as it should look now
    spent_call: Callable[[Call], Card]  # in place of a message that no longer holds
    fight: Callable[[FightView], Card]
    awaited_on: Callable[[Card, FightView], list[int]]  # the players whom a fight's card waits on
    is_card_of: Callable[[str, int], bool]  # whether a message's text is a card of that fight
