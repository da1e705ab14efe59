"""The party's shared store."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import Interval, MaxLen
from frozendict import frozendict

from engine import limits
from engine.frozen import Frozen
from engine.rules.sheets.gear import Item
from engine.rules.sheets.sheet import Sheet, ShortText

THE_STASH = 0  # in place of a character's number


@dataclass(frozen=True)
class Stash:
    """What is in the stash. It has a sheet's limits."""

    scrip: Annotated[int, Interval(ge=0, le=limits.SCRIP)] = 0
    items: Annotated[Frozen[ShortText, Item], MaxLen(limits.ITEMS)] = field(default_factory=frozendict)

    @property
    def is_empty(self) -> bool:
        return not (self.scrip or self.items)

    @property
    def sheet(self) -> Sheet:
        """A blank sheet that carries its items, so that the code for a character's gear serves it too."""
        return Sheet(items=self.items)
