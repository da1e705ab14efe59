"""What a chronicle's story is made of. It is all plain text, taken from records that have been redacted already."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple

Tone = Literal["plain", "good", "great", "bad", "dire", "veil"]


class Face(NamedTuple):
    """Someone's name, and any portrait."""

    name: str
    portrait: str | None = None


class ShownDie(NamedTuple):
    value: int
    is_kept: bool


@dataclass(slots=True)
class Said:
    speaker: Face | None  # None: the narrator
    text: str


@dataclass(slots=True)
class Rolled:
    """A roll that is told in full."""

    roller: str
    check: str
    note: str
    dice: tuple[ShownDie, ...]
    total: str  # against its TN
    verdict: str
    tone: Tone
    outcome: str  # what came of it
    is_secret: bool


@dataclass(slots=True)
class Event:
    """Anything else that happened, under a word or two that says what."""

    label: str
    text: str
    note: str = ""
    tone: Tone = "plain"
    is_secret: bool = False


@dataclass(slots=True)
class FightOpens:
    party: str = ""
    foes: str = ""


@dataclass(slots=True)
class Blow:
    """A turning point of a fight. Those that follow each other make a paragraph."""

    text: str


@dataclass(slots=True)
class FightEnds:
    outcome: str
    fates: list[tuple[str, str]]  # such as "Dead", with who was
    deeds: list[tuple[str, str]]  # each of the party who attacked, with how they did


Passage = Said | Rolled | Event | FightOpens | Blow | FightEnds


@dataclass
class Episode:
    """A scene, or with no title a stretch of play outside any."""

    title: str = ""
    cast: str = ""
    is_continued: bool = False  # from an earlier session
    passages: list[Passage] = field(default_factory=list)


@dataclass
class Session:
    number: int  # 0: what came before the first
    episodes: list[Episode] = field(default_factory=list)
    began_at: float = 0  # These two are the times of its first and last passages.
    ended_at: float = 0
