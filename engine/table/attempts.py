"""Try one step of an action, and go on as if it had never been tried if it is refused."""

from collections.abc import Iterator
from contextlib import contextmanager
from copy import copy

from engine.errors import Refusal
from engine.table.table import Table


@contextmanager
def all_or_nothing(table: Table) -> Iterator[None]:
    """Take back all that this block changed, logged or announced if it raises a `Refusal`, which is then raised on.

    A record that was first read inside a refused block must be read again.
    """
    kept = [(each, _copied(vars(each))) for each in (table, table.ledger)]
    try:
        with table.rows.savepoint():
            yield
    except Refusal:
        for owner, fields in kept:
            vars(owner).update(fields)
        table.ledger.forget_what_was_read()
        raise


def _copied(fields: dict[str, object]) -> dict[str, object]:
    return {name: copy(value) if isinstance(value, list | dict | set) else value for name, value in fields.items()}
