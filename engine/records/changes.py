"""The changes that an action really made, each with enough to take it back."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace
from typing import Annotated, Any, Literal

from annotated_types import Gt
from frozendict import frozendict
from pydantic import Field

from engine.frozen import Frozen
from engine.records.board import BoardState, Fight
from engine.records.bounds import Number
from engine.records.homebrew import Homebrew
from engine.records.saved_rolls import SavedRoll
from engine.records.stash import Stash
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Uses
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.sheet import Sheet, ShortText
from engine.rules.sheets.tracks import Track
from engine.values import quickly_made

COST = "cost"
TURN = "turn"  # an action taking its time on the Count
START = "turn start"  # of the turn that follows
REWIND = "turn start taken back"
PUT_OFF = "turn start put off"  # for a roll to resist, which comes before it
THROWN = "thrown as a turn started"  # which stays when that start is taken back
SEEN = "seen"  # what the table has learnt, which no undo takes back
OF_THE_COUNT = (TURN, START, REWIND, PUT_OFF, THROWN)


@dataclass(frozen=True, kw_only=True)
class _Change:
    character: Annotated[Number, Gt(0)] | None = None  # None: the campaign's
    cause: str = ""  # one of those above, or the one point of a roll's consequences that brought it about
    secret: bool = False  # kept from the table, even in a public entry
    source: ShortText = ""  # the Talent or condition whose rule made it, if an event set that off


@quickly_made
@dataclass(frozen=True, kw_only=True)
class TrackChange(_Change):
    """A track moved, such as a character's Strain or the campaign's Tension."""

    track: Track
    before: int
    after: int
    maximum: int
    at: int  # the entry that made it
    # A track's generation is the last entry that set, cleared or rolled it. Older changes are no longer in the number.
    generations: tuple[int, int] | None = None  # before and after, when this change moved it
    broke: bool = False  # Erosion reached its cap on the way
    # How much further a taking back would have gone, had a later change not used up the room. Undoing that one uses it.
    overflow: int = 0
    type: Literal["track"] = "track"


@quickly_made
@dataclass(frozen=True, kw_only=True)
class ConditionChange(_Change):
    """A condition was added (`before` is None), removed (`after` is None) or replaced."""

    name: str
    before: Condition | None
    after: Condition | None
    type: Literal["condition"] = "condition"


@dataclass(frozen=True, kw_only=True)
class UsesChange(_Change):
    """The count of uses changed, for a Talent or armour that has a limit."""

    name: str
    before: Uses | None
    after: Uses | None
    field: Literal["uses", "prepaid"] = "uses"  # the character's, which holds it
    type: Literal["uses"] = "uses"


@dataclass(frozen=True, kw_only=True)
class MemoryChange(_Change):
    pillar: Pillar
    before: Memory
    after: Memory
    type: Literal["memory"] = "memory"


@dataclass(frozen=True, kw_only=True)
class SavedRollChange(_Change):
    name: ShortText  # its key
    before: SavedRoll | None
    after: SavedRoll | None
    type: Literal["saved roll"] = "saved roll"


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
    "away",
    "gritty",
    "deadline",
    "copied_for",
]


@dataclass(frozen=True, kw_only=True)
class FieldChange(_Change):
    """A plain field of a character or the campaign changed."""

    field: FieldName
    before: bool | int | str | None
    after: bool | int | str | None
    type: Literal["field"] = "field"


@quickly_made
@dataclass(frozen=True, kw_only=True)
class BoardChange(_Change):
    """A board opened or closed, or its state changed."""

    board: int
    # Whether it is open, or its state. A fight's state holds only the fighters and guns that changed.
    before: bool | BoardState
    after: bool | BoardState
    type: Literal["board"] = "board"


@dataclass(frozen=True, kw_only=True)
class HomebrewChange(_Change):
    """Some of the campaign's own entries were added, replaced or deleted. It holds only those."""

    before: Homebrew
    after: Homebrew
    type: Literal["homebrew"] = "homebrew"


