"""The changes that an action really made, each with enough to take it back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Gt
from pydantic import Field

from engine.frozen import Frozen
from engine.records.board import BoardState
from engine.records.bounds import Number
from engine.rules.sheets.effects import Condition, Uses
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.tracks import Track

COST = "cost"
TURN = "turn"  # an action taking its time on the Count
START = "turn start"  # of the turn that follows
REWIND = "turn start taken back"
OF_THE_COUNT = (TURN, START, REWIND)


@dataclass(frozen=True, kw_only=True)
class _Change:
    character: Annotated[Number, Gt(0)] | None = None  # None: the campaign's
    cause: str = ""  # one of those above, or the one point of a roll's consequences that brought it about


@dataclass(frozen=True, kw_only=True)
class TrackChange(_Change):
    track: Track
    before: int
    after: int
    maximum: int
    at: int  # the entry that made it
    # A track's generation is the last entry that set, cleared or rolled it. Older changes are no longer in the number.
    generations: tuple[int, int] | None = None  # before and after, when this change moved it
    broke: bool = False  # Erosion reached its cap on the way
    type: Literal["track"] = "track"


@dataclass(frozen=True, kw_only=True)
class ConditionChange(_Change):
    name: str
    before: Condition | None
    after: Condition | None
    type: Literal["condition"] = "condition"


@dataclass(frozen=True, kw_only=True)
class UsesChange(_Change):
    name: str
    before: Uses | None
    after: Uses | None
    type: Literal["uses"] = "uses"


@dataclass(frozen=True, kw_only=True)
class MemoryChange(_Change):
    pillar: Pillar
    before: Memory
    after: Memory
    type: Literal["memory"] = "memory"


@dataclass(frozen=True, kw_only=True)
class SheetChange(_Change):
    before: Sheet
    after: Sheet
    type: Literal["sheet"] = "sheet"


FieldName = Literal[
    "name",
    "npc",
    "owner_id",
    "deleted",
    "open_roll",
    "reacted",
    "reaction",
    "edition",
    "gm_role_id",
    "notes",
    "resonance",
    "portrait",
    "stable",
    "stance",
    "gritty",
]


@dataclass(frozen=True, kw_only=True)
class FieldChange(_Change):
    field: FieldName
    before: bool | int | str | None
    after: bool | int | str | None
    type: Literal["field"] = "field"


@dataclass(frozen=True, kw_only=True)
class BoardChange(_Change):
    board: int
    # Whether it is open, or its state. A fight's state holds only the fighters that changed.
    before: bool | BoardState
    after: bool | BoardState
    type: Literal["board"] = "board"


@dataclass(frozen=True, kw_only=True)
class RollsClosed(_Change):
    """Many characters' open rolls at once, so that an entry does not swell with the size of a fight."""

    rolls: Frozen[int, int]  # by character
    type: Literal["rolls closed"] = "rolls closed"

    @property
    def one_by_one(self) -> list[FieldChange]:
        return [
            FieldChange(character=character, cause=self.cause, field="open_roll", before=roll, after=None)
            for character, roll in self.rolls.items()
        ]


ValueChange = ConditionChange | UsesChange | MemoryChange | SheetChange | FieldChange | BoardChange
Change = Annotated[TrackChange | ValueChange | RollsClosed, Field(discriminator="type")]


def one_by_one(changes: Iterable[Change]) -> Iterator[TrackChange | ValueChange]:
    for change in changes:
        if isinstance(change, RollsClosed):
            yield from change.one_by_one
        else:
            yield change


def moved(changes: Iterable[Change], track: Track) -> bool:
    return any(isinstance(change, TrackChange) and change.track is track for change in changes)
