"""Keep each board's digest equal to its rolls, by reading again only those that an action touched."""

from collections.abc import Iterable
from dataclasses import replace

from frozendict import frozendict

from engine.actions.scenes.name_lists import MOST_ROLLERS
from engine.records.board import Board, BoardState, Digest, Extended
from engine.records.entry import Entry
from engine.records.purposes import Effort
from engine.rules.group_rolls.extended import gain_from
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table.table import Table


def of_rolls(state: BoardState, rolls: list[Entry]) -> Digest:
    """Build a board's digest from all of its standing rolls."""
    return _with_rollers(_with_gains(Digest(), state, rolls), rolls)


def current(table: Table, board: Board) -> Digest:
    """Return a board's stored digest, brought up to date with what this action has done so far."""
    if board.digest is None:
        return of_rolls(board.state, history.rolls_on(table.rows, board.number))
    if board.number in table.digested:
        return board.digest
    touched = [each for each in touched_rolls(table) if each.board == board.number]
    digest = _with_gains(board.digest, board.state, touched)
    if table.redone or any(each.undone_by for each in touched):  # An earlier interval may be the latest again.
        latest = history.latest_rolls_on(table.rows, board.number, MOST_ROLLERS)
        return _with_rollers(Digest(gains=digest.gains), latest)
    new = (each for each in table.entries if each.kind == "roll" and each.board == board.number)
    return _with_rollers(digest, new)


def touched_rolls(table: Table) -> list[Entry]:
    """List the rolls that this action made, revised, took back or put back. A roll's result changes in no other way."""
    earlier = (table.rows.get(ENTRIES, number) for number in (*table.undone, *table.redone))
    entries = [*table.entries, *filter(None, earlier)]
    rolls = (table.rows.get(ENTRIES, each.parent) if each.kind == "revision" else each for each in entries)
    return [each for each in rolls if each and each.kind == "roll"]


def interval_of(entry: Entry) -> int:
    """Return the interval that a roll was made in, or 0 if it is not on an extended check."""
    return entry.roll.purpose.interval if isinstance(entry.roll.purpose, Effort) else 0


def _with_gains(digest: Digest, state: BoardState, rolls: list[Entry]) -> Digest:
    """Update a digest with the progress that each of these rolls makes on an extended check."""
    if not rolls or not isinstance(state, Extended):
        return digest
    gains = {**digest.gains, **{each.number: 0 if each.undone_by else gain_of(state, each) for each in rolls}}
    return replace(digest, gains=frozendict({number: gains[number] for number in sorted(gains) if gains[number]}))


def gain_of(state: Extended, entry: Entry) -> int:
    """Return the progress that one roll makes on an extended check."""
    roll = entry.roll
    return gain_from(
        success=roll.success,
        critical=roll.outcome.critical and roll.outcome.success,
        fumble=roll.outcome.fumble,
        bonus_steps=roll.steps if state.steps else 0,
    )


def _with_rollers(digest: Digest, rolls: Iterable[Entry]) -> Digest:
    """Update a digest's latest interval, and who has rolled in it, with these rolls."""
    interval, rolled = digest.interval, digest.rolled
    for each in rolls:
        if interval_of(each) > interval:
            interval, rolled = interval_of(each), ()
        if interval_of(each) == interval:
            rolled += (each.character,)
    return replace(digest, interval=interval, rolled=rolled)
