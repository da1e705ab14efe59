"""Save and delete a campaign's own entries."""

from collections.abc import Sequence
from dataclasses import dataclass

from frozendict import frozendict

from engine import limits
from engine.actions.characters import sheet_changes
from engine.actions.homebrew import shelf
from engine.actions.homebrew.explaining import Understood, understood
from engine.content.book import Book
from engine.errors import Refusal, listed
from engine.records.entry import Audience, Entry
from engine.records.homebrew import Homebrew, OwnEntry
from engine.store import roster
from engine.table.permissions import GM, action, query
from engine.table.stash import TheStash
from engine.table.table import Table
from engine.text.homebrew import references
from engine.text.homebrew.entries import Read
from engine.text.homebrew.outfitting import with_new_figures
from engine.text.homebrew.overlay import book_with, readable
from engine.text.tidy import key

MOST_EXPLAINED = 5


@dataclass(frozen=True)
class Outcome:
    """What saving some entries comes to."""

    understood: Sequence[Understood]  # the first few
    new: Sequence[str]
    changed: Sequence[str]
    unchanged: Sequence[str]
    entry: Entry | None = None  # None: nothing was saved
    audience: Audience = "gm"


def _by_key(pack: Sequence[Read]) -> Homebrew:
    return frozendict({key(each.entry.name): each.entry for each in pack})


def _outcome(table: Table, book: Book, had: Homebrew, pack: Sequence[Read], entry: Entry | None = None) -> Outcome:
    given = _by_key(pack).items()
    return Outcome(
        understood(table, book, pack[:MOST_EXPLAINED]),
        new=[each.name for name, each in given if name not in had],
        changed=[each.name for name, each in given if had.get(name, each) != each],
        unchanged=[each.name for name, each in given if had.get(name) == each],
        entry=entry,
    )


@query(GM, "write homebrew")
def preview(table: Table, pack: Sequence[Read]) -> Outcome:
    """Check some entries against the campaign's, and say how they were understood. Nothing is saved."""
    together = table.ledger.homebrew | _by_key(pack)
    references.require_sound(together, table.rows.pace)
    references.require_no_slips(pack, together)
    return _outcome(table, book_with(readable(together)), table.ledger.homebrew, pack)


@action(GM, "write homebrew")
def save(table: Table, pack: Sequence[Read]) -> Outcome:
    """Save all these entries or none, each in place of any that has its name."""
    had = table.ledger.homebrew
    table.ledger.set_homebrew(had | _by_key(pack))
    if not table.ledger.changes:
        raise Refusal("That is what this campaign's homebrew says already, so nothing changed.")
    references.require_no_slips(pack, table.ledger.homebrew)
    _renew_carried(table, [each.entry for each in pack])
    note = listed((each.name for name, each in _by_key(pack).items() if had.get(name) != each), "and", most=4)
    return _outcome(table, table.book, had, pack, table.log("Homebrew saved", note=note[: limits.NOTE], audience="gm"))


@action(GM, "delete homebrew")
def delete(table: Table, code: str) -> Entry:
    """Delete the entry with this code. A sheet that has it keeps its name, and a house rule gives way to the book."""
    entry = shelf.with_code(table, code)
    table.ledger.set_homebrew(table.ledger.homebrew.delete(key(entry.name)))
    _renew_carried(table, [entry])
    return table.log("Homebrew deleted", note=entry.name, audience="gm")


def _renew_carried(table: Table, changed: Sequence[OwnEntry]) -> None:
    """Give these items their new figures on each sheet and in the stash, since those keep their own copies."""
    if names := {each.name for each in changed if each.kind == "item"}:
        for character in (*roster.party(table.rows), *roster.npcs(table.rows)):
            if (sheet := with_new_figures(table.book, character.sheet, names)) != character.sheet:
                sheet_changes.refit(table, character, sheet)
        stash = TheStash(table.ledger)
        stash.hold(with_new_figures(table.book, stash.sheet, names))
