"""The GM takes back an entry."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.mechanics import after_undo
from engine.mechanics.combat import hiding, late_undo, parting
from engine.mechanics.group_rolls import tallies
from engine.mechanics.talents import resonance
from engine.records.changes import TURN, Change, FieldChange
from engine.records.entry import Audience, Entry
from engine.records.roll import Revision, RevisionKind, Side
from engine.store import history
from engine.store.mapping import BOARDS, ENTRIES
from engine.table.permissions import GM, action
from engine.table.table import Report, Table
from engine.table.take_back import take_back


@dataclass(frozen=True)
class Undone:
    report: Report  # of the undo's own entry
    target: Entry
    revisions: int  # that went with it
    missed: list[Change]
    rolls: int = 0  # that went with it
    count_stays: bool = False  # a later action stands, so the clock and every Tick were left alone

    @property
    def audience(self) -> Audience:
        return self.report.audience


@action(GM, "undo")
def undo(table: Table, number: int | None = None, *, whole: bool = False) -> Undone:
    """With `whole`, as `/gm undo` has it, what one command logged as several entries goes together."""
    entry = _undoable(table, number)
    if whole:
        entry = _start_of_the_command(table, entry, is_latest=number is None)
    together = [entry, *_inseparable_from(table, entry)] if whole else [entry]
    roll = table.rows.get(ENTRIES, entry.parent) if entry.kind == "revision" else None
    missed: list[Change] = []
    with tallies.watching(table, (roll or entry).board):
        fight = late_undo.fight_behind(table, [roll] if roll else together)
        was_running = fight is not None and fight.board.open
        stays = late_undo.make_way(fight, together) if fight else ()
        for each in reversed(together):
            missed += _take_back(table, each, stays)
        if fight:
            late_undo.catch_up(fight)
        if fight and fight.board.number == entry.number and was_running:
            parting.stand_down(fight, list(fight.people.values()))
            stays = ()
        if (cast := roll or entry).kind == "roll" and cast.is_a_talent:
            resonance.follow(table, table.person(cast.character))
        after_undo.keep_sound(table)
        is_unseen_again = hiding.hide_again(table, table.person(entry.character))
        audience: Audience = "all" if entry.audience == "all" and not is_unseen_again else "gm"
        logged = table.log("Undo", table.person(entry.character), kind="undo", parent=entry.number, audience=audience)
    people = table.people([*logged.involved, *(change.character for change in missed)])
    rolls = sum(each.kind == "roll" for each in together[1:])
    # Counting an ambush's initiative would tell the table how many lay hidden.
    told = sum(each.kind == "roll" and audience in ("gm", each.audience) for each in together[1:])
    return Undone(Report(logged, people), entry, len(table.undone) - 1 - rolls, missed, told, TURN in stays)


def _undoable(table: Table, number: int | None) -> Entry:
    if number is None and _has_just_revealed_a_board(table):
        raise Refusal("A Reveal can't be undone. To take back something before it, give its # in entry.")
    entry = history.latest_undoable(table.rows) if number is None else table.rows.get(ENTRIES, number)
    if entry is None:
        raise Refusal(
            "There is nothing to undo." if number is None else f"There is no entry #{number}. /log lists them."
        )
    if entry.undone_by:
        raise Refusal(f"#{entry.number} was already undone, by #{entry.undone_by}.")
    if entry.kind in ("undo", "notice"):
        raise Refusal(
            f"#{entry.number} ({entry.title}) can't be undone. Use /track or /tension set to put figures right."
        )
    changed_the_role = any(isinstance(each, FieldChange) and each.field == "gm_role_id" for each in entry.changes)
    if changed_the_role and not table.actor.manages_server:
        raise Refusal(f"#{entry.number} changed the GM role, so undoing it takes Manage Server.")
    return entry


def _has_just_revealed_a_board(table: Table) -> bool:
    """The GM would mean the Reveal, and lose somebody's roll instead."""
    last = table.rows.get(ENTRIES, table.campaign.last_entry)
    first = table.rows.get(ENTRIES, last.part_of or last.number) if last else None
    return first is not None and first.kind == "notice" and table.rows.get(BOARDS, first.parent) is not None


def _start_of_the_command(table: Table, entry: Entry, *, is_latest: bool) -> Entry:
    """The latest entry stands for its whole command. A contest's bare pool cannot roll again, so it does too."""
    is_bare_side = entry.kind == "roll" and isinstance(entry.roll.purpose, Side) and entry.character is None
    first = None
    if is_bare_side:
        first = table.rows.get(ENTRIES, entry.board)
    elif is_latest:
        first = table.rows.get(ENTRIES, entry.part_of)
    return first if first and not first.undone_by else entry


def _inseparable_from(table: Table, entry: Entry) -> list[Entry]:
    board = table.rows.get(BOARDS, entry.number)
    if board and board.kind == "contest":
        return history.rolls_on(table.rows, board.number)
    return history.parts_of(table.rows, entry.number)


def _take_back(table: Table, entry: Entry, stays: late_undo.Causes) -> list[Change]:
    """Its changes with a cause in `stays` are left alone."""
    going, missed = [entry], []
    if entry.is_a_talent:
        for applied in reversed(history.children_of(table.rows, entry.number)):
            missed += _take_back(table, applied, stays)
    if entry.kind == "change" and entry.title == RevisionKind.FIX and entry.board:
        _require_nobody_rolled_since(table, entry.number, entry.board)
    if entry.kind == "roll":
        going += history.revisions_of(table.rows, entry.number)
    elif isinstance(entry.detail, Revision) and (roll := table.rows.get(ENTRIES, entry.parent)):
        later = history.revisions_of(table.rows, roll.number)[-1].number
        if later != entry.number:
            raise Refusal(
                f"#{later} changed that roll again. Undo #{later} first, or #{roll.number} for the whole roll."
            )
        roll.detail, stays = late_undo.before_revision(table, roll.roll, entry.detail, stays)
    for each in going:
        each.undone_by = table.ledger.entry_number
        table.undone.append(each.number)
    changes = [each for each in entry.standing if each.cause not in stays]
    return missed + take_back(table.ledger, changes if entry.kind == "change" else resonance.apart_from(changes))


def _require_nobody_rolled_since(table: Table, fix: int, board: int) -> None:
    """Or one card would hold rolls against two TNs."""
    if later := [each.number for each in history.rolls_on(table.rows, board) if each.number > fix]:
        raise Refusal(
            f"#{later[0]} was rolled after that fix. Use /gm fix on #{board} again, to judge every roll alike."
        )
