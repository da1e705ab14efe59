"""Rolls that wait for their board's Reveal.

What the table may not know is never in a record that it can read. A roll under a hidden TN is stored without that TN,
and a blind one in an entry that only GMs see. So nothing follows from either verdict until `reveal` settles it.
"""

from dataclasses import dataclass, replace

from engine.actions.effects.situations import tags_of
from engine.actions.group_rolls import contest_view
from engine.actions.group_rolls.contest_view import ContestView
from engine.actions.group_rolls.tallies import Tally
from engine.actions.rolls import making, roll_state
from engine.actions.rolls.consequences import settle
from engine.actions.rolls.declaring import ParsedRoll
from engine.actions.rolls.roll_state import RollView
from engine.errors import Refusal
from engine.records.board import Board, Contest, Hide, Request
from engine.records.changes import Change
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.purposes import Purpose
from engine.records.revisions import Revision
from engine.records.roll import STAND_IN_TN, Roll
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table import boards
from engine.table.table import Report, Table


def make(
    table: Table,
    who: Character | None,
    intent: ParsedRoll,
    board: int,
    hide: Hide | None,
    purpose: Purpose | None = None,
) -> Entry:
    """Make and log a roll on a board, hiding as much of it as `hide` says. None hides nothing."""
    if purpose:
        intent = replace(intent, tags=intent.tags | tags_of(purpose))
    if hide is None:
        return making.make(table, who, intent, board=board, purpose=purpose)
    made = making.pay_and_throw(table, who, replace(intent, tn=STAND_IN_TN), purpose, blind=hide != "tn")
    if hide == "all" and who and not who.npc and table.ledger.changes:
        raise Refusal(f"{who.name}'s sheet would show what that costs. Leave out the stakes or the Talent.")
    if hide == "tn":
        return making.record(table, who, replace(made, hidden="tn"), board=board)
    return making.record(table, who, replace(made.against(intent.tn), hidden="dice"), audience="blind", board=board)


def board_behind(table: Table, number: int) -> Board | None:
    """Return the request or contest with that number, or the one that is hiding that roll."""
    entry = table.rows.get(ENTRIES, number)
    is_hidden = entry is not None and entry.kind == "roll" and entry.roll.hidden
    board = table.rows.get(BOARDS, entry.board if entry and is_hidden else number)
    return board if board and isinstance(board.state, Contest | Request) else None


@dataclass(frozen=True)
class BoardRevealed:
    """The result of a Reveal: the board, its rolls, and the consequences that had waited."""

    report: Report  # of the Reveal's own entry
    card: Tally | ContestView
    rolls: list[RollView]
    changes: tuple[Change, ...]  # what had waited


def reveal(table: Table, board: Board) -> BoardRevealed:
    """Make a hidden request or contest public, judge its rolls, and apply the consequences that waited."""
    state, entry = board.state, boards.stored_board(table, board.number)[1]
    assert isinstance(state, Contest | Request)
    rolls = history.rolls_on(table.rows, board.number)
    _require_revealable(entry, state, rolls)
    entry.audience = "all"
    table.ledger.set_board(board, hide=None, revealed_in=table.ledger.entry_number)
    if rolls and not board.open and not entry.undone_by:
        _reopen_for_its_rollers(table, board, rolls)
    elif isinstance(state, Request) and state.hide == "all":
        table.ledger.set_board(board, who=tuple(each.character for each in rolls if each.character))
    named = board.state.characters if state.hide == "all" else ()
    logged = table.log("Reveal", kind="notice", parent=board.number, naming=named)
    for each in rolls:
        _reveal_roll(table, each, state.tn)
    return results(table, logged)


def results(table: Table, reveal: Entry) -> BoardRevealed:
    """Work out what a Reveal's card shows now. It follows later Steel, fixes and undos."""
    assert reveal.parent
    rolls = history.rolls_on(table.rows, reveal.parent)
    standing = {each.number for each in rolls}
    applied = (each for each in history.parts_of(table.rows, reveal.number) if each.parent in standing)
    changes = tuple(change for each in applied for change in each.changes)
    views = [roll_state.view(table, each) for each in rolls]
    return BoardRevealed(table.report(reveal), contest_view.card_of(table, reveal.parent), views, changes)


def _require_revealable(entry: Entry, state: Contest | Request, rolls: list[Entry]) -> None:
    if not state.hide:
        raise Refusal(f"#{entry.number} has already been revealed.")
    if entry.undone_by and not rolls:
        raise Refusal(f"#{entry.number} has been undone, so there is nothing to reveal.")


def _reopen_for_its_rollers(table: Table, board: Board, rolls: list[Entry]) -> None:
    """Reopen a closed board, which would otherwise keep its rolls closed.

    Whoever had not rolled by then is not asked again.
    """
    for each in rolls:
        each.detail = replace(each.roll, reopened=True)
    table.ledger.set_board(board, open=True)
    if isinstance(board.state, Request):
        table.ledger.set_board(board, who=tuple(each.character for each in rolls if each.character))


def _reveal_roll(table: Table, entry: Entry, tn: int) -> None:
    """Make one roll public against its real TN, and apply its consequences.

    They are stored on the roll, so that they are undone with it.
    """
    who, before = table.person(entry.character), entry.roll
    after = before.revealed(tn)
    if before.reopened or roll_state.why_closed(table, entry, who):
        after = _reopened(table, entry.number, who, after)
    entry.detail, _ = settle(table, who, before, after)
    entry.audience = "all"
    for each in history.revisions_of(table.rows, entry.number):
        assert isinstance(each.detail, Revision)
        each.audience = "all"
        each.detail = replace(each.detail, before=each.detail.before.revealed(tn), after=each.detail.after.revealed(tn))
    table.redraw[entry.number] = None
    if table.ledger.changes:
        table.log("Reveal", who, kind="notice", parent=entry.number)


def _reopened(table: Table, number: int, who: Character | None, roll: Roll) -> Roll:
    """Return a revealed roll, open until its character next rolls. A roll that they have open already stays so."""
    roll = replace(roll, reopened=True)
    choices = (roll_state.may_push, roll_state.may_steel, roll_state.may_offer, roll_state.benefits)
    if who is None or who.deleted or who.open_roll == number or not any(each(roll) for each in choices):
        return roll
    if own := table.rows.get(ENTRIES, who.open_roll):
        own.detail = replace(own.roll, keeps_open=(*own.roll.keeps_open, number))
        return replace(roll, beside=own.number)
    table.ledger.set_field(who, "open_roll", number)
    return roll
