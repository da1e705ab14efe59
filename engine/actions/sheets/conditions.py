"""Put conditions on characters, and take them off."""

from engine import limits
from engine.errors import Refusal
from engine.mechanics.sheets import bearing, whole_party
from engine.mechanics.sheets.whole_party import WHOLE_PARTY
from engine.records.character import Character
from engine.rules.catalog import CATALOG
from engine.rules.sheets.effects import Condition
from engine.table.permissions import OWNER, action
from engine.table.table import Report, Table, sheet_audience
from engine.text.conditions import BOOK, book_condition, resembled
from engine.text.lookup import Lookup
from engine.text.modifier_names import MODIFIER_NAMES
from engine.text.modifiers import parse_mods
from engine.text.tidy import free_text, key


@action(OWNER)
def add(table: Table, name: str, named: str | None = None, mods: str | None = None) -> Report:
    characters, one = whole_party.targets(table, named)
    condition = _read(table, name, mods)
    for character in characters:
        bearing.put_on(table, character, condition)
    if not table.ledger.changes:
        raise Refusal(f"{one.name if one else WHOLE_PARTY} already has {condition.name}.")
    return _logged(table, "Condition added", one)


@action(OWNER)
def remove(table: Table, name: str, named: str | None = None) -> Report:
    characters, one = whole_party.targets(table, named)
    held = {each.name: each.name for character in characters for each in character.conditions}
    hint = f"{one.name if one else WHOLE_PARTY} has: {', '.join(list(held)[:10]) or 'none'}."
    found = Lookup("condition", held.items(), str, hint).find(name)
    for character in characters:
        for condition in character.conditions:
            if key(condition.name) == key(found):
                table.ledger.set_condition(character, condition.name, None)
    return _logged(table, "Condition removed", one)


def _logged(table: Table, title: str, one: Character | None) -> Report:
    return table.report(table.log(title, one, audience=sheet_audience(one)))


def _read(table: Table, typed: str, mods: str | None) -> Condition:
    name, parsed = free_text(typed, "A condition's name", limits.NAME), parse_mods(mods, table.edition)
    if not name:
        raise Refusal("A condition needs a name.")
    if parsed.unskilled or parsed.without:
        raise Refusal("A condition takes plain modifiers, such as -1 die. It can't use unskilled or without.")
    if book := BOOK.exact(name):
        if parsed.modifiers:
            raise Refusal(f"{book.name} has the book's own effect. For other modifiers, give it another name.")
        return book
    if parsed.modifiers:
        return Condition(name, parsed.modifiers)
    if named := MODIFIER_NAMES.exact(name):
        return Condition(named.name, (CATALOG[named.name],))
    if book := book_condition(name):
        return book
    if slip := resembled(name):
        raise Refusal(f"Did you mean {slip.name}? For a label of your own this close to it, add mods, even +0.")
    return Condition(name)
