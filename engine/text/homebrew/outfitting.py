"""Give what comes onto a sheet the spelling and the figures of the campaign's own entries."""

from collections.abc import Collection
from dataclasses import replace

from frozendict import frozendict

from engine.content.book import Book
from engine.rules.sheets.gear import Item
from engine.rules.sheets.sheet import Sheet
from engine.text.gear import equipment


def as_the_campaign_has_it(book: Book, sheet: Sheet, before: Sheet) -> Sheet:
    """The sheet, with each Talent and item that is new on it taken from the campaign's entry of that name, if any."""
    if not book.own:
        return sheet
    talents: dict[str, int] = {}
    for name, rank in sheet.talents.items():
        entry = None if name in before.talents else book.talents.get(name)
        talents |= {entry.name: entry.rank} if entry and ("talent", entry.name) in book.own else {name: rank}
    items: dict[str, Item] = {}
    for name, item in sheet.items.items():
        listed = None if name in before.items else book.items.get(name)
        if listed and ("item", listed.name) in book.own:
            name, item = listed.name, equipment.with_figures_of(listed, item)
        count = item.count + (items[name].count if name in items else 0)
        items[name] = replace(item, count=count)
    return replace(sheet, talents=frozendict(talents), items=frozendict(items))


def with_new_figures(book: Book, sheet: Sheet, changed: Collection[str]) -> Sheet:
    """The sheet, with the figures that the book now gives to each of these items that it carries."""
    entries = ((name, book.items.get(name)) for name in sheet.items)
    renewed = {
        name: equipment.with_figures_of(entry, sheet.items[name])
        for name, entry in entries
        if entry and entry.name in changed
    }
    return replace(sheet, items=sheet.items | renewed)
