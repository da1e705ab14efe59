"""How far an effect reaches, and whom it catches by itself."""

import re
from typing import Annotated, Any, Literal, Self

from annotated_types import Interval
from pydantic import BeforeValidator, model_validator

from engine import limits
from engine.rules.combat.distances import ENDS_OF_BANDS, LONGEST
from engine.rules.combat.ranges import Band
from engine.rules.effects.data import Data

_BANDS = {each.lower().replace("-", " "): each for each in Band}


def _read_span(value: Any) -> Any:
    """Read `"near"` as a band, and `10` or `"10 m"` as metres."""
    if isinstance(value, str):
        text = value.strip().lower().replace("-", " ")
        metres = re.fullmatch(r"([0-9]{1,4}) ?m?", text)
        value = int(metres[1]) if metres else _BANDS.get(text)
    if not isinstance(value, Band) and not (type(value) is int and 0 <= value <= LONGEST):
        raise ValueError(f'a distance is "Point-blank", "Close", "Near", "Far" or "Extreme", or 0 to {LONGEST} metres')
    return value


Span = Annotated[Band | int, BeforeValidator(_read_span)]
"""A distance: to the far end of a range band, or in metres."""


def metres_of(span: Band | int) -> int:
    """The most metres that a span covers."""
    return ENDS_OF_BANDS[span] if isinstance(span, Band) else span


class Area(Data):
    """A stretch of the line, and which of those on it are caught."""

    within: Span
    step: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 0  # for a condition's aura, more metres for each Step
    shape: Literal["around", "cone", "blast"] = "around"  # the user; from the user toward the target; the target
    catches: Literal["everyone", "foes", "allies", "side"] = "everyone"  # a side is the user and their allies

    @model_validator(mode="before")
    @classmethod
    def _from_just_a_distance(cls, value: Any) -> Any:
        return {"within": value} if isinstance(value, str | int) else value

    @property
    def is_aimed(self) -> bool:
        """Whether it needs a target to say where it lies."""
        return self.shape != "around"

    def takes(self, *, is_the_user: bool, is_an_ally: bool) -> bool:
        """Whether it catches such a one, if they are in it. Of those that catch everyone, only a blast has its user."""
        if is_the_user:
            return self.catches == "side" or (self.catches == "everyone" and self.shape == "blast")
        return self.catches == "everyone" or is_an_ally == (self.catches != "foes")

    def covers(self, place: int, *, user: int, target: int) -> bool:
        """Whether a place lies in it, given where its user and its target stand."""
        if self.shape == "blast":
            return abs(place - target) <= metres_of(self.within)
        is_ahead = (place - user) * (target - user) > 0 or place == target
        return abs(place - user) <= metres_of(self.within) and (self.shape == "around" or is_ahead)

    def after(self, steps: int) -> Self:
        """The same area, once the roll that made it has this many Steps."""
        return self.wider(self.step * steps).but(step=0)

    def wider(self, metres: int) -> Self:
        """The same area, so many metres larger."""
        return self.but(within=min(metres_of(self.within) + metres, LONGEST)) if metres else self
