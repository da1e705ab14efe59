"""Give a character a picture, or take it away."""

from engine.errors import Refusal
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import OWNER, action, query
from engine.table.table import Report, Table, sheet_audience


@query(OWNER)
def sitter(table: Table, named: Named) -> int:
    """Return the number of the character whose portrait the actor wants to set.

    This is asked first, so that no picture is read for someone who may not set it.
    """
    return access.require_editable(table, named).number


@action(OWNER)
def set_portrait(table: Table, named: Named, portrait: str | None) -> Report:
    """Set a character's portrait, as `files.portraits.read_portrait` gives it. None removes it."""
    character = access.require_editable(table, named)
    if character.portrait is None and portrait is None:
        raise Refusal(f"{character.name} has no portrait to remove. To add one, put a picture in the file option.")
    if character.portrait == portrait:
        raise Refusal(f"That is already {character.name}'s portrait.")
    table.ledger.set_field(character, "portrait", portrait)
    title = "New portrait" if portrait else "Portrait removed"
    return table.report(table.log(title, character, audience=sheet_audience(character)))
