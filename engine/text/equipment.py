"""What the gear on a sheet amounts to. Gear is kept as the names that people gave, and read here."""

from collections import Counter
from dataclasses import replace
from functools import lru_cache

from frozendict import frozendict

from engine import limits
from engine.content.gear import GEAR, Item
from engine.content.weapons import UNARMED
from engine.errors import Refusal
from engine.rules.combat.weapons import Quality, Weapon
from engine.rules.sheets.sheet import Figure, Sheet
from engine.text.lookup import Lookup
from engine.text.tidy import key
from engine.text.weapons import as_weapon, parse_weapon, weapon_text

ITEMS = Lookup("item", ((name, name) for name in GEAR), str)


def item_named(name: str) -> Item | None:
    listed = ITEMS.exact(name)
    return GEAR[listed] if listed else None


def in_hand(sheet: Sheet) -> Weapon | None:
    """None if there is none, or its text is no weapon that the bot can read."""
    try:
        return parse_weapon(sheet.weapon) if sheet.weapon else None
    except Refusal:
        return None


def identity(name: str) -> Weapon | str:
    """What two names of one item share: `knife` is a Bowie Knife."""
    weapon = as_weapon(name)
    return replace(weapon, name=key(weapon.name)) if weapon else key(name)


@lru_cache(maxsize=256)
def held_item(sheet: Sheet) -> str:
    """The name that the weapon in hand is carried under. Empty for bare hands."""
    weapon = in_hand(sheet)
    if not sheet.weapon or weapon == UNARMED:
        return ""
    name = weapon_text(weapon, sheet.weapon) if weapon else sheet.weapon
    wanted = identity(name)
    return next((each for each in sheet.gear if identity(each) == wanted), name)


def carried(sheet: Sheet) -> dict[str, int]:
    """All the gear, with the weapon in hand counted once whether or not the sheet lists it."""
    held = held_item(sheet)
    return {held: 1, **sheet.gear} if held and held not in sheet.gear else dict(sheet.gear)


def counts(sheet: Sheet) -> Counter[Weapon | str]:
    found: Counter[Weapon | str] = Counter()
    for name, count in carried(sheet).items():
        found[identity(name)] += count
    return found


def count_of(sheet: Sheet, name: str) -> int:
    return counts(sheet)[identity(name)]


def with_count(sheet: Sheet, name: str, count: int) -> Sheet:
    """The last of the weapon in hand leaves the hand empty."""
    first, *twins = [each for each in carried(sheet) if identity(each) == identity(name)] or [name]
    gear = {each: had for each, had in (sheet.gear | {first: count}).items() if had and each not in twins}
    is_gone = not count and held_item(sheet) in (first, *twins)
    return replace(sheet, gear=frozendict(gear), weapon="" if is_gone else sheet.weapon)


def holding(sheet: Sheet, name: str) -> Sheet:
    """The weapon that was in hand stays carried."""
    return replace(sheet, gear=frozendict(carried(sheet)), weapon=name)


def require_room(sheet: Sheet, owner: str) -> None:
    if len(sheet.gear) > limits.ITEMS:
        raise Refusal(f"{owner} can carry {limits.ITEMS} different items. Remove one first.")
    if name := next((name for name, count in sheet.gear.items() if count > limits.ITEM_COUNT), None):
        raise Refusal(f"{owner} can carry {limits.ITEM_COUNT} of one item, and that would be more {name}.")


def weapon_names(sheet: Sheet) -> list[str]:
    """Every weapon carried, the one in hand first."""
    held = held_item(sheet)
    others = [name for name in sheet.gear if as_weapon(name) and name != held]
    return [sheet.weapon, *others] if sheet.weapon else others


def protection(sheet: Sheet) -> dict[str, Item]:
    return {name: item for name in sheet.gear if (item := item_named(name)) and item.protects}


def armor_of(sheet: Sheet) -> int:
    """The best counts, of the sheet's own figure and each armour that is carried."""
    return max([sheet.armor, *(each.armor for each in protection(sheet).values())])


def defense_of(sheet: Sheet) -> int:
    """A shield, bracers or a Parry weapon gives its +1 once, however many are carried."""
    if Figure.DEFENSE in sheet.overrides:
        return sheet.defense
    weapon, changes = in_hand(sheet), [0, *(each.defense for each in protection(sheet).values())]
    if weapon and Quality.PARRY in weapon.qualities:
        changes.append(1)
    return sheet.defense + max(changes) + min(changes)


def is_hardened(sheet: Sheet) -> bool:
    return any(each.hardened for each in protection(sheet).values())
