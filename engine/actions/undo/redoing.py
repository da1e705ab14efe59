"""When an undo can be taken back."""

from collections.abc import Sequence

from engine.actions.journal import notes
from engine.actions.undo import fight_order
from engine.errors import Refusal
from engine.records.changes import BoardChange, SavedRollChange, is_of_orders, one_by_one
from engine.records.entry import REDO, Entry
from engine.store.log import history
from engine.store.mapping import ENTRIES
from engine.table.table import Table


def require_nothing_since(table: Table, undo: Entry, taken: Sequence[Entry]) -> None:
    """Refuse a Redo once a later entry stands that changed the same character, card or pool."""
    if _is_only_talk(table, undo):
        return
    entries = [undo, *taken]
    subjects = {subject for each in entries for subject in _subjects(each)}
    subjects |= {("board", each.board) for each in entries if each.board}
    subjects |= {("board", number) for number in fight_order.fights_with_a_step_in(table, taken)}
    for later in reversed(history.standing_since(table.rows, undo)):
        is_beside_it = _only_prepares(later) and not any(map(_only_prepares, taken))
        if (
            subjects & _subjects(later)
            and not is_beside_it
            and not (_cancels_out(table, later, undo) or _is_only_talk(table, later))
        ):
            way_out = "Press its Redo first." if later.kind == "undo" else "Undo that first."
            what = "note" if any(map(notes.is_of_a_note, taken)) else "character, fight or pool"
            if later.kind == "notice":
                raise Refusal(f"#{undo.parent} can't come back, since #{later.number} ({later.title}) can't be undone.")
            raise Refusal(
                f"#{later.number} ({later.title}) has changed the same {what} since, "
                f"so #{undo.parent} can't come back. {way_out}"
            )


def _is_only_talk(table: Table, entry: Entry) -> bool:
    """Whether an entry is speech or its undo, which rests on nothing and changes nothing."""
    about = table.rows.get(ENTRIES, entry.parent) if entry.kind == "undo" else entry
    return about is not None and about.kind == "speech"


def _only_prepares(entry: Entry) -> bool:
    """Whether it only gives an order or saves a roll."""
    return bool(entry.changes) and all(
        is_of_orders(each) or isinstance(each, SavedRollChange) for each in entry.changes
    )


def _subjects(entry: Entry) -> set[tuple[str, int | None]]:
    """Return whom the entry is about, and each character, card, pool or setting that it changed."""
    subjects: set[tuple[str, int | None]] = {("character", entry.character)} if entry.character else set()
    for change in one_by_one(entry.changes):
        if isinstance(change, BoardChange):
            subjects.add(("board", change.board))
        else:
            subjects.add(("character", change.character) if change.character else (change.type, None))
    return subjects


def _cancels_out(table: Table, later: Entry, undo: Entry) -> bool:
    """Whether a later entry is a Redo, or only took back something that itself came after the undo."""
    target = table.rows.get(ENTRIES, later.parent) if later.kind == "undo" else None
    return target is not None and (later.title == REDO or target.position > undo.position)
