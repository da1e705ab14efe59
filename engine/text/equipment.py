"""What the gear on a sheet amounts to. Gear is kept as the names that people gave, and read here."""

from engine.content.gear import GEAR, Item
from engine.errors import Refusal
from engine.rules.combat.weapons import Quality, Weapon
from engine.rules.sheets.sheet import Figure, Sheet
from engine.text.lookup import Lookup
from engine.text.tidy import key
from engine.text.weapons import as_weapon, parse_weapon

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


def weapon_names(sheet: Sheet) -> list[str]:
    """Every weapon carried, the one in hand first."""
    others = [name for name in sheet.gear if as_weapon(name) and key(name) != key(sheet.weapon)]
    return [sheet.weapon, *others] if sheet.weapon else others


def protection(sheet: Sheet) -> dict[str, Item]:
    return {name: item for name in sheet.gear if (item := item_named(name)) and item.protects}


def other_gear(sheet: Sheet) -> dict[str, int]:
    apart = {key(name) for name in (*weapon_names(sheet), *protection(sheet))}
    return {name: count for name, count in sheet.gear.items() if key(name) not in apart}


def armor_of(sheet: Sheet) -> int:
    """The best counts, unless the sheet sets the figure outright."""
    return sheet.overrides.get(Figure.ARMOR, max((each.armor for each in protection(sheet).values()), default=0))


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