@dataclass(frozen=True, kw_only=True)
class StashChange(_Change):
    """Goods or Scrip went into the party's stash, or came out."""

    character: None = None
    before: Stash
    after: Stash
    type: Literal["stash"] = "stash"


@dataclass(frozen=True, kw_only=True)
class RollsClosed(_Change):
    """Many characters' open rolls closed at once. It is one change, so that an entry stays small in a large fight."""

    rolls: Frozen[int, int]  # by character
    type: Literal["rolls closed"] = "rolls closed"

    @property
    def one_by_one(self) -> list[FieldChange]:
        """The same, as one change for each character."""
        return [
            FieldChange(character=character, cause=self.cause, field="open_roll", before=roll, after=None)
            for character, roll in self.rolls.items()
        ]


ValueChange = (
    ConditionChange
    | UsesChange
    | MemoryChange
    | SavedRollChange
    | SheetChange
    | FieldChange
    | BoardChange
    | StashChange
    | HomebrewChange
)
Change = Annotated[TrackChange | ValueChange | RollsClosed, Field(discriminator="type")]


def one_by_one(changes: Iterable[Change]) -> Iterator[TrackChange | ValueChange]:
    """Yield the changes, with each `RollsClosed` expanded into one change for each character."""
    for change in changes:
        if isinstance(change, RollsClosed):
            yield from change.one_by_one
        else:
            yield change


def moved(changes: Iterable[Change], track: Track) -> bool:
    """Whether any of the changes is to this track."""
    return any(isinstance(change, TrackChange) and change.track is track for change in changes)


def is_of_orders(change: Change) -> bool:
    """Whether a change gave, spent or dropped an order in a fight. Play never changes anything else along with one."""
    if not (isinstance(change, BoardChange) and isinstance(change.before, Fight) and isinstance(change.after, Fight)):
        return False
    return change.before.orders != change.after.orders


def condensed(changes: Iterable[Change]) -> list[Change]:
    """Merge the changes into one for each thing changed, from its first value to its last.

    Those that cancel out are dropped.
    """
    net: dict[object, TrackChange | ValueChange] = {}
    for change in one_by_one(changes):
        place = _place_of(change)
        net[place] = _joined(net[place], change) if place in net else change
    return [each for each in net.values() if each.before != each.after or _matters_to_undo(each)]


def _matters_to_undo(change: Change) -> bool:
    """Whether a track's change must be kept even if its value ends where it began."""
    return isinstance(change, TrackChange) and bool(change.generations or change.overflow)


def _place_of(change: TrackChange | ValueChange) -> object:
    """A key that is the same for all changes to one thing."""
    if isinstance(change, BoardChange):
        return change.board, isinstance(change.after, bool)
    keys = (getattr(change, name, None) for name in ("track", "name", "pillar", "field"))
    return change.type, change.character, *keys


def _joined(first: Any, last: Any) -> Any:
    """Merge two changes to one thing."""
    before, after = first.before, last.after
    if isinstance(last, TrackChange):
        moves = [each.generations for each in (first, last) if each.generations]
        generations = (moves[0][0], moves[-1][1]) if moves else None
        last = replace(last, generations=generations, overflow=first.overflow + last.overflow)
    elif isinstance(before, Fight):
        before = _with_fighters_of(before, last.before, unless_in=first.after)
        after = _with_fighters_of(after, first.after, unless_in=last.before)
    elif isinstance(last, HomebrewChange):
        before |= {name: each for name, each in last.before.items() if name not in first.after}
        after |= {name: each for name, each in first.after.items() if name not in last.before}
    return replace(last, before=before, after=after)


def _with_fighters_of(fight: Fight, other: Fight, unless_in: Fight) -> Fight:
    """Add to `fight` the fighters and guns of `other` that are not in `unless_in`.

    A fight's change holds only those that it touched, so merging two must fill in what only one of them touched.
    """
    fighters = {number: each for number, each in other.fighters.items() if number not in unless_in.fighters}
    guns = {number: each for number, each in other.guns.items() if number not in unless_in.guns}
    return replace(fight, fighters=frozendict({**fighters, **fight.fighters}), guns=frozendict({**guns, **fight.guns}))
