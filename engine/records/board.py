"""Boards: the things in play that outlast one command, such as a request, a contest or a fight.

A board holds its set-up. Its tally is worked out from its rolls, and so follows any revision of them.
"""

from dataclasses import dataclass, field
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen
from frozendict import frozendict
from pydantic import BeforeValidator, Field

from engine import limits
from engine.frozen import Frozen
from engine.records.journal import Note, Picture
from engine.records.orders import Order
from engine.records.record import Record
from engine.records.talents import Shot
from engine.rules.checks import Check
from engine.rules.combat.distances import Distance
from engine.rules.combat.fighters import Fighter
from engine.rules.combat.guns import UsedGun
from engine.rules.combat.hordes import places_for
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.editions import EditionName
from engine.rules.effects.demands import AtStake, Demand
from engine.rules.effects.firing import Fired
from engine.rules.modifiers import Modifier
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import Reaction
from engine.rules.sheets.sheet import LARGEST_HORDE, ShortText
from engine.values import quickly_made

Hide = Literal["tn", "result", "all"]
"""What a board keeps from the table until its Reveal. Each hides all that the one before it does."""


@dataclass(frozen=True)
class Contender:
    """One side of a contest: who rolls, and which checks they may use."""

    character: int | None  # None: a bare pool
    checks: tuple[Check, ...]  # the roller chooses


@dataclass(frozen=True, kw_only=True)
class Contest:
    """An opposed roll between two sides. With `even`, a tie is a stalemate."""

    sides: tuple[Contender, Contender]
    tn: int
    even: bool
    edition: EditionName
    hide: Literal["all"] | None = None
    revealed_in: int = 0  # an entry
    type: Literal["contest"] = "contest"

    @property
    def characters(self) -> tuple[int, ...]:
        return tuple(side.character for side in self.sides if side.character)


@dataclass(frozen=True, kw_only=True)
class Extended:
    """An extended check: the rollers must reach `threshold` progress within `limit` intervals."""

    threshold: int
    limit: int
    tn: int
    check: Check | None  # None: each roller picks
    who: tuple[int, ...]
    interval_name: str
    steps: bool
    intervals_ended: int = 0  # by the GM; others end when everyone has rolled
    type: Literal["extended"] = "extended"

    @property
    def characters(self) -> tuple[int, ...]:
        return self.who


@dataclass(frozen=True, kw_only=True)
class Request:
    """A GM's call, or an effect's, for some characters to roll one check."""

    check: Check
    tn: int
    modifiers: tuple[Modifier, ...]
    unskilled: bool
    who: tuple[int, ...]
    hide: Hide | None = None
    revealed_in: int = 0  # an entry
    stakes: AtStake = ()  # as the GM set them
    demand: Demand | None = None  # the effect that is to be resisted, if that is what opened it
    type: Literal["request"] = "request"

    @property
    def at_stake(self) -> tuple[Fired, ...]:
        """The rules that each roll on it takes on."""
        return self.demand.at_stake if self.demand else self.stakes

    @property
    def characters(self) -> tuple[int, ...]:
        return self.who


@quickly_made
@dataclass(frozen=True, kw_only=True)
class PendingAttack:
    """An attack that waits for its target's Reaction. Nothing is paid until its dice are rolled."""

    attacker: int
    target: int
    also: Annotated[tuple[int, ...], MaxLen(limits.TARGETS - 1)] = ()  # its further targets
    caught: Annotated[tuple[int, ...], MaxLen(limits.TARGETS - 1)] = ()  # not attacked, but reached by its shot's use
    options: Annotated[tuple[ShortText, ...], MaxLen(limits.MODIFIERS)] = ()  # picked among those of its Talents
    answers: Frozen[int, Reaction | None] = field(default_factory=frozendict)  # of those that it no longer waits for
    weapon: Weapon
    mods: str
    bleed: int
    desperation: bool
    blaze: Pillar | None
    tick: int | None  # the turn that a player declared it in
    shot: Shot | None = None
    band: Band | None = None
    overrules_the_line: bool = False  # a GM gave its band, which stands whoever answers
    is_second: bool = False  # it follows another shot at once, out of turn
    picks_its_benefit: bool = False  # as the tactics do, if it is a Critical
    by_the_downed: bool = False  # as only a GM can
    roll: int | None = None  # its entry, once answered
    type: Literal["standoff"] = "standoff"

    @property
    def characters(self) -> tuple[int, ...]:
        return self.attacker, *self.targets, *self.caught

    @property
    def targets(self) -> tuple[int, ...]:
        return self.target, *self.also

    @property
    def waits_for(self) -> tuple[int, ...]:
        """The targets that have yet to answer."""
        return tuple(each for each in self.targets if each not in self.answers)


GM_IS_UP = (0, 0)
"""What `Fight.called` holds when the fighter who is up is hidden."""


