"""What the log remembers of a character."""

from collections.abc import Iterator

from engine.records.changes import Change
from engine.records.character import Character
from engine.store import history
from engine.table.table import Table

_PAGE = 50


def newest_first(table: Table, character: Character) -> Iterator[list[Change]]:
    """Each entry's changes to the character. The log is read only as far as the caller goes."""
    before = table.campaign.last_entry + 1
    while entries := history.page(table.rows, None, character.number, before, _PAGE, older=True):
        for entry in entries:
            yield [change for change in entry.changes if change.character == character.number]
        before = entries[-1].number
