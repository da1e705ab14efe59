"""The GM takes back an entry, or puts it back again."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager
from dataclasses import dataclass

from engine.actions.effects import resonance
from engine.actions.group_rolls import tallies
from engine.actions.journal import notes, pictures
from engine.actions.undo import fight_order, redoing, soundness, targets
from engine.errors import Refusal
from engine.records.board import Fight
from engine.records.changes import SEEN, BoardChange, Change, condensed
from engine.records.character import Character
from engine.records.entry import REDO, UNDO, Audience, Entry
from engine.records.revisions import Revision, RevisionKind
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table.permissions import GM, action
from engine.table.table import Report, Table
from engine.table.take_back import reverse_exactly, take_back

MOST_LISTED = 12


@dataclass(frozen=True)
class Undone:
    """The result of an undo or of a Redo. For a public one, the counts leave out what the table never saw."""

    report: Report  # of its own entry
    target: Entry
    revisions: int = 0  # that went with it
    missed: Sequence[Change] = ()
    rolls: int = 0  # that went with it
    later: int = 0  # entries of its fight, or for a Redo all the other entries that came back
    left: Sequence[Character] = ()  # the fighters in sight whom it took out of a Count
    lost_a_picture: bool = False  # one that a note should have had back, but that is stored no longer

    @property
    def audience(self) -> Audience:
        return self.report.audience


@action(GM, "undo")
def undo(table: Table, number: int | None = None) -> Undone:
    """Take back a command: this channel's latest, or the one with that number. Undoing an undo is its Redo."""
    entry = targets.meant(table, number)
    if entry.kind == "undo":
        return undo(table, _put_back_by(table, entry)) if entry.title == REDO else redo(table, entry.number)
    command = [entry, *targets.made_with(table, entry)]
    later = fight_order.later_in_the_fight(table, command)
    if later:
        table.confirm(_going_back_question(table, entry, later), f"Undo back to #{entry.number}")
    going = sorted([*command, *later], key=lambda each: each.position)
    with _watching_their_cards(table, going):
        missed = [change for each in reversed(going) for change in _take_back(table, each, going)]
        _follow_resonance(table, going)
        lost_a_picture = pictures.drop_those_gone(table)
        soundness.keep_sound(table)
        table.ledger.changes = condensed(table.ledger.changes)
        target = next((each for each in going if each.audience == "all"), entry)
        logged = _log(table, UNDO, target)

    def counted(entries: Sequence[Entry]) -> list[Entry]:
        return [each for each in entries if each is not target and logged.audience in ("gm", each.audience)]

    return Undone(
        Report(logged, table.people([*logged.involved, *(change.character for change in missed)])),
        target,
        revisions=len(table.undone) - len(going),
        missed=missed,
        rolls=sum(each.kind == "roll" for each in counted(command)),
        later=len(counted(later)),
        left=list(table.people(_taken_out_of_a_fight(logged)).values()),
        lost_a_picture=lost_a_picture,
    )


@action(GM, "undo")
def redo(table: Table, number: int) -> Undone:
    """Put back all that the undo with this number took."""
    undone = table.rows.get(ENTRIES, number)
    target = table.rows.get(ENTRIES, undone.parent) if undone and undone.kind == "undo" else None
    if undone is None or target is None:
        raise Refusal("What that undo took back has been deleted.")
    if undone.undone_by:
        raise Refusal(f"That was put back already, by #{undone.undone_by}.")
    taken = history.undone_by(table.rows, number)
    redoing.require_nothing_since(table, undone, taken)
    with _watching_their_cards(table, taken):
        for entry in taken:
            _restore(table, entry)
        undone.undone_by = table.ledger.entry_number
        reverse_exactly(table.ledger, undone.changes)
        lost_a_picture = pictures.drop_those_gone(table)
        soundness.keep_sound(table)
        logged = _log(table, REDO, undone)
    others = [each for each in taken if each is not target and logged.audience in ("gm", each.audience)]
    return Undone(table.report(logged), target, later=len(others), lost_a_picture=lost_a_picture)


def _taken_out_of_a_fight(undo: Entry) -> Iterator[int]:
    """Yield the fighters in sight whom this undo removed from a fight."""
    for change in undo.changes:
        if isinstance(change, BoardChange) and isinstance(change.before, Fight) and isinstance(change.after, Fight):
            in_sight = (number for number, each in change.before.fighters.items() if not each.hidden)
            yield from (number for number in in_sight if number not in change.after.fighters)


def _put_back_by(table: Table, redone: Entry) -> int:
    """Return the number of the entry that a Redo put back."""
    undone = table.rows.get(ENTRIES, redone.parent)
    if undone is None or undone.parent is None:
        raise Refusal("What that Redo put back has been deleted.")
    return undone.parent


