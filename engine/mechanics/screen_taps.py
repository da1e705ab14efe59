"""The GM screen is redrawn only when it is tapped, so a tap must check that what it showed still holds."""

from engine.errors import Refusal
from engine.mechanics.combat import count_view, fights
from engine.records.entry import Entry
from engine.store import history
from engine.store.mapping import ENTRIES
from engine.table import access
from engine.table.table import Table


def next_to_undo(table: Table) -> Entry | None:
    """The first entry of the latest command that stands."""
    latest = history.latest_undoable(table.rows)
    first = table.rows.get(ENTRIES, latest.part_of) if latest else None
    return first if first and not first.undone_by else latest


def undo_as_shown(table: Table, as_of: int) -> int | None:
    """The number on the screen's Undo."""
    if table.campaign.last_entry != as_of:
        raise Refusal(
            f"#{table.campaign.last_entry} was logged after that screen was drawn, so nothing was undone. "
            "See what Undo takes back now, and tap it again if you mean that."
        )
    entry = next_to_undo(table)
    return entry.number if entry else None


def require_a_side_down(table: Table, fight: int) -> None:
    if not count_view.view(fights.require_fight(table, fight), behind_the_screen=True).side_down:
        raise Refusal("Neither side is down now, so the fight goes on. /count end finishes it anyway.")


def require_condition(table: Table, number: int, name: str) -> None:
    """Exactly that one, or a second tap on Bleed would be read as short for Internal Bleeding."""
    character = access.numbered(table, number)
    if character.condition(name) is None:
        raise Refusal(f"{character.name} no longer has {name}, so nothing changed.")


def name_meaning(table: Table, number: int) -> str:
    """For an action that takes a typed name: one that means this character alone."""
    character, known = access.numbered(table, number), access.known(table)
    label = next(each.label for each in known if each.number == number)
    if access.by_name(known).find(label).number != number:
        raise Refusal(f"The name {character.name} also means someone else. Rename them with /character edit.")
    return label
