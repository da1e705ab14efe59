"""A part of a fighter that is attacked by itself, such as a sac or a tank."""

from typing import Annotated

from annotated_types import Interval, MinLen

from engine import limits
from engine.rules.effects.data import Data
from engine.rules.sheets.sheet import ShortText


class Part(Data):
    """A part's own figures. It has its owner's Defense and Pool."""

    name: Annotated[ShortText, MinLen(1)]
    vitality: Annotated[int, Interval(ge=1, le=limits.FIGURE)]
    armor: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0
    shields: bool = False  # its owner cannot be reached while it stands
