"""A roll to resist cannot stand without what demanded it, so the two are undone together."""

from collections.abc import Iterator, Sequence

from engine.records.board import Request
from engine.records.entry import Entry
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.table import Table


def _is_on_a_demand(table: Table, entry: Entry) -> bool:
    board = table.rows.get(BOARDS, entry.board)
    return board is not None and isinstance(board.state, Request) and board.state.demand is not None


def its_cause(table: Table, entry: Entry) -> Entry | None:
    """Return the first entry of the command that opened or changed a request to resist, if this entry is that."""
    first = table.rows.get(ENTRIES, entry.part_of)
    if first is None or first.undone_by or first.kind == "undo" or entry.kind == "roll":
        return None
    revised = table.rows.get(ENTRIES, entry.parent) if entry.kind == "revision" else None
    return first if _is_on_a_demand(table, revised or entry) else None


def resting_on(table: Table, command: Sequence[Entry]) -> list[Entry]:
    """List the later entries that answer what a command demanded: requests, their rolls, and revisions of those."""
    sources = {each.parent if each.kind == "revision" else each.number for each in command}
    sources |= {each.parent for each in command if each.kind == "change" and _is_on_a_demand(table, each)}
    own = {each.number for each in command}
    found = {each.number: each for source in sources if source for each in _answers_to(table, source)}
    return [each for each in found.values() if each.number not in own and each.position > command[0].position]


def _answers_to(table: Table, source: int) -> Iterator[Entry]:
    requests = [each for each in history.children_of(table.rows, source) if _is_on_a_demand(table, each)]
    yield from requests
    for request in (each for each in requests if each.board == each.number):
        for roll in history.rolls_on(table.rows, request.number):
            yield from (roll, *history.revisions_of(table.rows, roll.number))
