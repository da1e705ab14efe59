"""What a roll is for: an attack, a place on the Count, a treatment, or its part on a board."""

from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MaxLen
from pydantic import Field

from engine import limits
from engine.records.morale import OfMorale
from engine.records.talents import Channeling, Shot
from engine.rules.combat.distances import Place
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import Weapon
from engine.rules.dice import SIDES
from engine.rules.modifiers import Modifier
from engine.rules.sheets.sheet import LARGEST_HORDE, ShortText
from engine.values import quickly_made

_Size = Annotated[int, Interval(ge=0, le=LARGEST_HORDE)]


@dataclass(frozen=True)
class Side:
    """One side of a contest."""

    side: int
    type: Literal["side"] = "side"


@dataclass(frozen=True)
class Effort:
    """One character's roll in an interval of an extended check."""

    interval: int
    type: Literal["effort"] = "effort"


@quickly_made
@dataclass(frozen=True, kw_only=True)
class Attack:
    """The purpose of a roll that is an attack: its target, and the figures that it was made with."""

    target: int
    weapon: Weapon
    armor: int  # the victim's, when hit
    interceptor: int | None = None
    wound_face: Annotated[int, Interval(ge=1, le=SIDES)] | None = None  # rolled once, whatever Pushes follow
    jam_face: Annotated[int, Interval(ge=1, le=SIDES)] | None = None  # rolled once too, if a rule calls for it
    miss_face: Annotated[int, Interval(ge=1, le=SIDES)] | None = None  # and so is this, for a defence that calls for it
    hardened: bool = False  # the victim's armour would stop a Grievous Wound
    immune: Annotated[tuple[ShortText, ...], MaxLen(SIDES)] = ()  # of the wounds and the hold that it could leave
    shot: Shot | None = None
    band: Band | None = None
    gritty: bool = False  # a gunshot that can jam or Suppress
    carried: bool = False  # the weapon was on the attacker's sheet
    drawn: bool = False  # for this attack, which paid for the Draw
    gun: int = 0  # its number among the fight's used guns, if it has one
    is_second: bool = False  # it followed another shot at once, out of turn
    rounds: Annotated[int, Interval(ge=0, le=limits.FIGURE)] = 1  # that it fired
    jam_called: bool = False  # by the GM, for a Fumble
    horde: _Size = 0  # the victim's Size when hit, if it is a Horde
    by_a_horde: _Size = 0  # the attacker's
    standoff: int | None = None  # the prompt whose message its card took over
    type: Literal["attack"] = "attack"

    @property
    def victim(self) -> int:
        """The character who takes the hit: whoever Intercepted, or else the target."""
        return self.interceptor or self.target


@dataclass(frozen=True, kw_only=True)
class FurtherTarget:
    """One more target of an attack roll, with all that can differ from one target to the next."""

    attack: Attack
    tn: int
    modifiers: tuple[Modifier, ...] = ()  # on the sum and the TN. The pool is the roll's own.
    left_out: tuple[Modifier, ...] = ()
    ignored: tuple[Modifier, ...] = ()


@dataclass(frozen=True)
class Initiative:
    """The purpose of a roll to join a fight."""

    fight: int
    joined_at: int  # the Tick that the fight had reached
    type: Literal["initiative"] = "initiative"
    hidden: bool = False
    leaders_tick: Annotated[int, Interval(ge=0)] | None = None  # which it starts on, whatever the dice say
    place: Place | None = None  # on the line, if it is not where its side starts


@dataclass(frozen=True)
class Stabilizing:
    """The purpose of a roll to stop a character from bleeding out."""

    target: int
    type: Literal["stabilizing"] = "stabilizing"


FIRST_AID = "First aid"


@dataclass(frozen=True)
class Treating:
    """The purpose of a roll to give first aid or cure a wound."""

    target: int
    care: ShortText  # FIRST_AID, or the wound to cure
    type: Literal["treating"] = "treating"
    second: int | None = None  # another patient, who gets the same care


@dataclass(frozen=True)
class Resisting:
    """What makes a roll one to resist an effect."""

    comes_after: int | None  # the entry whose effect it is, unless that came as a turn started
    is_needed: bool = True  # False once the effect's own dice no longer reach this character


Purpose = Annotated[
    Side | Effort | Attack | Channeling | Initiative | Stabilizing | Treating | OfMorale, Field(discriminator="type")
]
