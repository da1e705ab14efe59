"""Find the entries that a character's gear stands for, whose rules then play as a Talent's do."""

from collections.abc import Iterator, Sequence
from functools import lru_cache

from engine.content.book import Book, once_for_each_value
from engine.rules.combat.guns import is_a_gun
from engine.rules.combat.weapons import Weapon, qualities_of
from engine.rules.effects.moments import Special
from engine.rules.sheets.goods import Gear, Trait
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.talents import Talent
from engine.text.gear import items

BUNDLED = " ×"
"""What comes between an explosive's name and its number, when several are thrown together."""


def entry_for(book: Book, name: str) -> Gear | None:
    """Return the entry of an item that is carried under this name, however that was spelt."""
    return book.items.get(name) or book.items.get(_as_listed(name))


@lru_cache(maxsize=4096)  # Each roll asks for everything that its roller carries.
def _as_listed(name: str) -> str:
    return items.LISTED.exact(name) or name


def carried(book: Book, sheet: Sheet) -> dict[str, Gear]:
    """Return the entries of a sheet's items, by the names that they are carried under."""
    return {name: entry for name, item in sheet.items.items() if not item.weapon and (entry := entry_for(book, name))}


def effects_of(book: Book, sheet: Sheet) -> Iterator[Talent]:
    """Yield what a sheet's items and its armour's qualities do. An explosive does nothing until it is thrown."""
    entries = {each.name: each for each in carried(book, sheet).values()}.values()
    yield from (each.effect for each in entries if (each.rules or each.rounds) and not each.weapon)
    qualities = dict.fromkeys(name for each in entries for name in each.qualities)
    yield from (book.qualities[name].effect for name in qualities)


@once_for_each_value
def nameable(book: Book, sheet: Sheet) -> Sequence[Talent]:
    """List the gear that can be named in a roll: items, and what of its weapons rests on a player's word."""
    weapons = (each.weapon for each in (sheet.held, *sheet.items.values()) if each and each.weapon)
    of_weapons = (each.effect for weapon in weapons for each in of_a_weapon(book, weapon) if each.is_nameable)
    return [
        each for each in (*effects_of(book, sheet), *of_weapons) if each.is_a_boost and each.name not in book.talents
    ]


@once_for_each_value
def of_a_weapon(book: Book, weapon: Weapon) -> Sequence[Gear | Trait]:
    """List the entries whose rules act on an attack with this weapon: its own, and its qualities'."""
    own = explosive(book, weapon) or book.weapons.get(weapon.name)
    return [*([own] if own else []), *(book.qualities[name] for name in qualities_of(weapon))]


def explosive(book: Book, weapon: Weapon) -> Gear | None:
    """Return the item that an attack with this weapon throws, if it throws one."""
    return book.items.get(weapon.name.partition(BUNDLED)[0]) if weapon.kind == "explosive" else None


@once_for_each_value
def weapon_has(book: Book, weapon: Weapon, special: Special) -> bool:
    """Whether a rule of the weapon's, or of one of its qualities, calls this special."""
    return any(special in rule.do.special for source in of_a_weapon(book, weapon) for rule in source.rules)


def goes_with(book: Book, name: str, weapon: Weapon | None) -> bool:
    """Whether what is named suits this weapon, or a roll with none. Rounds need a gun, and a weapon's rules need it."""
    entry = book.gear(name)
    if entry and entry.rounds:
        return weapon is not None and is_a_gun(weapon)
    return not (entry and entry.weapon) or (weapon is not None and weapon.name == name)
