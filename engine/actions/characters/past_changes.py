"""Read a character's past changes from the log."""

from collections.abc import Iterator

from engine.records.changes import Change
from engine.records.character import Character
from engine.store.log import history
from engine.table.table import Table

_PAGE = 50


def newest_first(table: Table, character: Character) -> Iterator[list[Change]]:
    """Yield each entry's changes to the character, newest first, reading the log only as far as is needed."""
    before = table.campaign.last_entry + 1
    while entries := history.page(table.rows, None, character.number, before, _PAGE, older=True):
        for entry in entries:
            yield [change for change in entry.changes if change.character == character.number]
        before = entries[-1].number
