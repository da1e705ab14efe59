"""The GM screen is redrawn only when it is tapped, so a tap must check that what it showed still holds."""

from engine.actions.fights import count_view
from engine.actions.turns import fights
from engine.actions.undo import targets
from engine.errors import Refusal
from engine.records.entry import Entry
from engine.table import access
from engine.table.table import Table


def next_to_undo(table: Table) -> Entry | None:
    """Return the first entry of what an undo with no number would take back, if anything."""
    latest = targets.latest_command(table)
    return None if latest is None or latest.kind == "notice" else latest


def undo_as_shown(table: Table, as_of: int, shown: int | None) -> int | None:
    """Return the entry that the screen's Undo means, or refuse if that is no longer the one `shown`.

    A screen from 0.2.0 holds only `as_of`, the last entry when it was drawn.
    """
    entry = next_to_undo(table)
    is_the_same_entry = entry is not None and entry.number == shown
    is_unchanged_old_screen = shown is None and table.campaign.last_entry == as_of
    if not (is_the_same_entry or is_unchanged_old_screen):
        raise Refusal(
            "Play here has moved on since that screen was drawn, so nothing was undone. "
            "See what Undo takes back now, and tap it again if you mean that."
        )
    return entry.number if entry else None


def require_a_side_down(table: Table, fight: int) -> None:
    """Refuse to end a fight from the screen unless a side is still down."""
    if not count_view.view(fights.require_fight(table, fight), behind_the_screen=True).side_down:
        raise Refusal("Neither side is down now, so the fight goes on. /count end finishes it anyway.")


def require_condition(table: Table, number: int, name: str) -> None:
    """Refuse unless the character still has exactly this condition.

    Otherwise a second tap on Bleed would be read as short for Internal Bleeding.
    """
    character = access.numbered(table, number)
    if character.condition(name) is None:
        raise Refusal(f"{character.name} no longer has {name}, so nothing changed.")


def name_meaning(table: Table, number: int) -> str:
    """Return a name that means this character alone, for an action that takes typed names."""
    character, known = access.numbered(table, number), access.known(table)
    label = next(each.label for each in known if each.number == number)
    if access.by_name(known).find(label).number != number:
        raise Refusal(f"The name {character.name} also means someone else. Rename them with /character edit.")
    return label
