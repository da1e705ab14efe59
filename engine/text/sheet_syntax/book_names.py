"""Put a typed name into the book's spelling.

One that the book lacks is the table's own, unless it looks like a slip.
"""

import re
from collections.abc import Iterable
from functools import lru_cache
from typing import NamedTuple

from engine.content.abilities import ABILITIES
from engine.content.beginnings import CALLINGS, ORIGINS, TRAGEDIES
from engine.content.foes import FOES
from engine.content.gear import GEAR as BOOK_GEAR
from engine.content.gear import GEAR_NAMES
from engine.content.talents import TALENTS as BOOK_TALENTS
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.errors import Refusal, quoted
from engine.text.gear.weapons import as_weapon
from engine.text.lookup import Lookup
from engine.text.sheet_syntax.fields import (
    ARMOR,
    BESTIARY,
    CALLING,
    GEAR,
    ORIGIN,
    TALENTS,
    TRAGEDY,
    WEAPON,
    WEAPONS,
    one_slip_apart,
)
from engine.text.tidy import key

_GRADED = re.compile(r"(?:(?P<grade>poor|superior|masterwork) )?(?P<name>[^(]*?)(?P<details> ?\(.*)?", re.IGNORECASE)
_ARMOR_RATING = re.compile(r"(?:ar|armou?r):? ?(?P<armor>[0-9]{1,2})(?:[,;] ?(?P<more>.*))?", re.IGNORECASE)


def _book(names: Iterable[str], others: Iterable[tuple[str, str]] = ()) -> Lookup[str]:
    spellings = [(spelling, name) for name in names for spelling in (name, name.removeprefix("The "))]
    return Lookup("name", [*spellings, *others], str)


_ARMS = [(spelling, weapon.name) for spelling, weapon in WEAPONS_BY_ANY_NAME.items()]
_CARRIED = _book((), [*GEAR_NAMES.items(), *_ARMS])
_BOOKS = {
    ORIGIN: _book(ORIGINS),
    TRAGEDY: _book(TRAGEDIES),
    BESTIARY: _book(FOES),
    CALLING: _book(CALLINGS, ((f"The {name}", name) for name in CALLINGS)),
    TALENTS: _book(BOOK_TALENTS),
    WEAPON: _book((), _ARMS),
    **dict.fromkeys((WEAPONS, ARMOR, GEAR), _CARRIED),
}
_ABILITIES = _book(ABILITIES)  # They are the GMs' secret, so only a whole name finds one, and none is ever suggested.


def means_nothing(typed: str) -> bool:
    return key(typed) in ("none", "nothing")


def in_the_book(label: str, typed: str) -> str | None:
    """The book's spelling of this name, among the names that the field `label` can hold."""
    listed = _BOOKS[label].exact(typed) if label in _BOOKS else None
    return listed or (_ABILITIES.exact(typed) if label == TALENTS else None)


def spelled(label: str, typed: str) -> str:
    """What to store for text that was not in quotes. A grade before a name, and brackets after it, are kept."""
    if label not in _BOOKS or not typed:
        return typed
    if means_nothing(typed):
        return ""
    if listed := in_the_book(label, typed):
        return listed
    parts = _GRADED.fullmatch(typed)
    assert parts
    details = parts["details"] or ""
    if listed := in_the_book(label, parts["name"]):
        return f"{(parts['grade'] or '').capitalize()} {listed}{details}".lstrip()
    has_its_own_figures = re.search(r"\bwr\b", typed, re.IGNORECASE)
    if not has_its_own_figures and (meant := _meant(label, parts["name"])):
        raise Refusal(
            f"The book has no {quoted(parts['name'])}. Did you mean {meant}? "
            'If it is your table\'s own, put it in "quotes".'
        )
    return typed


class Bracketed(NamedTuple):
    """A name, and what was taken out of its brackets."""

    name: str
    aside: str = ""  # what was in its brackets, and is left out
    armor: int = 0  # an AR that was given there, and is not the book's


def without_aside(label: str, typed: str) -> Bracketed:
    """Take off brackets that would keep a weapon or armour from working, as in `Duster (AR 1)`."""
    name, _, inside = typed.removesuffix(")").partition("(")
    name = name.strip()
    if label == TALENTS or not (name and inside and typed.endswith(")")) or as_weapon(typed):
        return Bracketed(typed)
    item = BOOK_GEAR.get(in_the_book(label, name) or "")
    if rated := _ARMOR_RATING.fullmatch(inside):
        armor = int(rated["armor"])
        return Bracketed(name, rated["more"] or "", 0 if item and item.armor == armor else armor)
    is_a_weapon = as_weapon(name) is not None and not re.search(r"\d", inside)
    return Bracketed(name, inside) if is_a_weapon or (item and item.protects) else Bracketed(typed)


def reads_back(label: str, name: str) -> bool:
    """Whether a stored name is safe to write without quotes."""
    try:
        return spelled(label, name) == name
    except Refusal:
        return False


@lru_cache(maxsize=1024)
def _meant(label: str, typed: str) -> str | None:
    """The book's name that the text is probably a slip for."""
    book, wanted = _BOOKS[label], key(typed)
    slip = next((name for known, name in book.by_key.items() if one_slip_apart(wanted, known)), None)
    return slip or book.slip(typed) or _run_together(book, typed.split())


def _run_together(book: Lookup[str], words: list[str]) -> str | None:
    """Suggest a comma between two of the book's names that have none, as in `Rope Lantern`."""
    for cut in range(1, len(words)):
        if first := book.exact(" ".join(words[:cut])):
            seconds = (book.exact(" ".join(words[cut:end])) for end in range(len(words), cut, -1))
            if second := next(filter(None, seconds), None):
                return f"{first}, {second} (with a comma)"
    return None
