"""Which posted cards an action has put out of date. It is worked out from what was logged, so no action must say."""

from collections.abc import Iterator

from engine.mechanics.combat import fights
from engine.records.board import Contest, Fight
from engine.records.calls import Call, PostedCall, pool_call, turn_call
from engine.records.changes import BoardChange, Change, FieldChange, TrackChange, one_by_one
from engine.records.entry import Entry
from engine.rules.sheets.tracks import Track
from engine.rules.tension import POOL_SIZE
from engine.store import history, postings
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.table import Table


def mark(table: Table) -> None:
    """`redraw` gets the cards whose words have changed, and `tidy` those that may only offer other buttons."""
    for entry in table.entries:
        table.redraw |= dict.fromkeys(_retold_by(table, entry))
        table.tidy |= dict.fromkeys(_rolls_on(table, entry.board))
        for change in one_by_one(entry.changes):
            table.tidy |= dict.fromkeys(_offers_changed_by(table, change))
    just_logged = {entry.number for entry in table.entries}
    table.redraw = {number: None for number in table.redraw if number not in just_logged}
    table.tidy = {number: None for number in table.tidy if number not in just_logged and number not in table.redraw}


def _retold_by(table: Table, entry: Entry) -> Iterator[int]:
    if entry.board:
        yield entry.board
    yield from (change.board for change in entry.changes if isinstance(change, BoardChange))
    if entry.kind != "roll" and (parent := table.rows.get(ENTRIES, entry.parent)):  # Again changes nothing in its first
        yield parent.number
        yield from _retold_by(table, parent)
        if entry.kind == "undo":
            yield from history.undone_with(table.rows, parent.number, entry.number)
            table.tidy |= dict.fromkeys(_rolls_on(table, parent.board))


def _offers_changed_by(table: Table, change: Change) -> Iterator[int]:
    who = table.person(change.character)
    match change:
        case BoardChange():
            yield from _rolls_on(table, change.board)
        case FieldChange(field="open_roll"):
            yield from (number for number in (change.before, change.after) if isinstance(number, int))
        case FieldChange(field="deleted" | "npc" | "name") if who:
            yield from history.boards_naming(table.rows, who.number)
            if change.field == "deleted":
                yield from history.posted_about(table.rows, who.number)
        case TrackChange(track=Track.METTLE) if who and who.open_roll and 0 in (change.before, change.after):
            yield who.open_roll
        case TrackChange(track=Track.OWED) if who and 0 in (change.before, change.after):
            yield from history.posted_about(table.rows, who.number, moving=Track.OWED)


def _rolls_on(table: Table, number: int | None) -> Iterator[int]:
    """The rolls that a board's closing, or its next interval, could close."""
    board = table.rows.get(BOARDS, number)
    if board is None:
        return
    if isinstance(board.state, Contest):  # a side may have no sheet
        yield from (each.number for each in history.rolls_on(table.rows, board.number))
    elif not (isinstance(board.state, Fight) and board.open):
        yield from (each.open_roll for each in table.people(board.state.characters).values() if each.open_roll)


def spent_calls(table: Table) -> list[PostedCall]:
    """The posted calls that have been answered or overtaken. Each is handed out once."""
    spent = [each for each in postings.calls(table.rows) if not _still_stands(table, each.call)]
    postings.drop_calls(table.rows, spent)
    return spent


def may_have_spent_calls(table: Table) -> bool:
    return any(
        entry.moved_tension or any(isinstance(change, BoardChange) for change in entry.changes)
        for entry in table.entries
    )


def _still_stands(table: Table, call: Call) -> bool:
    if call.topic == "pool":
        return call == pool_call(table.campaign.tension_generation) and table.campaign.tension >= POOL_SIZE
    return any(each.state.called and call == turn_call(*each.state.called) for each in fights.running(table))
