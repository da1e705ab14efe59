"""The item that someone typed, and how many: one to add, one to buy, or one that they carry."""

import math
import re
from collections.abc import Iterable, Iterator
from functools import partial

from engine import limits
from engine.answers import Answers
from engine.content.book import BOOK, Book, once_for_each_book
from engine.content.weapons import UNARMED, WEAPON_GISTS, WEAPON_PRICES, WEAPONS, WEAPONS_BY_ANY_NAME
from engine.errors import Refusal, quoted
from engine.rules.combat.weapons import GRADE_PRICES, Grade
from engine.rules.sheets.gear import Item
from engine.rules.sheets.sheet import Sheet
from engine.text.amounts import is_a_sum
from engine.text.gear import equipment
from engine.text.gear.item_counts import Counted, counted, surely_counted
from engine.text.gear.item_lists import parts_of
from engine.text.gear.weapons import as_weapon, has_figures, parse_weapon, weapon_text
from engine.text.lookup import Lookup, singulars
from engine.text.tidy import free_text, key, one_line

GRADED_PRICES = {
    f"{grade} {name}": math.ceil(price * GRADE_PRICES[grade])
    for grade in Grade
    for name, price in WEAPON_PRICES.items()
}
_ALL_OR_MINE = re.compile(r"(?:(?P<all>all (?:of )?(?:my |our |the )?)|my |our )(?P<name>.+)", re.IGNORECASE)
_NO_PRICE = "Add it with /gear add, and pay what the GM asks with /track."
GRADED = Lookup("weapon with a price", ((name, name) for name in GRADED_PRICES), str, _NO_PRICE)


@once_for_each_book
def listed_in(book: Book) -> Lookup[str]:
    """A look-up of the name that each weapon and item is carried under."""
    weapons = ((each.name, each.name) for each in WEAPONS if each != UNARMED)
    others = ((other, name) for name, item in book.items.items() for other in item.other_names)
    return Lookup("item with a price", [*weapons, *((name, name) for name in book.items), *others], str, _NO_PRICE)


LISTED = listed_in(BOOK)


@once_for_each_book
def prices_in(book: Book) -> dict[str, int]:
    """The price in Scrip of each weapon and item that has one."""
    return WEAPON_PRICES | {name: item.price for name, item in book.items.items() if item.price}


def gist_of(name: str, book: Book) -> str:
    """What a weapon or item from the tables is for. It is empty for any other."""
    if weapon := WEAPONS_BY_ANY_NAME.get(name):
        return WEAPON_GISTS[weapon.name]
    return book.items[name].gist if name in book.items else ""


def tidied(typed: str) -> str:
    """The text on one line, without the price that a suggestion adds."""
    return re.sub(r" · \d+ (?:Scrip|carried)$", "", one_line(typed))


def each_to_add(book: Book, sheet: Sheet, typed: str, count: int | None, answers: Answers) -> list[str]:
    """Cut a typed list into its items.

    It asks if any of them is not money, in the tables or carried already. It also asks if the list spells one item's
    name, as `Lantern, Oil` does.
    """
    text = tidied(typed)
    parts = [text] if is_a_sum(text) else parts_of(text)
    if len(parts) < 2:
        return parts or [text]
    # Look-up ignores punctuation, so a match is sure only if the item's own name has those joints too.
    as_one = _single_item(book, sheet, text)
    if as_one and len(parts_of(as_one)) >= len(parts):
        return [text]
    if len(parts) > limits.ITEMS:
        raise Refusal(f"A character can have {limits.ITEMS} different items.")
    if as_one or not all(is_a_sum(part) or _single_item(book, sheet, part) for part in parts):
        readings = {f"{len(parts)} items": parts, "One item": [text]}
        parts = answers.choose(f"Is {quoted(text)} a list of {len(parts)} items, or the name of one?", readings)
    if len(parts) > 1 and count is not None:
        raise Refusal("A list takes no count. Put each count beside its item, as in 2 Lanterns, Rope.")
    return parts


def to_add(book: Book, sheet: Sheet, typed: str, count: int | None, answers: Answers) -> tuple[str, int]:
    """Return the name to carry an item under, and how many. Whatever the tables lack is the player's own."""
    found = counted(tidied(typed), partial(_known, book, sheet))
    if found.or_one:
        is_a_name = count not in (None, found.number) and not _known(book, sheet, found.name)
        found = Counted(found.or_one, None) if is_a_name else answers.choose(found.question, found.readings)
    text, count = found.name, _one_count(found.number, count)
    text, count = _checked(text, count)
    if known := _known(book, sheet, text):
        return known, count
    if is_a_sum(text):
        raise Refusal(f"{quoted(typed)} is no item. Give a whole amount from 1 up, as in: 20 Scrip.")
    if weapons := _of_the_kind(text, WEAPONS_BY_ANY_NAME):
        choices = {name: name for name in weapons} | {f"Plain gear: {text}": text}
        return answers.choose(f"{quoted(text)} is a kind of weapon. Which one is it?", choices), count
    return _spelt(text), count


def to_buy(book: Book, typed: str, count: int | None, answers: Answers) -> tuple[str, int, int]:
    """Return the item, how many, and the price of one."""
    text = tidied(typed)
    text, count = _checked(text, count) if listed_in(book).exact(text) else _counted(text, count)
    name = _known(book, Sheet(), text) or _spelt(text)
    if not as_weapon(name):
        for_sale = GRADED if names_a_grade(name) else listed_in(book)
        name = for_sale.whole(name, answers, also=_of_the_kind(name, WEAPON_PRICES))
    if (price := price_of(name, book)) is None:
        raise Refusal(f"{quoted(name)} has no listed price. {_NO_PRICE}")
    return name, count, price


