"""Change a roll after the fact. The same declaration is resolved afresh, and only the difference is applied."""

from dataclasses import dataclass, replace

from engine.actions import roll_state, tallies
from engine.actions.roll_state import RollView
from engine.actions.settling import settle
from engine.actions.table import Report, Table
from engine.records.changes import Change
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.roll import Revision, Roll


@dataclass(frozen=True)
class Revised:
    report: Report  # of the revision's own entry
    roll: RollView
    missed: list[Change]


def revise(
    table: Table, entry: Entry, who: Character | None, title: str, changed: Roll, about: Character | None = None
) -> Revised:
    """`who` made the roll; `about` is whose act this is, if another's."""
    with tallies.watching(table, entry.board):
        before = entry.roll
        after, missed = settle(table, who, before, replace(changed, revision=table.ledger.entry_number))
        entry.detail = after
        logged = table.log(
            title,
            about or who,
            kind="revision",
            parent=entry.number,
            audience=entry.audience,
            detail=Revision(before, after),
        )
    table.redraw[entry.number] = None
    return Revised(table.report(logged), roll_state.view(table, entry), missed)
