"""When a shot into melee goes astray."""

from collections.abc import Iterable
from typing import NamedTuple

from engine.rules.catalog import CATALOG
from engine.rules.modifiers import Modifier

STRAY_DIE = 6
_INTO_MELEE, _AIMED_HIGH = CATALOG["Firing into Melee"].source, CATALOG["Called Shot"].source


class Risk(NamedTuple):
    faces: int  # of the die, counted from 1, on which it hits an ally
    on_any_miss: bool = False  # and not only on a near one


ONE_BULLET, A_SPREAD = Risk(3), Risk(4, on_any_miss=True)


def is_risked(modifiers: Iterable[Modifier]) -> bool:
    """Whether a shot with these modifiers can stray: it is fired into melee, and not aimed above the allies."""
    sources = {each.source for each in modifiers}
    return _INTO_MELEE in sources and _AIMED_HIGH not in sources
