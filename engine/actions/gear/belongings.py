"""Look at what a character carries, and suggest items' names."""

from dataclasses import dataclass

from engine.actions.characters import sheets
from engine.actions.effects import gear_sources
from engine.actions.effects.ground import sightings
from engine.actions.effects.ground.sightings import Sighting
from engine.actions.gear import holders, prices
from engine.actions.turns import fights, name_suggestions
from engine.content.book import Book
from engine.content.weapons import UNARMED
from engine.records.character import Character, Listing
from engine.records.stash import Stash
from engine.rules.sheets.goods import Gear, marked_up
from engine.table import access, stash
from engine.table.access import Named
from engine.table.permissions import ANYONE, OWNER, query
from engine.table.table import Table
from engine.text.gear import equipment, items
from engine.text.tidy import one_line

MOST_BEFORE_THE_STASH = 8  # among suggestions, of which Discord shows only so many


@dataclass(frozen=True)
class Kit:
    """What a character's gear card needs."""

    character: Character
    may_change: bool
    in_the_count: bool
    others: list[Listing]  # who could be given something, likeliest first
    entries: dict[str, Gear]  # of the items, by the names that they are carried under
    markup: float  # on the listed prices
    for_sale: dict[str, Gear]  # the items that have a price, by name
    seen: dict[str, dict[int, Sighting]]  # on a line, by the name of each item that can be used
    is_for_a_gm: bool  # who is offered those out of reach too
    prices: dict[str, int]  # as listed, of the carried items that have one


@query(ANYONE)
def kit(table: Table, named: Named) -> Kit:
    """Look at a character's gear, and at who could be given some of it."""
    character = sheets.sheet(table, named).character
    fight = fights.fight_of(table, character)
    beside = fight.known if fight else ()
    others = [each for each in access.known(table) if each.number != character.number]
    others.sort(key=lambda each: (each.number not in beside, each.npc, -each.number))
    carried = gear_sources.carried(table.book, character.sheet)
    usable = {
        name: each for name, each in carried.items() if fight and each.has_a_use and access.may_play(table, character)
    }
    return Kit(
        character,
        access.may_play(table, character),
        fight is not None,
        others,
        carried,
        prices.markup_for(table, character),
        {name: each for name, each in table.open_book.items.items() if each.price},
        {name: sightings.of(table, character, each.effect) for name, each in usable.items()},
        table.is_gm,
        prices.listed(table, character.sheet),
    )


@dataclass(frozen=True)
class AtTheStash:
    """What the stash's card needs."""

    character: Character  # who would take from it
    stash: Stash
    prices: dict[str, int]  # as listed, of its items that have one


@query(OWNER)
def at_the_stash(table: Table, named: Named) -> AtTheStash:
    """Look into the party's stash, as a character who could take from it."""
    character, contents = access.require_editable(table, named), stash.contents(table)
    return AtTheStash(character, contents, prices.listed(table, contents.sheet))


@query(ANYONE)
def holder_names(table: Table, typed: str, *, to_receive: bool = False) -> list[str]:
    """Suggest the stash among the characters that the actor may act for, or with `to_receive` could give to."""
    names = (name_suggestions.known if to_receive else name_suggestions.playable)(table, typed)
    return [*names[:MOST_BEFORE_THE_STASH], *stash.suggested(typed), *names[MOST_BEFORE_THE_STASH:]]


@query(OWNER)
def carried_names(table: Table, typed: str, named: Named, *, to_equip: bool = False) -> list[str]:
    """Suggest items that a holder has, or with `to_equip` the weapons that they could take in hand."""
    sheet = holders.require_editable(table, named).sheet
    names = items.carried_by(sheet).suggest(typed)
    if not to_equip:
        return names
    held, weapons = equipment.held_item(sheet), equipment.weapons(sheet)
    stowed = [name for name in names if name in weapons and name != held]
    return [*stowed, UNARMED.name] if held and typed.strip().lower() in UNARMED.name.lower() else stowed


def item_names(book: Book, typed: str) -> list[str]:
    """Suggest items from the tables, and then the text as it stands."""
    listed = (items.GRADED if items.names_a_grade(typed) else items.listed_in(book)).containing(typed)
    return listed if not typed.strip() or items.listed_in(book).exact(typed) else [*listed[:24], one_line(typed)]


@query(OWNER)
def priced_names(table: Table, typed: str, named: Named) -> list[str]:
    """Suggest items that can be bought, with what they would cost this character."""
    book = table.open_book
    buyer = access.playable_if_any(table, named)
    markup = prices.markup_for(table, buyer) if buyer else 1
    names = (items.GRADED if items.names_a_grade(typed) else items.listed_in(book)).suggest(typed)
    return [f"{name} · {marked_up(price, markup)} Scrip" for name in names if (price := items.price_of(name, book))]
