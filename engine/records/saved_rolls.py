"""A roll that a player has named."""

from dataclasses import dataclass
from typing import Annotated

from annotated_types import Interval, Len, MaxLen

from engine import limits


@dataclass(frozen=True, kw_only=True)
class SavedRoll:
    """It holds only what would be typed, so each roll of it is worked out from the sheet as it is then."""

    name: Annotated[str, Len(1, limits.SAVED_ROLL_NAME)]
    check: Annotated[str, Len(1, limits.NAME)]
    tn: Annotated[int, Interval(ge=1, le=limits.TN)]
    mods: Annotated[str, MaxLen(limits.TYPED_LIST)] = ""
    note: Annotated[str, MaxLen(limits.NOTE)] = ""
    secret: bool = False