def to_part_with(sheet: Sheet, typed: str, count: int | None, answers: Answers, what: str) -> tuple[str, int]:
    """Return the name that an item is carried under, and how many of it. A refusal calls it a `what`."""
    text = tidied(typed)
    if not carried_by(sheet).exact(text) and (some := _ALL_OR_MINE.fullmatch(text)) and not _carried(sheet, text):
        if some["all"]:
            name = carried_item(sheet, _checked(some["name"], count)[0], answers, what)
            return name, _one_count(equipment.count_of(sheet, name), count) or 1
        text = some["name"]
    text, count = _checked(text, count) if carried_by(sheet).exact(text) else _counted(text, count)
    return carried_item(sheet, text, answers, what), count


def carried_item(sheet: Sheet, typed: str, answers: Answers, what: str = "carried item") -> str:
    """Find the carried item that was typed. It asks about anything short of a whole name."""
    carried = equipment.carried(sheet)
    return _carried(sheet, typed) or carried_by(sheet, what).whole(typed, answers, also=_of_the_kind(typed, carried))


def carried_by(sheet: Sheet, what: str = "carried item") -> Lookup[str]:
    """A look-up of the names of all that the sheet carries."""
    names = ((name, name) for name in equipment.carried(sheet))
    return Lookup(what, names, str, "Gear, on /sheet, lists what there is.")


def names_a_grade(typed: str) -> bool:
    """Whether the text starts with Poor, Superior or Masterwork."""
    return typed.strip().capitalize().startswith(tuple(Grade))


def price_of(name: str, book: Book) -> int | None:
    """The listed price in Scrip, if the item has one."""
    return prices_in(book).get(name) or GRADED_PRICES.get(name)


def price_as_carried(name: str, item: Item, book: Book) -> int | None:
    """The listed price of a carried item, whichever of its names it goes by. A weapon of one's own has none."""
    listed = weapon_text(item.weapon, name) if item.weapon else listed_in(book).exact(name)
    return price_of(name, book) or price_of(listed or name, book)


def _single_item(book: Book, sheet: Sheet, text: str) -> str | None:
    """The name of the one item that the text gives, with or without a count.

    That is an item in the tables or carried, or a weapon with its figures.
    """
    name = counted(text, partial(_known, book, sheet)).name
    is_an_own_weapon = has_figures(name) and parts_of(name) == [name]
    return _known(book, sheet, name) or (name if is_an_own_weapon else None)


def _counted(text: str, count: int | None) -> tuple[str, int]:
    found = surely_counted(text)
    return _checked(found.name, _one_count(found.number, count))


def _one_count(in_the_name: int | None, count: int | None) -> int | None:
    """The count, whether it was typed beside the name or in its own option. Two that differ are refused."""
    if in_the_name is not None and count not in (None, in_the_name):
        raise Refusal(f"That gives two counts, {in_the_name} and {count}. Give one.")
    return count if in_the_name is None else in_the_name


def _checked(text: str, count: int | None) -> tuple[str, int]:
    if count is not None and not 1 <= count <= limits.ITEM_COUNT:
        raise Refusal(f"A count runs from 1 to {limits.ITEM_COUNT}.")
    if not text:
        raise Refusal("Name the item.")
    return free_text(text, "An item's name", limits.NAME), count or 1


def _known(book: Book, sheet: Sheet, typed: str) -> str | None:
    """The table's item, or else the carried one, whose whole name this is. It may be in the plural."""
    for text in _with_singulars(typed):
        if not has_figures(text) and (as_weapon(text) or listed_in(book).exact(text)):
            return _spelt(text) if as_weapon(text) else listed_in(book).exact(text)
        if carried := _carried(sheet, text):
            return carried
    return None


def _carried(sheet: Sheet, typed: str) -> str | None:
    """The carried item whose whole name this is. A weapon of one's own goes by its name without its figures."""
    identities, weapons = equipment.identities(sheet), equipment.weapons(sheet)
    for text in _with_singulars(typed):
        wanted = equipment.identity(LISTED.exact(text) or text)
        same = [name for name in identities if identities[name] == wanted]
        own = [] if as_weapon(text) else [name for name, weapon in weapons.items() if key(weapon.name) == key(text)]
        if same or len(own) == 1:
            return (same or own)[0]
    return None


def _with_singulars(typed: str) -> Iterator[str]:
    yield typed
    yield from singulars(typed)


def _spelt(typed: str) -> str:
    """The tables' spelling if they have it, and otherwise the text as it stands."""
    weapon = parse_weapon(typed) if has_figures(typed) else as_weapon(typed)
    if weapon == UNARMED:
        raise Refusal("Anyone can fight Unarmed, so it is not carried.")
    return weapon_text(weapon, typed) if weapon else LISTED.exact(typed) or typed


def _of_the_kind(typed: str, among: Iterable[str]) -> list[str]:
    """The weapons that a word such as `shotgun` or `revolver` covers."""
    words = {key(each) for each in _with_singulars(typed)}
    covered = {weapon.name for name, weapon in WEAPONS_BY_ANY_NAME.items() if key(name.split()[-1]) in words}
    weapons = ((name, weapon) for name in among if (weapon := as_weapon(name)) and weapon != UNARMED)
    found = (_spelt(name) for name, weapon in weapons if weapon.kind in words or weapon.name in covered)
    return list(dict.fromkeys(found))
