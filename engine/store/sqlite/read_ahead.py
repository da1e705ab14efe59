"""Read the opening rows of queued actions in one trip to aiosqlite's thread, where each would make its own.

An action's opening rows are its server's campaigns, the character in its actor's seat, whether a fight is running, the
wall of its channel, and whether its interaction has been handled.

They are kept only within one transaction, during which nobody else can write.
"""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any, NamedTuple

import sqlalchemy as sa

from engine.store import schema

FOLLOWED = ("last_entry", "gm_id", "gm_acted_at")  # the columns of a campaign that any action may write
_ROUTINE_UPDATE = {"in_campaign", "key", *FOLLOWED}


class Opener(NamedTuple):
    """All that an action's opening rows depend on."""

    guild: int
    user: int
    interaction: int | None
    channel: int | None


class ReadAhead:
    """Opening rows that have yet to be used, and what has been written since they were read."""

    def __init__(self) -> None:
        self.rows: dict[Opener, Iterable[Sequence[Any]]] = {}
        self.written: dict[int, dict[str, Any]] = {}  # by campaign, and then by column
        self.changed_characters: set[tuple[int, int]] = set()  # each a campaign and a number
        self.handled: set[int] = set()  # interactions

    def note_write(self, statement: sa.Insert | sa.Update, values: Mapping[str, Any]) -> None:
        """Follow the few writes that most actions make. Any other drops all the rows, which are then read afresh."""
        if not self.rows:
            return
        table, is_an_update = statement.table, statement.is_update
        if table is schema.entries:
            if values.get("interaction_id") is not None:
                self.handled.add(values["interaction_id"])
        elif table is schema.characters and is_an_update and "owner_id" not in values:
            self.changed_characters.add((values["in_campaign"], values["key"]))
        elif table is schema.campaigns and is_an_update and values.keys() <= _ROUTINE_UPDATE:
            # Only these values are used before SQLite has taken them. If that fails, the log skips a number.
            self.written.setdefault(values["key"], {}).update(values)
        elif table is schema.boards and (values.get("open") if is_an_update else values.get("kind") == "fight"):
            self.clear()  # The rows say whether a fight is running.
        elif table is not schema.boards and table is not schema.involvements:
            self.clear()

    def clear(self) -> None:
        self.rows.clear()
        self.written.clear()
        self.changed_characters.clear()
        self.handled.clear()
