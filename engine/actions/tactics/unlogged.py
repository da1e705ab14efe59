"""Try a turn that may be refused half-way, without giving up the turns before it."""

from collections.abc import Callable
from typing import TypeVar

from engine.errors import Refusal
from engine.store.mapping import BOARDS
from engine.table.table import Table
from engine.table.take_back import reverse_exactly

T = TypeVar("T")


def attempt(table: Table, turn: Callable[[], T]) -> T | Refusal:
    """Return a turn's result, or else its refusal, having taken back whatever it changed and did not log.

    If it had opened a card, only the whole action can be given up, and this raises.
    """
    ledger = table.ledger
    entry, earlier = ledger.entry_number, len(ledger.changes)
    with ledger.because(ledger.cause):  # A refusal leaves the cause as it was at that moment.
        try:
            return turn()
        except Refusal as error:
            refusal = error
    if table.rows.get(BOARDS, ledger.entry_number):
        raise Refusal("One of those turns can't be played by itself, so nothing changed. Take them by hand.")
    kept = earlier if ledger.entry_number == entry else 0
    reverse_exactly(ledger, ledger.changes[kept:])
    del ledger.changes[kept:]
    table.hurt.clear()
    table.demanded.clear()
    return refusal