def _log(table: Table, title: str, target: Entry) -> Entry:
    """Log an undo or a Redo. It is public only if its target was."""
    audience: Audience = "all" if target.audience == "all" else "gm"
    return table.log(title, table.person(target.character), kind="undo", parent=target.number, audience=audience)


def _going_back_question(table: Table, entry: Entry, later: Sequence[Entry]) -> str:
    """Word the question that lists all that an undo in a fight would take, newest first."""

    def line(each: Entry) -> str:
        who = table.person(each.character)
        what = each.roll.name + " roll" if each.kind == "roll" else each.title
        return f"• #{each.number} {who.name}: {what}" if who else f"• #{each.number} {what}"

    listed = [line(each) for each in reversed(later[-MOST_LISTED:])]
    if len(later) > MOST_LISTED:
        listed.append(f"• … and {len(later) - MOST_LISTED} more")
    opening = f"In a running fight, undo goes newest first. Going back to #{entry.number} takes all of these:"
    return "\n".join([opening, *listed, line(entry)])


@contextmanager
def _watching_their_cards(table: Table, entries: Sequence[Entry]) -> Iterator[None]:
    """Announce it if the result of a request, contest or extended check changes meanwhile."""
    rolls = (_roll_of(table, each) for each in entries)
    with ExitStack() as stack:
        for board in {each.board for each in rolls}:
            stack.enter_context(tallies.watching(table, board))
        yield


def _roll_of(table: Table, entry: Entry) -> Entry:
    """Return the roll that a revision changed, or else the entry itself."""
    return (table.rows.get(ENTRIES, entry.parent) if entry.kind == "revision" else None) or entry


def _take_back(table: Table, entry: Entry, going: Sequence[Entry]) -> list[Change]:
    """Undo one entry, with whatever was made from it. Returns the changes that could not be taken back."""
    if entry.undone_by or _goes_with_its_roll(table, entry, going):
        return []
    targets.require_allowed(table, entry)
    notes.require_latest(table, entry)
    applied = history.children_of(table.rows, entry.number) if entry.can_be_applied else []
    missed = [change for each in reversed(applied) for change in _take_back(table, each, going)]
    if entry.kind == "change" and entry.title == RevisionKind.FIX and entry.board:
        _require_nobody_rolled_since(table, entry.number, entry.board)
    if isinstance(entry.detail, Revision) and (roll := table.rows.get(ENTRIES, entry.parent)):
        _require_latest_revision(table, entry, roll)
        roll.detail = entry.detail.before
    revisions = history.revisions_of(table.rows, entry.number) if entry.kind == "roll" and entry.roll.revision else []
    for each in (entry, *revisions):
        each.undone_by = table.ledger.entry_number
        table.undone.append(each.number)
    fight_order.unstart_later_turns(table, entry)
    changes = [each for each in fight_order.less_ended_fights(table, entry.standing) if each.cause != SEEN]
    return missed + take_back(table.ledger, changes if entry.kind == "change" else resonance.apart_from(changes))


def _goes_with_its_roll(table: Table, entry: Entry, going: Sequence[Entry]) -> bool:
    """Whether this is a revision that a Reveal has judged since. Only its whole roll can be taken back."""
    roll = _roll_of(table, entry)
    is_judged = roll is not entry and entry.number < tallies.revealed_in(table, roll.board)
    return is_judged and any(each is roll for each in going)


def _require_latest_revision(table: Table, revision: Entry, roll: Entry) -> None:
    later = history.revisions_of(table.rows, roll.number)[-1].number
    if later != revision.number:
        raise Refusal(f"#{later} changed that roll again. Undo #{later} first, or #{roll.number} for the whole roll.")


def _require_nobody_rolled_since(table: Table, fix: int, board: int) -> None:
    """Refuse to undo a card's fix once someone has rolled on it, or it would hold rolls against two TNs."""
    if later := [each.number for each in history.rolls_on(table.rows, board) if each.number > fix]:
        raise Refusal(
            f"#{later[0]} was rolled after that fix. Use /gm fix on #{board} again, to judge every roll alike."
        )


def _follow_resonance(table: Table, going: Sequence[Entry]) -> None:
    """Work out Resonance again for each character whose channeling is being undone."""
    rolls = (_roll_of(table, each) for each in going)
    for channeler in table.people(
        each.character for each in rolls if each.kind == "roll" and each.is_a_talent
    ).values():
        resonance.follow(table, channeler)


def _restore(table: Table, entry: Entry) -> None:
    """Mark an entry as standing again. A revision that was undone apart from its roll gives the roll its dice again."""
    targets.require_allowed(table, entry)
    entry.undone_by, entry.redone = None, True
    table.redone.append(entry.number)
    roll = _roll_of(table, entry)
    if isinstance(entry.detail, Revision) and roll is not entry and roll.roll.revision < entry.number:
        roll.detail = entry.detail.after
