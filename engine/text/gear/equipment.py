"""Turn the names of gear into typed items as they come onto a sheet, and work out what those items amount to."""

from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import replace
from functools import lru_cache

from frozendict import frozendict

from engine import limits
from engine.content.gear import GEAR
from engine.content.qualities import QUALITIES
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.rules.combat.weapons import Weapon
from engine.rules.effects.moments import Moment, Special
from engine.rules.effects.rule import Does
from engine.rules.sheets.gear import Armor, Held, Item, Opened
from engine.rules.sheets.goods import Gear
from engine.rules.sheets.sheet import Figure, Sheet
from engine.text.gear.weapons import as_weapon, parse_weapon, weapon_text
from engine.text.lookup import Lookup
from engine.text.tidy import key
from engine.values import once_for_each

ITEMS = Lookup("item", ((name, name) for name in GEAR), str)
Identity = Weapon | str
"""What two names of one item share: `knife` is a Bowie Knife."""


def item_named(name: str) -> Gear | None:
    """The gear table's row for this whole name, if it has one."""
    listed = ITEMS.exact(name)
    return GEAR[listed] if listed else None


def new_item(name: str) -> Item:
    """One of the item, with the figures that its name or the tables give it."""
    row = item_named(name)
    item = Item(1, as_weapon(name))
    return with_figures_of(row, item) if row else item


def with_figures_of(entry: Gear, item: Item) -> Item:
    """The item, with the figures that a sheet keeps of this entry. One that is opened keeps at least one use."""
    takes_a_hand = _needs_a_hand(entry)
    unlike_the_book = None if takes_a_hand == _needs_a_hand(item_named(entry.name)) else takes_a_hand
    armor = Armor(entry.armor, entry.defense, entry.hardened, unlike_the_book) if entry.protects else None
    used = min(item.opened.used, entry.uses - 1) if item.opened else 0
    return replace(item, armor=armor, opened=Opened(used, entry.uses) if used > 0 else None)


def outfitted(sheet: Sheet, gear: Mapping[str, int], in_hand: str) -> Sheet:
    """The sheet with just this gear, given as names and counts. What it had already keeps its figures."""
    items = {name: replace(sheet.items.get(name) or new_item(name), count=count) for name, count in gear.items()}
    return replace(
        sheet, items=frozendict(items), held=sheet.held if in_hand == sheet.weapon else _held(in_hand, items)
    )


def _held(name: str, items: Mapping[str, Item]) -> Held | None:
    if not name:
        return None
    try:
        return Held(name, (items[name].weapon if name in items else None) or parse_weapon(name))
    except Refusal:
        return Held(name)


def in_hand(sheet: Sheet) -> Weapon | None:
    """The weapon in hand. It is None if there is none, or if the bot has no figures for it."""
    return sheet.held.weapon if sheet.held else None


def identity(name: str) -> Identity:
    """The identity of a name that was typed."""
    return _identity(name, as_weapon(name))


@lru_cache(maxsize=256)  # Each attack asks for the same few many times.
def _identity(name: str, weapon: Weapon | None) -> Identity:
    return replace(weapon, name=key(weapon.name)) if weapon else key(name)


def identities(sheet: Sheet) -> dict[str, Identity]:
    """The identity of each carried item, by the name that it is carried under."""
    return {name: _identity(name, item.weapon) for name, item in carried_items(sheet).items()}


@once_for_each
def held_item(sheet: Sheet) -> str:
    """The name that the weapon in hand is carried under. Empty for bare hands."""
    held = sheet.held
    if held is None or held.weapon == UNARMED:
        return ""
    if held.name in sheet.items and sheet.items[held.name].weapon == held.weapon:
        return held.name
    wanted = _identity(held.name, held.weapon)
    same = (name for name, item in sheet.items.items() if _identity(name, item.weapon) == wanted)
    return next(same, None) or (weapon_text(held.weapon, held.name) if held.weapon else held.name)


@once_for_each
def carried_items(sheet: Sheet) -> Mapping[str, Item]:
    """All the gear, with the weapon in hand counted once whether or not the sheet lists it."""
    held = held_item(sheet)
    return {held: Item(1, in_hand(sheet)), **sheet.items} if held and held not in sheet.items else dict(sheet.items)


def carried(sheet: Sheet) -> dict[str, int]:
    """How many of each item are carried, the weapon in hand included."""
    return {name: item.count for name, item in carried_items(sheet).items()}


def counts(sheet: Sheet) -> Counter[Identity]:
    """How many of each item are carried, with all names for one item added together."""
    found: Counter[Identity] = Counter()
    for name, item in carried_items(sheet).items():
        found[_identity(name, item.weapon)] += item.count
    return found


def names_for(sheet: Sheet, name: str) -> list[str]:
    """Every name that this item is carried under. There is seldom more than one."""
    found = identities(sheet)
    wanted = found.get(name) or identity(name)
    return [each for each in found if found[each] == wanted or key(each) == key(name)]


def count_of(sheet: Sheet, name: str) -> int:
    """How many of this item are carried, under any of its names."""
    had = carried(sheet)
    return sum(had[each] for each in names_for(sheet, name))


