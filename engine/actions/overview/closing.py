"""Close an evening's loose ends."""

from dataclasses import dataclass

from engine.actions.overview import loose_ends
from engine.records.entry import Entry
from engine.table import boards
from engine.table.permissions import GM, action
from engine.table.table import Report, Table


@dataclass(frozen=True)
class Closed:
    report: Report | None  # None: everything had been answered
    cards: list[Entry]


@action(GM, "close what is waiting")
def close_waiting(table: Table, as_of: int) -> Closed:
    """Close the public cards and rolls that still wait for an answer.

    `as_of` was the last entry when the GM was shown the list, so that an old button spares newer cards.
    """
    cards = [each for each in loose_ends.waiting(table) if each.number <= as_of]
    if not cards:
        return Closed(None, [])
    table.ledger.close_rolls(table.people(each.character for each in cards if each.kind == "roll").values())
    for card in cards:
        if card.kind != "roll":
            boards.close_board(table, card.number)
    return Closed(table.report(table.log("Waiting cards closed")), cards)
