"""A contest as its one card shows it."""

from dataclasses import dataclass

from engine.actions.group_rolls import tallies
from engine.actions.group_rolls.tallies import ContestTally, Tally
from engine.actions.rolls import roll_state
from engine.actions.rolls.roll_state import RollView
from engine.records.entry import Audience, Entry
from engine.table.table import Table


@dataclass(frozen=True)
class ContestView:
    tally: ContestTally
    rolls: list[RollView]  # of the sides that have rolled

    @property
    def entry(self) -> Entry:
        return self.tally.entry

    @property
    def audience(self) -> Audience:
        return self.tally.audience


def view(table: Table, number: int) -> ContestView:
    """Return a contest's tally with the rolls of its sides."""
    now = tallies.tally(table, number)
    assert isinstance(now, ContestTally)
    return _with_rolls(table, now)


def card_of(table: Table, number: int) -> Tally | ContestView:
    """Return what the card of a request, a contest or an extended check shows."""
    now = tallies.tally(table, number)
    return _with_rolls(table, now) if isinstance(now, ContestTally) else now


def _with_rolls(table: Table, now: ContestTally) -> ContestView:
    return ContestView(now, [roll_state.view(table, each) for each in now.rolls if each])
