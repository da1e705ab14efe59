"""One character's place and state in a fight."""

from dataclasses import dataclass, field
from typing import Annotated

from annotated_types import MaxLen
from frozendict import frozendict

from engine import limits
from engine.frozen import Frozen
from engine.rules.combat.count import AIM, EXPOSING_TEMPO, MOVES, SHIFT, SPRINT, TAKE_COVER
from engine.rules.combat.distances import Place
from engine.rules.effects.events import Event
from engine.values import cached_property, quickly_made, replace

ALLY = "Ally"  # the condition that puts an NPC on the party's side


@quickly_made
@dataclass(frozen=True, kw_only=True)
class Fighter:
    tick: int
    npc: bool
    margin: int  # of initiative
    quick: int
    place: Place = 0  # on the line, if the fight has one
    shifted: bool = False  # in this turn
    surprised: bool = False
    exposed: bool = False
    aim: int = 0  # actions banked
    stable: bool = False  # only in a fight from 0.1.0: it is the character's now
    turn_started: bool = False
    has_acted: bool = False
    hidden: bool = False
    on_its_way: bool = False  # it has been called, and is hidden until its Tick
    part_of: int | None = None  # the fighter whose part it is. A part takes no turns.
    shields: bool = False  # that fighter, who cannot be reached while it stands
    broke_into: int = 0  # the ordinary NPCs that a Horde has given way to
    held_in: int = 0  # the entry of the Hold that keeps it off the Count
    cuts_in: bool = False  # it is taking a turn that it held
    last_action: int = 0  # its entry
    last_attack: int = 0  # the entry that Again repeats
    met: Annotated[tuple[Annotated[str, MaxLen(limits.NAME)], ...], MaxLen(limits.FIGURE)] = ()  # auras, by name
    events: Frozen[str, Event] = field(default_factory=frozendict)  # since its last action

    @cached_property
    def precedence(self) -> tuple[bool, int, bool, bool, int, int]:
        """The sort key for who acts first: the earliest Tick, then players, then initiative's Margin, then QUICK.

        Whoever holds comes last, and is first on their Tick once they cut in.
        """
        return bool(self.held_in), self.tick, not self.cuts_in, self.npc, -self.margin, -self.quick

    def cutting_in(self, clock: int) -> "Fighter":
        """The fighter as it takes the turn that it held. That turn has started already, so nothing starts twice."""
        return replace(self, tick=clock, held_in=0, cuts_in=True)

    def after(self, action: str, tempo: int, *, attack: bool = False) -> "Fighter":
        """The fighter once it has taken this action, with its new Tick, exposure and Aim."""
        return replace(
            self,
            tick=self.tick + tempo,
            exposed=action == SPRINT or (tempo <= EXPOSING_TEMPO and action not in (TAKE_COVER, SHIFT)),
            aim=0 if attack or action in MOVES else self.aim + (action == AIM),
            shifted=False,
            turn_started=False,
            cuts_in=False,
            has_acted=True,
            events=frozendict(),
        )
