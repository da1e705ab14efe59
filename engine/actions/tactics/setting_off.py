"""Which actions set a fight playing itself, and which pause it. `Board.goes_on` holds the answer meanwhile."""

from engine.actions.fights import self_play, turn_calls
from engine.actions.tactics import playing
from engine.actions.turns import fights
from engine.actions.turns.fights import ActiveFight
from engine.records.board import Fight, Request
from engine.records.changes import BoardChange, FieldChange
from engine.records.entry import SELF_PLAY
from engine.records.revisions import RevisionKind
from engine.store.mapping import BOARDS
from engine.table.table import Table

_MOVING_ON = ("begun", "called", "last_action", "passed", "foes_play")  # fields of a fight


def is_a_mend(table: Table) -> bool:
    """Whether this action is an undo, a Redo or a fix. Those set nothing off, or the GM could never mend a turn."""
    return bool(table.entries) and (table.entries[0].kind == "undo" or table.entries[0].title == RevisionKind.FIX)


def mark(table: Table) -> None:
    """At the end of an action, mark the fights that go on by themselves, and no others.

    The mark is committed with the action, so one that a crash has left is found by the next.
    """
    for fight in fights.running(table) if table.entries else ():
        board = fight.board
        if is_a_mend(table):
            goes_on = board.goes_on and board.number not in table.redraw
        else:
            goes_on = (board.goes_on or _is_set_off(fight)) and playing.can_go_on(fight)
        if goes_on != board.goes_on:
            board.goes_on = goes_on
            table.redraw[board.number] = None


def go_on(table: Table, number: int) -> None:
    """Play a marked fight's turns. It does nothing if they have been played or paused meanwhile."""
    fight = fights.require_fight(table, number)
    if fight.board.goes_on and playing.can_go_on(fight):
        playing.play(fight)
    else:
        pause(table, number)


def pause(table: Table, number: int) -> None:
    """Leave a marked fight to a person, and call them, since its next turn could not play itself after all."""
    fight = fights.require_fight(table, number)
    if fight.board.goes_on:
        fight.board.goes_on = False
        turn_calls.call_again(fight)


def _is_set_off(fight: ActiveFight) -> bool:
    """Whether this action may have freed a fight to go on. Its own play and a called-off attack do not."""
    state, entries = fight.state, fight.table.entries
    changes = [change for each in entries for change in each.changes]
    on_boards = [each for each in changes if isinstance(each, BoardChange)]
    fields = [each for each in changes if isinstance(each, FieldChange) and each.character in state.fighters]
    if not (on_boards or fields or any(each.board or each.kind == "revision" for each in entries)):
        return False
    if entries[0].title in SELF_PLAY and state.played_in == entries[0].number:
        return False
    if not (state.begun and (up := fight.up) and self_play.plays_itself(fight, up)):
        return False
    earlier = [each.before for each in on_boards if each.board == fight.board.number and isinstance(each.before, Fight)]
    before = earlier[0] if earlier else state
    return (
        _has_moved_on(fight, before, on_boards)
        or before.orders.get(up.number) != state.orders.get(up.number)
        or any(each.field == "away" for each in fields)
        or _has_lost_a_player(state, earlier, fields)
    )


def _has_moved_on(fight: ActiveFight, before: Fight, changes: list[BoardChange]) -> bool:
    """Whether an action began the fight, took or called a turn, passed, rolled for a fighter or closed a request."""
    table, now = fight.table, fight.state
    if not (changes or any(each.board or each.kind == "revision" for each in table.entries)):
        return False
    closed = (table.rows.get(BOARDS, each.board) for each in changes if each.after is False)
    return (
        any(getattr(before, each) != getattr(now, each) for each in _MOVING_ON)
        or any(each.kind in ("roll", "revision") and each.character in now.fighters for each in table.entries)
        or any(each and isinstance(each.state, Request) for each in closed)
    )


def _has_lost_a_player(now: Fight, earlier: list[Fight], fields: list[FieldChange]) -> bool:
    """Whether an action deleted a player's character in this fight, or took one out of it."""
    gone = [fighter for state in earlier for number, fighter in state.fighters.items() if number not in now.fighters]
    gone += [now.fighters[each.character or 0] for each in fields if each.field == "deleted" and each.after]
    return any(not each.npc for each in gone)
