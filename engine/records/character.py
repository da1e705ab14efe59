"""A character as it stands now."""

from dataclasses import dataclass, field
from typing import NamedTuple, Self

from engine.rules.sheets import tracks
from engine.rules.sheets.memories import Memory, Pillar
from engine.rules.sheets.penalties import Condition
from engine.rules.sheets.sheet import Sheet, ShortText
from engine.rules.sheets.tracks import Health, Track, Weariness


@dataclass
class Character:
    number: int  # within its campaign
    name: ShortText
    npc: bool
    owner_id: int | None
    sheet: Sheet
    mettle: int
    vitality: int
    strain: int = 0
    erosion: int = 0
    owed: int = 0
    generations: dict[Track, int] = field(default_factory=dict)
    conditions: tuple[Condition, ...] = ()
    memories: dict[Pillar, Memory] = field(default_factory=dict)
    deleted: bool = False
    revealed: bool = False  # players know an NPC's name only once it has acted
    open_roll: int | None = None
    reacted: bool = False
    reaction: str | None = None  # bought ahead, and waiting for the next attack

    @classmethod
    def fresh(cls, number: int, name: str, sheet: Sheet, owner_id: int | None) -> Self:
        return cls(number, name, owner_id is None, owner_id, sheet, sheet.mettle, sheet.vitality)

    def value(self, track: Track) -> int:
        value: int = getattr(self, track)
        return value

    def memory(self, pillar: Pillar) -> Memory:
        return self.memories.get(pillar, Memory())

    def condition(self, name: str) -> Condition | None:
        return next((each for each in self.conditions if each.name == name), None)

    @property
    def intact(self) -> list[Pillar]:
        return [pillar for pillar in Pillar if not self.memory(pillar).burnt]

    @property
    def sparks(self) -> list[Pillar]:
        return [pillar for pillar in self.intact if not self.memory(pillar).sparked]

    @property
    def hollow(self) -> bool:
        return bool(self.memories) and not self.intact

    @property
    def health(self) -> Health | None:
        return tracks.health(self.vitality, self.sheet.vitality, self.sheet.dead_at)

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

    @property
    def label(self) -> str:
        return f"{self.name} (NPC)" if self.npc else self.name


People = dict[int, Character]
