"""The point of view from which a chronicle is written."""

from collections.abc import Iterable
from typing import TypeVar

from engine.actions.chronicle.passages import Face
from engine.errors import listed
from engine.records.character import People
from engine.records.entry import Viewer
from engine.store.mapping import BOARDS
from engine.table import secrecy
from engine.table.table import Table

T = TypeVar("T")
SOMEONE = "Someone"


class Witness:
    """Gives every record as one viewer may know it. Nothing reaches a chronicle in any other way."""

    def __init__(self, table: Table, viewer: Viewer) -> None:
        self.table, self.viewer = table, viewer
        self._met: People = {}

    def known(self, record: T) -> T:
        return secrecy.redacted(self.table, self.viewer, record)

    def board(self, number: int | None, kind: type[T]) -> T | None:
        """Return a board's state, if it is of this kind."""
        found = self.table.rows.get(BOARDS, number)
        return self.known(found.state) if found and isinstance(found.state, kind) else None

    def people(self, numbers: Iterable[int | None]) -> People:
        """Return these characters, leaving out any that were erased."""
        wanted = [each for each in numbers if each]
        if strangers := [each for each in wanted if each not in self._met]:
            self._met |= self.known(self.table.people(strangers))
        return {each: self._met[each] for each in wanted if each in self._met}

    def face(self, number: int | None) -> Face:
        who = self.people([number]).get(number or 0)
        return Face(who.name, who.portrait) if who else Face(SOMEONE)

    def name(self, number: int | None) -> str:
        return self.face(number).name

    def names(self, numbers: Iterable[int | None]) -> str:
        """Name some characters in a phrase."""
        return listed((each.name for each in self.people(numbers).values()), "and")