@dataclass(frozen=True, kw_only=True)
class Fight:
    """A fight on the Count: its fighters, their guns and the clock."""

    fighters: Frozen[int, Fighter] = field(default_factory=frozendict)  # by character
    guns: Frozen[int, UsedGun] = field(default_factory=frozendict)  # by a number that follows each from hand to hand
    distance: Distance | None = None  # where foes start on the line. With None, the fight has no line.
    openings: Frozen[int, int] = field(default_factory=frozendict)  # who may make a free attack, and at whom
    # The triggers of a morale check that have come about: False once offered to a GM, and True once settled.
    morale: Frozen[ShortText, bool] = field(default_factory=frozendict)
    clock: int = 0
    foes_play: bool = False  # by themselves, whenever the turn comes to one
    # By character. They are kept apart from `fighters`, so that an order never stops a fighter being taken back.
    orders: Frozen[int, Order] = field(default_factory=frozendict)
    passed: Frozen[int, int] = field(default_factory=frozendict)  # the entry in which each last let play go on
    played_in: int = 0  # the entry that heads the latest turns that played themselves
    begun: bool = False  # until someone acts, people are still joining and no turn starts
    called: tuple[int, int] | None = None  # the character last told to act, and their Tick; or GM_IS_UP
    last_action: int = 0  # its entry; once the fight is over, the entry that ended it
    turn_started_in: int = 0  # an entry
    within: tuple[int, ...] = ()  # its channel's, as in `Place`
    type: Literal["fight"] = "fight"

    @property
    def characters(self) -> tuple[int, ...]:
        return tuple(self.fighters)


@dataclass(frozen=True, kw_only=True)
class Scene:
    """The cast of its entry's channel. Its name is that entry's note."""

    who: tuple[int, ...]
    within: tuple[int, ...] = ()  # its channel's, as in `Place`
    type: Literal["scene"] = "scene"

    @property
    def characters(self) -> tuple[int, ...]:
        return self.who


@dataclass(frozen=True)
class Squad:
    """One line of an encounter: a kind of foe, and how many."""

    name: ShortText  # of an NPC, or of a foe from the bestiary
    count: Annotated[int, Interval(ge=1, le=limits.FIGURE)]
    is_own: bool = False  # It named an NPC, so a foe of that name is no substitute.
    horde: Annotated[int, Interval(ge=0, le=LARGEST_HORDE)] = 0  # the Size of each, if they are Hordes

    @property
    def places(self) -> int:
        """How many of a fight's places it takes."""
        return self.count * places_for(self.horde)


@dataclass(frozen=True, kw_only=True)
class Encounter:
    """Foes that a GM keeps ready. It is closed when it is deleted."""

    name: ShortText
    foes: tuple[Squad, ...]
    distance: Distance | None = None  # at which its foes start, if it is played on a line
    type: Literal["encounter"] = "encounter"

    @property
    def characters(self) -> tuple[int, ...]:
        return ()


WAITS_ON_NOBODY = (Scene, Encounter, Note, Picture)

BoardState = Annotated[
    Contest | Extended | Request | PendingAttack | Fight | Scene | Encounter | Note | Picture,
    Field(discriminator="type"),
]


def hide_of(state: BoardState) -> Hide | None:
    """What a board keeps from the table until its Reveal. Only a contest or a request can hide anything."""
    return state.hide if isinstance(state, Contest | Request) else None


@dataclass(frozen=True, kw_only=True)
class Digest:
    """What a board's standing rolls come to, so that a tally need not read them all."""

    interval: int = 0  # the latest that has a roll
    rolled: tuple[int | None, ...] = ()  # the characters who have rolled in it
    gains: Frozen[int, int] = field(default_factory=frozendict)  # by roll, oldest first; none for a plain failure


@dataclass
class Board(Record):
    """A board's row. Its `state` says which kind it is."""

    number: int  # of the entry that opened it
    kind: str
    state: BoardState
    open: bool = False
    settled: bool = field(default=False, compare=False)  # known to wait on nobody, so lists need not tally it
    # A fight whose next turn is about to play itself. It is not logged, so neither an undo nor a file brings it back.
    goes_on: Annotated[bool, Field(exclude=True), BeforeValidator(lambda _: False)] = field(
        default=False, compare=False
    )
    # None until it is worked out from the rolls. A file neither holds one nor is trusted with one.
    digest: Annotated[Digest | None, Field(exclude=True), BeforeValidator(lambda _: None)] = field(
        default=None, compare=False
    )
    # The keys of the waits that `by_post.calls` has told of. No file holds these either.
    told: Annotated[tuple[str, ...] | None, Field(exclude=True), BeforeValidator(lambda _: None)] = field(
        default=None, compare=False
    )
    # A note's, copied from its state so that an index can list the journal without reading any text.
    title: Annotated[str | None, Field(exclude=True), BeforeValidator(lambda _: None)] = None
    private: Annotated[bool, Field(exclude=True), BeforeValidator(lambda _: False)] = False

    def __post_init__(self) -> None:
        self.copy_listing()

    def copy_listing(self) -> None:
        """Bring the copied fields up to date with the state."""
        if isinstance(self.state, Note):
            self.title, self.private = self.state.title, self.state.is_private
