"""Write, Spark, burn and restore Memories."""

from engine import limits
from engine.actions.characters import costs
from engine.errors import Refusal
from engine.records.changes import moved
from engine.records.character import Character
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.tracks import Track
from engine.store.mapping import ENTRIES
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import GM, OWNER, action, query
from engine.table.table import Report, Table, sheet_audience
from engine.text.tidy import free_text


@action(OWNER)
def write(table: Table, pillar: Pillar, text: str | None, named: Named = None) -> Report:
    """Set the text of one of a character's Memories."""
    character = access.require_editable(table, named)
    table.ledger.set_memory(character, pillar, text=free_text(text, "A Memory", limits.NOTE))
    if not table.ledger.changes:
        raise Refusal(f"{character.name}'s {pillar} already says that." if text else f"Give the {pillar} some text.")
    if character.memory(pillar).burnt:
        return _logged(table, "Memory", character, "It stays burnt: only a GM can restore it.")
    return _logged(table, "Memory", character)


@action(OWNER)
def ember(table: Table, pillar: Pillar, named: Named = None) -> Report:
    """Spark a Memory as an Ember, to regain Mettle."""
    character = access.require_playable(table, named)
    costs.spend_spark(table, character, pillar)
    costs.regain_mettle(table, character, table.edition.ember_mettle, "The Spark is not used up.")
    return _logged(table, "Ember", character)


@query(OWNER)
def debtor(table: Table, number: int) -> Character:
    """Return a character of the actor's that owes a Memory, or refuse if it owes none."""
    character = access.require_editable(table, number)
    if not character.owed:
        raise Refusal(f"{character.name} owes no Memory now.")
    return character


@action(OWNER)
def pay(table: Table, number: int, pillar: Pillar, intact: int) -> Report:
    """Burn the Memory that was picked from the menu, to pay one that is owed.

    `intact` is how many Memories the menu offered, so that a second tap on it cannot burn another.
    """
    if len(debtor(table, number).intact) != intact:
        raise Refusal("A Memory has burnt since that menu opened. Press Burn a Memory again.")
    return burn(table, pillar, number)


@action(OWNER)
def burn(table: Table, pillar: Pillar, named: Named = None) -> Report:
    """Burn a Memory. It pays one that is owed; if none is, the actor must confirm."""
    character, ledger = access.require_editable(table, named), table.ledger
    if character.memory(pillar).burnt:
        raise Refusal(f"{character.name}'s {pillar} is already burnt.")
    if character.owed:
        ledger.reset(character, Track.OWED, character.owed - 1)
        last = table.rows.get(ENTRIES, character.open_roll)
        if last and moved(last.roll.standing, Track.OWED):
            ledger.set_field(character, "open_roll", None)
    else:
        last_one = " It is the last that they have." if len(character.intact) == 1 else ""
        table.confirm(f"{character.name} owes no Memory. Burn the {pillar} anyway?{last_one} Only a GM can restore it.")
    ledger.set_memory(character, pillar, burnt=True)
    return _logged(table, "A Memory burns", character)


@action(GM, "restore a Memory")
def restore(table: Table, pillar: Pillar, named: Named = None, text: str | None = None) -> Report:
    """Restore a burnt Memory, with new text if any is given."""
    character = access.require_editable(table, named)
    if not character.memory(pillar).burnt:
        raise Refusal(f"{character.name}'s {pillar} is not burnt.")
    written = free_text(text, "A Memory", limits.NOTE) or character.memory(pillar).text
    table.ledger.set_memory(character, pillar, burnt=False, text=written)
    return _logged(table, "A Memory returns", character)


def _logged(table: Table, title: str, character: Character, *remarks: str) -> Report:
    """Log a change to a character's Memories, and return its report."""
    return table.report(table.log(title, character, audience=sheet_audience(character)), remarks)
