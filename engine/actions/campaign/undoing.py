"""The GM takes back one entry."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.mechanics.combat import fights
from engine.mechanics.group_rolls import tallies
from engine.mechanics.sheets import admission
from engine.records.changes import BoardChange, Change, FieldChange
from engine.records.entry import Audience, Entry
from engine.records.roll import Revision
from engine.rules.sheets.tracks import SHEET_TRACKS, Track
from engine.store import history, roster
from engine.store.mapping import ENTRIES
from engine.table.permissions import GM, action
from engine.table.table import Report, Table
from engine.table.take_back import take_back


@dataclass(frozen=True)
class Undone:
    report: Report  # of the undo's own entry
    target: Entry
    revisions: int  # that went with it
    missed: list[Change]

    @property
    def audience(self) -> Audience:
        return self.report.audience


@action(GM, "undo")
def undo(table: Table, number: int | None = None) -> Undone:
    entry = _undoable(table, number)
    roll = table.rows.get(ENTRIES, entry.parent) if entry.kind == "revision" else None
    if roll and (later := history.revisions_of(table.rows, roll.number)[-1].number) != entry.number:
        raise Refusal(f"#{later} changed that roll again. Undo #{later} first, or #{roll.number} for the whole roll.")
    revisions = history.revisions_of(table.rows, entry.number) if entry.kind == "roll" else []
    with tallies.watching(table, (roll or entry).board):
        missed = take_back(table.ledger, entry.roll.standing if entry.kind == "roll" else entry.changes)
        _keep_roster_sound(table)
        _keep_fights_sound(table)
        if roll and isinstance(entry.detail, Revision):
            roll.detail = entry.detail.before
        about = table.person(entry.character)
        logged = table.log(
            "Undo", about, kind="undo", parent=entry.number, audience="all" if entry.audience == "all" else "gm"
        )
        for each in (entry, *revisions):
            each.undone_by = logged.number
    people = table.people([*logged.involved, *(change.character for change in missed)])
    return Undone(Report(logged, people), entry, len(revisions), missed)


def _undoable(table: Table, number: int | None) -> Entry:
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
    if (
        any(isinstance(each, FieldChange) and each.character is None for each in entry.changes)
        and not table.actor.manages_server
    ):
        raise Refusal(f"#{entry.number} changed the settings, so undoing it takes Manage Server.")
    return entry


def _keep_roster_sound(table: Table) -> None:
    """What comes back must fit what has happened since: names stay unique, and tracks stay within their sheets."""
    changes = list(table.ledger.changes)
    for character in table.people(change.character for change in changes).values():
        for track in (*SHEET_TRACKS, Track.OWED):
            table.ledger.shift(character, track, 0)
    moved = (
        each.character
        for each in changes
        if isinstance(each, FieldChange) and each.field in ("deleted", "name", "owner_id")
    )
    for character in table.people(moved).values():
        if not character.deleted:
            others = [each for each in roster.listings(table.rows) if each.number != character.number]
            admission.require_room(others, character.owner_id)
            if admission.clashing(
                [each for each in others if each.npc == character.npc], character.name, npc=character.npc
            ):
                raise Refusal(f"Another character is now called {character.name}. Rename that one, then undo.")


def _keep_fights_sound(table: Table) -> None:
    boards = [each.board for each in table.ledger.changes if isinstance(each, BoardChange)]
    running = fights.running(table)
    places = [("channel", each.entry.channel_id) for each in running if each.entry.channel_id]
    places += [("fighter", number) for each in running for number in each.state.fighters]
    if boards and len(set(places)) < len(places):
        raise Refusal(
            "That would put a channel or a character in two fights at once. End or leave the newer one first."
        )
