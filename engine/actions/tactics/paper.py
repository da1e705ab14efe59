"""A table on paper, where two sheets meet unhurt and outside any fight.

What is worked out there depends on the sheets alone, so it can be kept, and it never differs between a rehearsal and
real play.
"""

from dataclasses import replace
from typing import Any

from engine.content.book import Book
from engine.errors import Refusal
from engine.records.board import Board
from engine.records.campaign import Actor, Campaign
from engine.records.character import Character
from engine.rules.sheets.sheet import Sheet
from engine.store.campaigns import Seat
from engine.store.mapping import CHARACTERS, Mapping, R
from engine.store.rows import Rows
from engine.table.table import Table


class _PaperRows(Rows):
    """Two characters, and nothing else."""

    def __init__(self, campaign: Campaign, *characters: Character) -> None:
        self.campaign, self.writable = campaign, False
        self._characters: dict[Any, Any] = {each.number: each for each in characters}

    def get(self, mapping: Mapping[R], number: int | None) -> R | None:
        found: R | None = self._characters.get(number) if mapping is CHARACTERS else None
        return found

    def has(self, mapping: Mapping[R], number: int) -> bool:
        return True

    def open_boards(self, kind: str) -> list[Board]:
        return []

    def flush(self, only: Mapping[Any] | None = None) -> None:
        """Refuse. Every search of the log flushes first."""
        raise Refusal("That rests on earlier play.")


class Paper(Table):
    """A user and a target at full strength. With `blind`, it is seen as a player sees it."""

    has_cards = False

    def __init__(self, table: Table, user: tuple[Sheet, bool], target: tuple[Sheet, bool], *, blind: bool) -> None:
        """Each of the two is given as a sheet, and whether it is an NPC's."""
        self._book = table.book
        self.user, self.target = (
            Character.fresh(number, "Someone", sheet, None if npc else 1)
            for number, (sheet, npc) in enumerate((user, target), start=1)
        )
        actor = Actor(guild_id=0, user_id=1, manages_server=not blind)
        rows = _PaperRows(replace(table.campaign), self.user, self.target)
        super().__init__(rows, actor, Seat(), table.roller, now=0, hooks=table.hooks)
        self.is_gm = not blind

    @property
    def book(self) -> Book:
        return self._book
