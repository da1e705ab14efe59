"""A character as it stands now."""

import re
from dataclasses import dataclass, field
from typing import Annotated, NamedTuple, Self

from annotated_types import MaxLen
from frozendict import frozendict

from engine import limits
from engine.frozen import Frozen
from engine.records.bounds import DiscordId, EntryNumber, Number
from engine.records.portrait import Portrait
from engine.records.record import Record
from engine.records.saved_rolls import SavedRoll
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Uses
from engine.rules.effects.moments import Special
from engine.rules.sheets import tracks
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.mettle import Stance
from engine.rules.sheets.sheet import Sheet, ShortText
from engine.rules.sheets.tracks import Health, Track, Weariness
from engine.values import quickly_made

MOST_MET_IN = 50
_TRACKS_WITH_A_FIELD = frozenset((Track.METTLE, Track.VITALITY, Track.STRAIN, Track.EROSION, Track.OWED))


@quickly_made
@dataclass
class Character(Record):
    """A player's character or an NPC: its sheet, and all that changes in play."""

    number: Number  # within its campaign
    name: ShortText
    npc: bool
    owner_id: DiscordId | None
    sheet: Sheet
    mettle: int
    vitality: int
    strain: int = 0
    erosion: int = 0
    owed: int = 0
    generations: Frozen[Track, int] = field(default_factory=frozendict)
    conditions: Annotated[tuple[Condition, ...], MaxLen(limits.ALL_CONDITIONS)] = ()
    memories: Frozen[Pillar, Memory] = field(default_factory=frozendict)
    deleted: bool = False
    revealed: bool = False  # players know an NPC's name only once it has acted
    met_in: Annotated[tuple[DiscordId, ...], MaxLen(MOST_MET_IN)] = ()  # where, until it has acted in an open channel
    open_roll: EntryNumber | None = None
    reacted: bool = False
    reaction: str | None = None  # bought ahead, and waiting for the next attack
    other_tracks: Frozen[Track, int] = field(default_factory=frozendict)  # those away from their starting value
    notes: Annotated[str, MaxLen(limits.NOTES)] = ""  # as private as a Memory
    resonance: ShortText | None = None  # the last Talent cast successfully, until camp
    uses: Frozen[ShortText, Uses] = field(default_factory=frozendict)  # of Talents and armour, by name
    prepaid: Frozen[ShortText, Uses] = field(default_factory=frozendict)  # Talents paid for ahead of their roll
    portrait: Portrait | None = field(default=None, repr=False)
    stable: bool = False  # until new damage
    stance: Stance = "ask me"
    copied_for: Number | None = None  # the fight that this NPC was made for
    away: bool = False  # Its player has said that nothing should wait for them.
    saved_rolls: Frozen[ShortText, SavedRoll] = field(default_factory=frozendict)  # by name's key; as private as Notes

    @classmethod
    def fresh(cls, number: int, name: str, sheet: Sheet, owner_id: int | None) -> Self:
        """A new character at full Mettle and Vitality. With no owner, it is an NPC."""
        return cls(number, name, owner_id is None, owner_id, sheet, sheet.mettle, sheet.vitality)

    def value(self, track: Track) -> int:
        """The current value of a track."""
        if track in _TRACKS_WITH_A_FIELD:
            return int(getattr(self, track))
        return self.other_tracks.get(track, tracks.starting_value(track, self.sheet))

    def storing(self, track: Track, value: int) -> tuple[str, object]:
        """The field to assign, and the value to give it, in order to set a track."""
        if track in _TRACKS_WITH_A_FIELD:
            return track.value, value
        others = self.other_tracks.set(track, value)
        return "other_tracks", others.delete(track) if value == tracks.starting_value(track, self.sheet) else others

    def memory(self, pillar: Pillar) -> Memory:
        return self.memories.get(pillar, Memory())

    def condition(self, name: str) -> Condition | None:
        """The condition of this name, if the character has it."""
        for each in self.conditions:
            if each.name == name:
                return each
        return None

    def has(self, special: Special) -> bool:
        """Whether one of the character's conditions calls this special."""
        for each in self.conditions:  # noqa: SIM110 (each turn asks dozens of times, and `any` is far slower)
            if special in each.specials:
                return True
        return False

    @property
    def to_ping(self) -> int | None:
        """The player to ping for this character. Nobody is pinged for one who is Away."""
        return None if self.away else self.owner_id

    @property
    def is_a_foe(self) -> bool:
        """Whether the character is against the party in a fight, as any NPC is unless a condition says otherwise."""
        return self.npc and not (self.conditions and self.has(Special.WITH_THE_PARTY))

    @property
    def intact(self) -> list[Pillar]:
        """The Pillars whose Memories have not been burnt."""
        return [pillar for pillar in Pillar if not self.memory(pillar).burnt]

    @property
    def sparks(self) -> list[Pillar]:
        """The Pillars whose Memories can still be Sparked."""
        return [pillar for pillar in self.intact if not self.memory(pillar).sparked]

    @property
    def hollow(self) -> bool:
        """Whether every Memory has been burnt."""
        return bool(self.memories) and not self.intact

    @property
    def health(self) -> Health | None:
        return tracks.health(self.vitality, self.sheet.vitality, self.sheet.dead_at)

    @property
    def size(self) -> int | None:
        """How many members a Horde has left. It is None for anyone else."""
        return self.vitality if self.sheet.horde else None

    @property
    def weariness(self) -> Weariness | None:
        return tracks.weariness(self.strain, self.sheet.strain_cap)


class Listing(NamedTuple):
    """Enough of a character to find it by name."""

    number: int
    name: str
    npc: bool
    owner_id: int | None
    revealed: bool
    copied_for: int | None = None
    met_in: tuple[int, ...] = ()

    @property
    def label(self) -> str:
        return f"{self.name} (NPC)" if self.npc else self.name

    @property
    def pattern_name(self) -> str:
        """The name of the NPC that this one is a copy of: `Bandit` for `Bandit 2`."""
        return pattern_name(self.name)


def pattern_name(name: str) -> str:
    """A name without the number that a copy is given."""
    return re.sub(r" (\d+|\(hidden \d+\))$", "", name)


People = dict[int, Character]
