"""The item that someone typed: one to add, one to buy, or one that they carry."""

import math
import re

from engine import limits
from engine.content.gear import GEAR, GEAR_NAMES
from engine.content.weapons import UNARMED, WEAPON_PRICES, WEAPONS
from engine.errors import Refusal, listed, quoted
from engine.rules.combat.weapons import GRADE_PRICES, Grade
from engine.rules.sheets.sheet import Sheet
from engine.text import equipment
from engine.text.lookup import Lookup
from engine.text.tidy import free_text, key, one_line, whole_number
from engine.text.weapons import as_weapon, has_figures, parse_weapon, weapon_text

PRICES = WEAPON_PRICES | {name: item.price for name, item in GEAR.items() if item.price}
GRADED_PRICES = {
    f"{grade} {name}": math.ceil(price * GRADE_PRICES[grade])
    for grade in Grade
    for name, price in WEAPON_PRICES.items()
}
# Not a year or a size, as in `1873 Winchester` and `50 ft rope`.
_COUNTED = re.compile(
    r"(\d{1,3}) ?[x×]? (?!(?:ft|feet|foot|in|inch|yd|yards?|gauge|ga|cal|lbs?|pounds?|oz)\b)(\D.*)", re.IGNORECASE
)
_NO_PRICE = "Add it with /gear add, and pay what the GM asks with /track."
LISTED = Lookup(
    "item with a price",
    [*((each.name, each.name) for each in WEAPONS if each != UNARMED), *GEAR_NAMES.items()],
    str,
    _NO_PRICE,
)
GRADED = Lookup("weapon with a price", ((name, name) for name in GRADED_PRICES), str, _NO_PRICE)


def counted(typed: str, count: int | None) -> tuple[str, int]:
    """With no count given, `3 Dynamite` is three."""
    text = re.sub(r" · \d+ (?:Scrip|carried)$", "", one_line(typed))
    if count is None and (leading := _COUNTED.fullmatch(text)):
        text, count = leading[2], whole_number(leading[1])
    if count is not None and not 1 <= count <= limits.ITEM_COUNT:
        raise Refusal(f"A count runs from 1 to {limits.ITEM_COUNT}.")
    if not text:
        raise Refusal("Name the item.")
    return free_text(text, "An item's name", limits.NAME), 1 if count is None else count


def new_item(typed: str) -> str:
    """The tables' spelling if they have it. Anything else is the table's own."""
    weapon = parse_weapon(typed) if has_figures(typed) else as_weapon(typed)
    if weapon == UNARMED:
        raise Refusal("Anyone can fight Unarmed, so it is not carried.")
    return weapon_text(weapon, typed) if weapon else LISTED.exact(typed) or typed


def added_to(sheet: Sheet, typed: str) -> str:
    """The bare name of a weapon of their own means one more of it."""
    weapons = ((name, as_weapon(name)) for name in equipment.carried(sheet) if has_figures(name))
    own = (name for name, weapon in weapons if weapon and key(weapon.name) == key(typed))
    return new_item(typed) if LISTED.exact(typed) else next(own, None) or new_item(typed)


def names_a_grade(typed: str) -> bool:
    return typed.strip().capitalize().startswith(tuple(Grade))


def for_sale(typed: str) -> tuple[str, int]:
    """The item, and the price of one."""
    name = new_item(typed)
    if of_that_kind := [each.name for each in WEAPONS if each.kind == key(name) and each.name in PRICES]:
        raise Refusal(f"{quoted(name)} is a kind of weapon. Name one: {listed(of_that_kind)}.")
    if not as_weapon(name):
        name = (GRADED if names_a_grade(name) else LISTED).find(name)
    if (price := price_of(name)) is None:
        raise Refusal(f"{quoted(name)} has no listed price. {_NO_PRICE}")
    return name, price


def price_of(name: str) -> int | None:
    return PRICES.get(name) or GRADED_PRICES.get(name)


def carried_by(sheet: Sheet) -> Lookup[str]:
    names = ((name, name) for name in equipment.carried(sheet))
    return Lookup("carried item", names, str, "Gear, on /sheet, lists what is carried.")


def carried_item(sheet: Sheet, typed: str) -> str:
    same = (name for name in equipment.carried(sheet) if equipment.identity(name) == equipment.identity(typed))
    return next(same, None) or carried_by(sheet).find(typed)
