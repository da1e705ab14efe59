"""The GM screen is redrawn only when it is tapped, so a tap must check that what it showed still holds."""

from engine.actions.fights import count_view
from engine.actions.turns import fights
from engine.actions.undo import targets
from engine.errors import Refusal
from engine.records.entry import Entry
from engine.table import access
from engine.table.table import Table


def next_to_undo(table: Table) -> Entry | None:
    """The first entry of what a bare undo would take back."""
    latest = targets.latest_command(table)
    return None if latest is None or latest.kind == "notice" else latest


def undo_as_shown(table: Table, as_of: int, shown: int | None) -> int | None:
    """The number on the screen's Undo. A screen from 0.2.0 holds only `as_of`, the last entry when it was drawn."""
    entry = next_to_undo(table)
    is_as_shown = table.campaign.last_entry == as_of if shown is None else entry and entry.number == shown
    if not is_as_shown:
        raise Refusal(
            "Play here has moved on since that screen was drawn, so nothing was undone. "
            "See what Undo takes back now, and tap it again if you mean that."
        )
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