def with_count(sheet: Sheet, name: str, count: int, like: Item | None = None) -> Sheet:
    """Set how many are carried. `like` has the figures, for an item that changes hands.

    The last of the weapon in hand leaves the hand empty.
    """
    first, *twins = names_for(sheet, name) or [name]
    item = replace(carried_items(sheet).get(first) or like or new_item(first), count=count)
    items = {each: had for each, had in (sheet.items | {first: item}).items() if had.count and each not in twins}
    is_gone = not count and held_item(sheet) in (first, *twins)
    return replace(sheet, items=frozendict(items), held=None if is_gone else sheet.held)


def some_of(sheet: Sheet, name: str, count: int) -> Item:
    """This many of a carried item, as they would leave the sheet. One that is opened is the last to go."""
    item = carried_items(sheet)[name]
    return replace(item, count=count, opened=item.opened if count == count_of(sheet, name) else None)


def uses_of(sheet: Sheet, name: str, each: int) -> int:
    """How many uses of this item are carried, under any of its names, if a whole one has `each`."""
    had = carried_items(sheet)
    return sum(had[twin].uses_left(each) for twin in names_for(sheet, name))


def uses_in_one(name: str, *sheets: Sheet) -> int:
    """How many uses a whole one of this item has, going by any that is opened on these sheets. Otherwise 1."""
    found = (carried_items(sheet)[twin].opened for sheet in sheets for twin in names_for(sheet, name))
    return max((each.of for each in found if each), default=1)


def with_uses(sheet: Sheet, name: str, uses: int, each: int, like: Item | None = None) -> Sheet:
    """Set how many uses of an item are carried: whole ones of `each`, and an opened one for the rest."""
    count, used = -(-uses // each), -uses % each
    sheet = with_count(sheet, name, count, like)
    if not count:
        return sheet
    first = names_for(sheet, name)[0]
    item = replace(sheet.items[first], opened=Opened(used, each) if used else None)
    return replace(sheet, items=sheet.items.set(first, item))


def holding(sheet: Sheet, name: str) -> Sheet:
    """The sheet with this weapon in hand. The one that was there stays carried."""
    items = carried_items(sheet)
    return replace(sheet, items=frozendict(items), held=_held(name, items))


def require_room(sheet: Sheet, before: Sheet, owner: str) -> None:
    """Refuse a sheet that has gained too many different items, or too many of one. What it had `before` may stay."""
    if len(sheet.items) > max(limits.ITEMS, len(carried_items(before))):
        raise Refusal(f"{owner} can carry {limits.ITEMS} different items. Remove one first.")
    for name, count in sheet.gear.items():
        if count > limits.ITEM_COUNT and count > count_of(before, name):
            raise Refusal(f"{owner} can carry {limits.ITEM_COUNT} of one item, and that would be more {name}.")


@once_for_each
def weapons(sheet: Sheet) -> Mapping[str, Weapon]:
    """Every weapon carried, by the name that it is carried under. The one in hand is first."""
    held, weapon = held_item(sheet), in_hand(sheet)
    listed = {name: item.weapon for name, item in sheet.items.items() if item.weapon}
    return {held: weapon} | listed if held and weapon else listed


def name_of_weapon(sheet: Sheet, weapon: Weapon) -> str | None:
    """The name that a weapon is carried under, if it is carried.

    Figures that were typed for one attack do not make it another weapon.
    """
    every = weapons(sheet)
    for name, each in every.items():
        if each is weapon or each == weapon:
            return name
    namesakes = (
        name for name, each in every.items() if each.skill is weapon.skill and key(each.name) == key(weapon.name)
    )
    return next(namesakes, None)


def _armors(sheet: Sheet) -> list[Armor]:
    return [item.armor for item in sheet.items.values() if item.armor]


@once_for_each
def armor_of(sheet: Sheet) -> int:
    """Armor with gear: the best of the sheet's own figure and each armour that is carried."""
    return max([sheet.armor, *(each.rating for each in _armors(sheet))])


@once_for_each
def defense_of(sheet: Sheet) -> int:
    """Defense with gear. Of a shield, bracers and a weapon that parries, only the best counts."""
    if Figure.DEFENSE in sheet.overrides:
        return sheet.defense
    weapon = in_hand(sheet)
    in_the_hand = _standing(weapon.qualities if weapon else ())
    is_a_hand_free = not any(Special.TAKES_BOTH_HANDS in each.special for each in in_the_hand)
    unheld = [] if is_a_hand_free else shields(sheet)
    worn = (item.armor for name, item in sheet.items.items() if item.armor and name not in unheld)
    changes = [0, *(each.defense for each in worn), *(each.defense.total() for each in in_the_hand if each.defense)]
    return sheet.defense + max(changes) + min(changes)


def _standing(qualities: Iterable[str]) -> list[Does]:
    """What these qualities do all the time."""
    return [rule.do for name in qualities for rule in QUALITIES[name].rules if rule.on is Moment.ALWAYS]


def _takes_a_hand(name: str, armor: Armor) -> bool:
    return _needs_a_hand(item_named(name)) if armor.takes_a_hand is None else armor.takes_a_hand


def _needs_a_hand(entry: Gear | None) -> bool:
    return any(Special.TAKES_A_HAND in each.special for each in _standing(entry.qualities if entry else ()))


def shields(sheet: Sheet) -> list[str]:
    """The names of the shields that are carried."""
    return [name for name, item in sheet.items.items() if item.armor and _takes_a_hand(name, item.armor)]


@once_for_each
def is_hardened(sheet: Sheet) -> bool:
    """Whether any carried armour is Hardened."""
    return any(each.hardened for each in _armors(sheet))
