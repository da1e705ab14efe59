"""The Talents, conditions, gear and foes that a campaign plays with."""

import weakref
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from functools import wraps
from typing import Any, TypeVar, TypeVarTuple

from engine.content.abilities import ABILITIES
from engine.content.conditions import CONDITION_ROWS, CONDITIONS, ConditionRow
from engine.content.foes import FOES, Foe
from engine.content.gear import GEAR
from engine.content.qualities import QUALITIES
from engine.content.talents import INNATE, TALENTS
from engine.content.weapons import ARMS
from engine.rules.effects.conditions import Condition
from engine.rules.sheets.goods import Gear, Trait
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.talents import Talent, own_talent

Ts = TypeVarTuple("Ts")
V = TypeVar("V")
T = TypeVar("T")
_MOST_KEPT = 64  # results of one function, on one value


@dataclass(frozen=True, eq=False)
class Book:
    """Every entry, by its name."""

    talents: Mapping[str, Talent]
    innate: Mapping[str, Talent]  # every player's character has these
    conditions: Mapping[str, Condition]
    items: Mapping[str, Gear]
    weapons: Mapping[str, Gear]
    qualities: Mapping[str, Trait]
    condition_rows: Mapping[str, ConditionRow]
    foes: Mapping[str, Foe]
    own: frozenset[tuple[str, str]] = frozenset()  # the kind and name of each entry that the campaign wrote
    for_players: "Book | None" = None  # the same without the entries that are the GMs' secret, if there are any
    derived: dict[object, Any] = field(default_factory=dict, init=False, repr=False)  # by `once_for_each_book`

    @property
    def public(self) -> "Book":
        """The entries that any player may be offered or told of."""
        return self.for_players or self

    def talents_of(self, sheet: Sheet) -> list[Talent]:
        """A sheet's Talents. One that the book lacks has only its name and Rank."""
        return [self.talents.get(name) or own_talent(name, rank) for name, rank in sheet.talents.items()]

    def talent(self, name: str) -> Talent:
        """The Talent of this name, or the effect of such an item. One that the book lacks has nothing but the name."""
        found = self.talents.get(name) or self.innate.get(name)
        return found or (item.effect if (item := self.gear(name)) else Talent(name=name))

    def gear(self, name: str) -> Gear | None:
        """The item or weapon that a roll means by this name. It is None if a Talent has the name."""
        return None if name in self.talents else _gear_by_name(self).get(name)


_FOR_PLAYERS = Book(TALENTS, INNATE, CONDITIONS, GEAR, ARMS, QUALITIES, CONDITION_ROWS, foes={})
BOOK = replace(_FOR_PLAYERS, talents=TALENTS | ABILITIES, foes=FOES, for_players=_FOR_PLAYERS)


def once_for_each_book(derive: Callable[[Book], T]) -> Callable[[Book], T]:
    """Keep what a function makes of a book, such as a look-up of its names, for as long as the book is kept."""

    @wraps(derive)
    def kept(book: Book) -> T:
        if derive not in book.derived:
            book.derived[derive] = derive(book)
        found: T = book.derived[derive]
        return found

    return kept


class _Kept(dict[object, Any]):
    """What has been worked out from a value with one book. A pickled copy of the value leaves it all behind."""

    book: Callable[[], object] = tuple  # The reference is weak, since a sheet can outlast a campaign's old homebrew.

    def __reduce__(self) -> tuple[type["_Kept"], tuple[()]]:
        return _Kept, ()


def once_for_each_value(derive: Callable[[Book, V, *Ts], T]) -> Callable[[Book, V, *Ts], T]:
    """Keep what a function makes of a book, a frozen dataclass and any hashable others, on that dataclass's value."""
    name = f"{derive.__module__}.{derive.__qualname__}"

    @wraps(derive)
    def kept(book: Book, value: V, /, *others: *Ts) -> T:
        known = value.__dict__.get(name)
        if known is None or known.book() is not book:
            known = value.__dict__[name] = _Kept()
            known.book = weakref.ref(book)
        try:
            found: T = known[others]
        except KeyError:
            if len(known) >= _MOST_KEPT:  # The others may be typed, as a weapon is, so they have no end.
                known.clear()
            found = known[others] = derive(book, value, *others)
        return found

    return kept


@once_for_each_book
def _gear_by_name(book: Book) -> dict[str, Gear]:
    return {each.effect.name: each for each in (*book.weapons.values(), *book.items.values())}


@once_for_each_book
def foes_by_any_name(book: Book) -> dict[str, Foe]:
    """A book's foes, by their usual names and then by their others."""
    others = {other: foe for foe in book.foes.values() for other in foe.other_names if other not in book.foes}
    return {**book.foes, **others}


@once_for_each_book
def tags_of_foes(book: Book) -> frozenset[str]:
    """Every tag that one of a book's foes has, in lower case."""
    return frozenset(tag.lower() for foe in book.foes.values() for tag in foe.tags)
