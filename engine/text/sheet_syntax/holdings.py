"""A sheet's four written lists. Talents is one, and its gear is split into Weapons, Armor and Gear."""

from engine import limits
from engine.content.talents import TALENTS as BOOK_TALENTS
from engine.errors import Refusal, quoted
from engine.rules.combat.channeling import RANKS
from engine.rules.sheets.sheet import Sheet
from engine.text.gear.weapons import TABLE, as_weapon, parse_weapon
from engine.text.sheet_syntax.fields import ARMOR, GEAR, TALENTS, WEAPONS
from engine.text.sheet_syntax.lists import Item

Held = dict[str, int]  # from a name to its Rank or count


def list_for(name: str, sheet: Sheet) -> str:
    """The label of the list that one of a sheet's items is written in."""
    if as_weapon(name):
        return WEAPONS
    return ARMOR if name in sheet.items and sheet.items[name].armor else GEAR


def lists_of(sheet: Sheet) -> dict[str, Held]:
    """A sheet's four lists, by their labels. The weapon in hand is first in its list."""
    lists: dict[str, Held] = {TALENTS: dict(sheet.talents), WEAPONS: {}, ARMOR: {}, GEAR: {}}
    for name in sorted(sheet.gear, key=lambda each: each != sheet.weapon):
        lists[list_for(name, sheet)][name] = sheet.gear[name]
    return lists


def hold(held: Held, label: str, item: Item) -> None:
    """Add an item to a list that is being read."""
    if not item.name:
        return
    if label == TALENTS:
        rank = _rank(item)
        if held.setdefault(item.name, rank) != rank:
            raise Refusal(f"{item.name} is given twice, with two Ranks. Keep one.")
    else:
        if label == WEAPONS:
            _require_a_weapon(item.name)
        held[item.name] = held.get(item.name, 0) + (1 if item.number is None else item.number)
        if not 1 <= held[item.name] <= limits.ITEM_COUNT:
            raise Refusal(f"The count of {quoted(item.name)} runs from 1 to {limits.ITEM_COUNT}.")
    require_few(held, label)


def require_few(held: Held, label: str) -> None:
    """Refuse a list with more Talents or items than a character can have."""
    most, what = (limits.TALENTS, "Talents") if label == TALENTS else (limits.ITEMS, "different items")
    if len(held) > most:
        raise Refusal(f"A character can have {most} {what}.")


def _rank(item: Item) -> int:
    listed = BOOK_TALENTS.get(item.name)
    if item.number is None:
        return listed.rank if listed else 0
    if listed and item.number != listed.rank and not item.in_quotes:
        has = f"is Rank {listed.rank}" if listed.rank else "has no Rank"
        raise Refusal(f"{item.name} {has} in the book. Leave the Rank out.")
    if item.number > max(RANKS):
        raise Refusal(f"{quoted(item.name)}: a Rank runs from 1 to {max(RANKS)}.")
    return item.number


def _require_a_weapon(name: str) -> None:
    if as_weapon(name):
        return
    if "(" in name:
        parse_weapon(name)  # its refusal names the figure at fault
    meant = TABLE.starting(name)
    raise Refusal(
        f"{quoted(name)} is not a weapon in the book. "
        + (f"Did you mean {meant[0].name}? " if meant else "")
        + "Give your own its figures, as in Old Betsy (WR 4, Tempo 5), or list it under Gear."
    )
