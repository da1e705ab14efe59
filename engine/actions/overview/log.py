"""Pages of the log."""

from collections.abc import Collection, Mapping
from dataclasses import dataclass, replace
from typing import Literal

from frozendict import frozendict

from engine.actions.group_rolls import tallies
from engine.actions.group_rolls.tallies import Tally
from engine.records.board import Contest, Extended, Request
from engine.records.character import People
from engine.records.entry import Entry
from engine.records.revisions import Revision
from engine.rules.sheets.tracks import Track
from engine.store.log import history
from engine.store.mapping import BOARDS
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
    tallies: Mapping[int, Tally] = frozendict()  # for each entry that opened a contest, check or request
    revised: Collection[int] = ()  # rolls that a later entry changed. They are given as first rolled.
    xp: bool = False  # only entries that moved XP
    is_partial: bool = False  # The campaign has been played in places that its reader is not known to read.


@query(ANYONE)
def log(
    table: Table,
    about: str | int | None = None,
    start: int = NEWEST,
    way: Literal["older", "newer"] = "older",
    *,
    xp: bool = False,
) -> LogPage:
    """Return a page of the entries that the actor may see, older or newer than the entry `start`.

    `about` is a typed name, a character's number, `POOL`, or None for everything. `xp` keeps only entries that moved
    XP.
    """
    number = access.find(table, about).number if isinstance(about, str) else about
    older = way == "older"
    found = history.page(
        table.rows, table.viewer, number, start, LOG_PAGE + 1, older=older, moving=Track.XP if xp else None
    )
    more, shown = len(found) > LOG_PAGE, sorted(found[:LOG_PAGE], key=lambda entry: entry.position, reverse=True)
    people = table.people(each for entry in shown for each in entry.involved)
    first_rolls = {entry.number: first for entry in shown if (first := _as_first_rolled(table, entry))}
    return LogPage(
        [first_rolls.get(entry.number, entry) for entry in shown],
        people,
        number,
        has_older=more or not older,
        has_newer=start != NEWEST if older else more,
        behind_screen=table.is_gm,
        tallies={entry.number: tallies.tally(table, entry.number) for entry in shown if _asks_for_rolls(table, entry)},
        revised=list(first_rolls),
        xp=xp,
        is_partial=not table.is_gm and bool(table.viewer.shut()),
    )


def _as_first_rolled(table: Table, entry: Entry) -> Entry | None:
    """Return a revised roll's entry with its first dice, or None if it was never revised.

    The stored entry holds the latest dice, but the changes that the first ones made.
    """
    if entry.kind != "roll" or not entry.roll.revision:
        return None
    first = history.first_revision(table.rows, entry.number)
    return replace(entry, detail=first.detail.before) if first and isinstance(first.detail, Revision) else None


def _asks_for_rolls(table: Table, entry: Entry) -> bool:
    """Whether the entry opened a request, a contest or an extended check."""
    board = table.rows.get(BOARDS, entry.number) if entry.board == entry.number else None
    return board is not None and isinstance(board.state, Contest | Extended | Request)
