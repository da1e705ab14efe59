"""Undoing something in a fight moves the Count back only if no later action stands.

Otherwise the undone entry is left holding its time, which goes back once nothing stands after it.
"""

from collections.abc import Sequence
from dataclasses import replace

from engine.mechanics.combat import revivals
from engine.mechanics.combat.fights import ActiveFight
from engine.records.board import Fight
from engine.records.changes import COST, OF_THE_COUNT, REWIND, START, TURN, BoardChange, Change
from engine.records.entry import Entry
from engine.records.roll import Revision, Roll
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.table import Table
from engine.table.take_back import take_back

Causes = tuple[str, ...]


def fight_behind(table: Table, entries: Sequence[Entry]) -> ActiveFight | None:
    """The fight that they changed, running or not."""
    changes = (each for entry in entries for each in entry.standing)
    boards = (table.rows.get(BOARDS, each.board) for each in changes if isinstance(each, BoardChange))
    return next((ActiveFight(table, each) for each in boards if each and isinstance(each.state, Fight)), None)


def make_way(fight: ActiveFight, going: Sequence[Entry]) -> Causes:
    """Take back the time held after these entries. Returns the causes of their own changes that must stay."""
    first, last = going[0].number, going[-1].number
    if any(not each.undone_by for each in _actions_after(fight, last)):
        return OF_THE_COUNT
    holder = _release_held_time(fight, after=last)
    if holder is None or holder.parent == first:
        return ()
    # Something that is no action, such as a GM's move, has started another turn since.
    for action in _actions_after(fight, last):
        _release(fight, action, (TURN,))
    return START, REWIND


def catch_up(fight: ActiveFight) -> None:
    """After an undo, time that was held may now go, and nothing undone earlier may come back with it."""
    _release_held_time(fight, after=0)
    revivals.put_down(fight)


def before_revision(table: Table, roll: Roll, revision: Revision, stays: Causes) -> tuple[Roll, Causes]:
    """The roll once this revision is undone, holding the time that really stands; and what the undo must leave."""
    before = revision.before
    if not stays and _of(roll.standing, OF_THE_COUNT) == _of(revision.after.standing, OF_THE_COUNT):
        return before, ()
    # With nothing staying, the time is that of a later revision, which was undone while an action stood.
    held = _of(roll.standing, stays)
    if not stays:
        take_back(table.ledger, [each for each in _of(roll.standing, OF_THE_COUNT) if not _is_old_turn(each, before)])
    left = stays or (START,)
    kept = [each for each in before.standing if each.cause not in left]
    return replace(before, standing=(*kept, *held)), stays or OF_THE_COUNT


def _is_old_turn(change: Change, before: Roll) -> bool:
    return change.cause == TURN and change in before.standing


def _of(changes: Sequence[Change], causes: Causes) -> list[Change]:
    return [each for each in changes if each.cause in causes]


def _release_held_time(fight: ActiveFight, *, after: int) -> Entry | None:
    """Newest first, as far as an entry that stands, which is returned. An undo holds any turn that it started."""
    while (holder := _latest_to_move(fight)) and holder.number > after:
        if not holder.undone_by and holder.kind != "undo":
            return holder
        latest = _latest(fight)
        _release(fight, holder, OF_THE_COUNT)
        if _latest(fight) >= latest:
            break
    return None


def _latest(fight: ActiveFight) -> int:
    return max(fight.state.last_action, fight.state.turn_started_in)


def _latest_to_move(fight: ActiveFight) -> Entry | None:
    """A roll holds its revisions' time, unless they came after another action."""
    entry = fight.table.rows.get(ENTRIES, _latest(fight))
    if entry and entry.kind == "revision" and entry.parent and entry.parent >= fight.state.last_action:
        return fight.table.rows.get(ENTRIES, entry.parent)
    return entry


def _release(fight: ActiveFight, entry: Entry, causes: Causes) -> None:
    """An attack that it answered stays answered. Aim and Exposed go again, as a later undo may have put them back."""

    def goes(change: Change) -> bool:
        if isinstance(change, BoardChange):
            return change.board == fight.board.number and change.cause in (*causes, COST)
        return change.cause in causes

    take_back(fight.table.ledger, list(filter(goes, entry.standing)))


def _actions_after(fight: ActiveFight, number: int) -> list[Entry]:
    """Newest first, as far as the first that stands. Each action's changes name the one before it."""
    found, latest = list[Entry](), fight.state.last_action
    while latest > number and (entry := fight.table.rows.get(ENTRIES, latest)):
        found.append(entry)
        if not entry.undone_by:
            break
        states = (each.before for each in entry.changes if isinstance(each, BoardChange))
        latest = min((each.last_action for each in states if isinstance(each, Fight)), default=0)
        if latest >= entry.number:
            break
    return found
