"""Pages of the log."""

from dataclasses import dataclass
from typing import Literal

from engine.records.character import People
from engine.records.entry import Entry
from engine.store import history
from engine.store.schema import THE_POOL
from engine.table import access
from engine.table.permissions import ANYONE, query
from engine.table.table import Table

LOG_PAGE = 8
NEWEST = 2**31 - 1
POOL = THE_POOL


@dataclass(frozen=True)
class LogPage:
    entries: list[Entry]  # newest first
    people: People
    about: int | None
    has_older: bool
    has_newer: bool
    behind_screen: bool


@query(ANYONE)
def log(
    table: Table, about: str | int | None = None, start: int = NEWEST, way: Literal["older", "newer"] = "older"
) -> LogPage:
    """`about` is a typed name, a character's number, `POOL`, or None for everything."""
    number = access.find(table, about).number if isinstance(about, str) else about
    older = way == "older"
    found = history.page(table.rows, table.viewer.limited_to, number, start, LOG_PAGE + 1, older=older)
    more, shown = len(found) > LOG_PAGE, sorted(found[:LOG_PAGE], key=lambda entry: -entry.number)
    people = table.people(each for entry in shown for each in entry.involved)
    return LogPage(shown, people, number, more or not older, start != NEWEST if older else more, table.is_gm)
