"""Compare a contest's roll with the other side's."""

from dataclasses import dataclass

from engine.actions.group_rolls.tallies import ContestTally, tally
from engine.records.board import Contest
from engine.records.entry import Entry
from engine.records.roll import Roll, Side
from engine.rules.editions import EVERY_EDITION
from engine.rules.group_rolls import contests
from engine.rules.group_rolls.contests import Verdict, contest_sum
from engine.rules.resolve import Outcome
from engine.table.table import Table


def _verdict(state: Contest, sides: list[tuple[Roll, Outcome]]) -> Verdict:
    first, second = (contest_sum(roll.declaration.terms, outcome) for roll, outcome in sides)
    return contests.verdict(
        EVERY_EDITION[state.edition], (first, second), (sides[0][1].fumble, sides[1][1].fumble), even=state.even
    )


@dataclass(frozen=True)
class Rival:
    """The other side of a contest, once it has rolled."""

    state: Contest
    own: Roll
    other: Roll

    @property
    def total(self) -> int:
        return contest_sum(self.other.declaration.terms, self.other.outcome)

    def beaten_by(self, outcome: Outcome) -> bool:
        side = int(self.own.purpose == Side(1))
        sides = [(self.own, outcome), (self.other, self.other.outcome)]
        return _verdict(self.state, sides[::-1] if side else sides).winner == side


def other_side(table: Table, entry: Entry) -> tuple[Contest | None, Entry | None]:
    """The contest that a roll is in, if any, and the roll against it."""
    if entry.board is None or not isinstance(entry.roll.purpose, Side):
        return None, None
    if not isinstance(now := tally(table, entry.board), ContestTally):
        return None, None
    return now.state, now.rolls[1 - entry.roll.purpose.side]


def rival_of(table: Table, entry: Entry) -> Rival | None:
    contest, other = other_side(table, entry)
    return Rival(contest, entry.roll, other.roll) if contest and other else None
