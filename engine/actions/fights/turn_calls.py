"""The news that calls for a fight's next card."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from engine.actions.fights.count_view import FightView, view
from engine.actions.turns import fights, pending_attacks
from engine.actions.turns.fights import ActiveFight
from engine.records.board import Fight, PendingAttack
from engine.records.changes import BoardChange, Change
from engine.store.mapping import BOARDS
from engine.table.table import Table


@dataclass(frozen=True)
class TurnCalled:
    """News: a fight needs a new turn card."""

    fight: FightView
    changes: list[Change]  # as in `FightView.passing`
    pings: Sequence[int] = ()  # the players whom it newly waits on, and `THE_GM`. `by_post.calls` fills it in.


@dataclass(frozen=True)
class FightEnded:
    """News: a fight is over, and needs its closing card."""

    fight: FightView


def announce(table: Table) -> None:
    """Add to the news each fight that this action ended, and each that needs a new turn card.

    It runs once, at the end, so that an action with several entries calls only the turn that it ends on.
    """
    changes = [each for entry in table.entries for each in entry.changes if isinstance(each, BoardChange)]
    if not changes:
        return
    opened = {each.board for each in changes if each.after is True}
    for number in dict.fromkeys(each.board for each in changes if each.after is False):
        board = table.rows.get(BOARDS, number)
        if board and isinstance(board.state, Fight) and not board.open and number not in table.undone:
            table.news.append(FightEnded(view(ActiveFight(table, board))))
    attacks = [each for each in pending_attacks.waiting(table) if each.number in opened] if opened else []
    touched = {each.board for each in changes}
    for fight in fights.running(table):
        number = fight.board.number
        declared = [each.state for each in attacks if each.state.attacker in fight.state.fighters]
        if declared or number in touched:
            own = (each.before for each in changes if each.board == number and isinstance(each.before, Fight))
            is_reopened = number in opened and number != table.entries[0].number
            _call_turn(fight, next(own, fight.state), declared, is_reopened=is_reopened)


def call_again(fight: ActiveFight) -> None:
    """Call the turn that was about to play itself, now that it needs a person after all."""
    _call_turn(fight, replace(fight.state, begun=False), [], is_reopened=False)


def _call_turn(fight: ActiveFight, before: Fight, declared: list[PendingAttack], *, is_reopened: bool) -> None:
    """Add `TurnCalled` to the news if the fight has moved on from `before`."""
    state = fight.state
    is_new_turn = state.begun and (
        (state.called, state.played_in) != (before.called, before.played_in) or not before.begun
    )
    if is_new_turn or declared or is_reopened or state.last_action != before.last_action:
        seen = view(fight)
        fight.table.news.append(TurnCalled(seen, list(seen.passing)))
