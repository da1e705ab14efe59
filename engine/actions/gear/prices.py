"""What a character pays for things, and is paid for them."""

from math import prod

from engine.actions.effects import rule_sources
from engine.actions.effects.situations import Situation
from engine.records.character import Character
from engine.rules.effects.moments import Moment
from engine.rules.sheets.goods import RESALE
from engine.rules.sheets.sheet import Sheet
from engine.table.table import Table
from engine.text.gear import equipment, items


def markup_for(table: Table, character: Character) -> float:
    """Work out what the listed prices are multiplied by for this character.

    Discounts together stop at what a sale pays, or buying and selling would make Scrip.
    """
    rules = rule_sources.at(Situation(table, character), Moment.ALWAYS)
    return max(RESALE, prod(each.rule.do.prices_times for each in rules))


def listed(table: Table, sheet: Sheet) -> dict[str, int]:
    """Return the listed price of each carried item that has one, by the name that it is carried under."""
    found = {}
    for name, item in equipment.carried_items(sheet).items():
        entry = table.book.items.get(name)  # Whoever has an item that is the GMs' secret may know its price.
        if price := items.price_as_carried(name, item, table.open_book) or (entry and entry.price):
            found[name] = price
    return found
