"""Gather what Why? tells of a roll, and the other rolls on the same card."""

from dataclasses import dataclass, replace
from typing import Literal

from engine.actions.group_rolls import digests, tallies
from engine.actions.rolls import roll_state
from engine.errors import Refusal
from engine.records.board import Contest, Extended, Request
from engine.records.character import People
from engine.records.entry import Entry
from engine.records.purposes import Attack, Initiative
from engine.records.revisions import Revision, RevisionKind
from engine.records.roll import Roll
from engine.rules.group_rolls.contests import Verdict
from engine.store.log import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.permissions import ANYONE, query
from engine.table.table import Table


@dataclass(frozen=True)
class Explained:
    """One roll as it now stands, with what its own record does not hold."""

    card: int  # the entry on whose card Why? was pressed
    rolls: list[Entry]  # those of that card that the reader may pick
    entry: Entry
    target: int | None  # of an attack, whose figures are told
    people: People
    hidden: Literal["tn", "dice"] | None  # what the table has yet to see, though a GM's copy of the roll has it all
    is_fixed: bool
    has_a_new_tn: bool  # from a fix, so it is no longer the one that the game gave
    board: Contest | Extended | Request | None = None
    rival: Entry | None = None
    verdict: Verdict | None = None
    gain: int = 0  # on an extended check

    @property
    def roll(self) -> Roll:
        return self.entry.roll

    @property
    def strike(self) -> Roll:
        """The roll as the chosen target meets it."""
        strikes = self.roll.strikes
        return next((each for each in strikes[1:] if each.attack.target == self.target), strikes[0])


@query(ANYONE)
def explain(table: Table, card: int, picked: int | None = None, target: int | None = None) -> Explained:
    """Look up one of the rolls on an entry's card: the one that was `picked`, or else the reader's own."""
    shown = _readable(table, card)
    told = _rolls_on_the_card(table, shown)
    rolls = [each for each in told if each.kind == "roll" and roll_state.visible(table, each)]
    people = table.people({number for each in rolls for number in each.involved})
    own = {number for number, each in people.items() if each.owner_id == table.actor.user_id}
    entry = _readable(table, picked) if picked else _likeliest(shown, rolls, own)
    roll = roll_state.stored_roll(table, entry.number).roll
    if target is None and isinstance(roll.purpose, Attack):
        target = next((each.attack.target for each in roll.strikes if each.attack.target in own), roll.attack.target)
    fixes = _fixes_of(table, entry)
    explained = Explained(
        card,
        rolls,
        entry,
        target,
        people | table.people(entry.involved),
        roll.hidden,
        is_fixed=bool(fixes),
        has_a_new_tn=any(_base_tns(each.before) != _base_tns(each.after) for each in fixes),
    )
    return _with_its_board(table, explained)


def _readable(table: Table, number: int) -> Entry:
    entry = table.rows.get(ENTRIES, number)
    if entry is None:
        raise Refusal(f"#{number} has been erased, so there is nothing left to explain.")
    if not roll_state.visible(table, entry):
        raise Refusal("That roll is secret. Only its roller and the GMs can ask why.")
    return entry


def _rolls_on_the_card(table: Table, shown: Entry) -> list[Entry]:
    """List the entries that an entry's card tells of."""
    if shown.kind == "roll":
        is_one_of_several = isinstance(shown.roll.purpose, Initiative) and not shown.undone_by
        return _joined_together(table, shown) if is_one_of_several else [shown]
    board = table.rows.get(BOARDS, shown.number)
    if board and isinstance(board.state, Extended):
        return history.latest_rolls_on(table.rows, board.number, tallies.RECENT_ROLLS)
    if board and isinstance(board.state, Contest | Request):
        return [each for each in history.rolls_on(table.rows, board.number) if not each.roll.is_moot]
    return history.parts_of(table.rows, shown.number)


def _joined_together(table: Table, entry: Entry) -> list[Entry]:
    """List the initiative rolls of the command that made this one."""
    first = table.rows.get(ENTRIES, entry.part_of) or entry
    made = (each for each in (first, *history.parts_of(table.rows, first.number)) if each.kind == "roll")
    return [each for each in made if isinstance(each.roll.purpose, Initiative) and not each.undone_by]


def _likeliest(shown: Entry, rolls: list[Entry], own: set[int]) -> Entry:
    """Return the roll to open with: the card's own, or the reader's latest, or the latest at them, or the first."""
    if shown.kind == "roll":
        return shown
    if not rolls:
        raise Refusal(f"#{shown.number} has no roll for you to ask about. Any that it showed was undone or erased.")
    by_them = [each for each in rolls if each.character in own]
    return (by_them or [each for each in rolls if own & each.involved] or rolls[:1])[-1]


def _fixes_of(table: Table, entry: Entry) -> list[Revision]:
    revisions = (
        each.detail for each in history.revisions_of(table.rows, entry.number) if roll_state.visible(table, each)
    )
    return [each for each in revisions if isinstance(each, Revision) and each.kind is RevisionKind.FIX]


def _base_tns(roll: Roll) -> list[int]:
    return sorted(each.declaration.tn for each in roll.strikes)


def _with_its_board(table: Table, view: Explained) -> Explained:
    """Add what a request, a contest or an extended check makes of the roll. A GM gets a hidden TN, too."""
    entry, board = view.entry, table.rows.get(BOARDS, view.entry.board)
    match board.state if board else None:
        case Request() as request if view.hidden == "tn" and table.is_gm:
            return replace(view, board=request, entry=replace(entry, detail=entry.roll.revealed(request.tn)))
        case Request() as request:
            return replace(view, board=request)
        case Extended() as extended:
            return replace(view, board=extended, gain=digests.gain_of(extended, entry))
        case Contest() as contest:
            now = tallies.tally(table, entry.board or 0)
            assert isinstance(now, tallies.ContestTally)
            rival = next((each for each in now.rolls if each and each.roll.purpose != entry.roll.purpose), None)
            return replace(view, board=contest, rival=rival, verdict=now.verdict, people=view.people | now.people)
    return view
