"""Compare a contest's roll with the other side's."""

from dataclasses import dataclass

from engine.records.board import Contest
from engine.records.entry import Entry
from engine.records.purposes import Side
from engine.records.roll import Roll
from engine.rules.editions import EDITIONS
from engine.rules.group_rolls import contests
from engine.rules.group_rolls.contests import Verdict, contest_sum
from engine.rules.resolve import Outcome
from engine.store.log import history
from engine.store.mapping import BOARDS
from engine.table.table import Table


def verdict_of(state: Contest, sides: list[tuple[Roll, Outcome]]) -> Verdict:
    """Judge a contest from each side's roll and outcome, the initiator's first."""
    first, second = (contest_sum(roll.declaration.terms, outcome) for roll, outcome in sides)
    return contests.verdict(
        EDITIONS[state.edition], (first, second), (sides[0][1].fumble, sides[1][1].fumble), even=state.even
    )


@dataclass(frozen=True)
class Rival:
    """The other side of a contest, once it has rolled."""

    state: Contest
    own: Roll
    other: Roll

    @property
    def total(self) -> int:
        """The sum that the other side made."""
        return contest_sum(self.other.declaration.terms, self.other.outcome)

    def beaten_by(self, outcome: Outcome) -> bool:
        """Whether one's own roll would win the contest if it had this outcome."""
        side = 1 if self.own.purpose == Side(1) else 0
        sides = [(self.own, outcome), (self.other, self.other.outcome)]
        return verdict_of(self.state, sides[::-1] if side else sides).winner == side


def other_side(table: Table, entry: Entry) -> tuple[Contest | None, Entry | None]:
    """Return the contest that a roll is in and the roll against it. Each is None if there is none."""
    board = table.rows.get(BOARDS, entry.board) if isinstance(entry.roll.purpose, Side) else None
    if board is None or not isinstance(board.state, Contest):
        return None, None
    rolls = history.rolls_on(table.rows, board.number)
    return board.state, next((each for each in rolls if each.roll.purpose != entry.roll.purpose), None)
