"""The journal's notes and their pictures. Each is the state of a board."""

import base64
from dataclasses import dataclass
from typing import Annotated, Literal

from annotated_types import Interval, MinLen
from pydantic import AfterValidator

from engine import limits
from engine.records.bounds import DiscordId, Number
from engine.records.portrait import size_of_webp
from engine.rules.sheets.sheet import ShortText

# The titles of the entries that are made on a note's board.
WRITTEN, ADDED_TO, EDITED, DELETED = "Note written", "Note added to", "Note edited", "Note deleted"
PICTURE_ADDED, PICTURE_REMOVED, SHOWN = "Picture added", "Picture removed", "Note shown"
CLOCK_MOVED, CLOCK_FULL = "Clock moved", "Clock full"
JOURNAL_TITLES = (WRITTEN, ADDED_TO, EDITED, DELETED, PICTURE_ADDED, PICTURE_REMOVED, SHOWN, CLOCK_MOVED, CLOCK_FULL)
UNTITLED = "Untitled"


@dataclass(frozen=True)
class Passage:
    """A stretch of a note's text that one person wrote, so that it can be erased with them."""

    text: str
    by: DiscordId


@dataclass(frozen=True)
class Clock:
    filled: Annotated[int, Interval(ge=0, le=limits.CLOCK)]
    size: Annotated[int, Interval(ge=1, le=limits.CLOCK)]

    def __post_init__(self) -> None:
        if self.filled > self.size:
            raise ValueError("is fuller than its size")

    def __str__(self) -> str:
        return f"{self.filled}/{self.size}"

    @property
    def is_full(self) -> bool:
        return self.filled == self.size


def _short_enough(passages: tuple[Passage, ...]) -> tuple[Passage, ...]:
    if sum(len(each.text) for each in passages) > limits.JOURNAL_TEXT:
        raise ValueError(f"is over {limits.JOURNAL_TEXT:,} characters long")
    return passages


@dataclass(frozen=True, kw_only=True)
class Note:
    """One note of the journal. Its board is closed when it is deleted."""

    title: Annotated[ShortText, MinLen(1)]
    titled_by: DiscordId | None = None
    passages: Annotated[tuple[Passage, ...], AfterValidator(_short_enough)] = ()
    by_gm: bool = False  # Only GMs change it, and it is theirs alone until it is shown.
    shown_in: Number = 0  # the entry that gave it to the table, and whose card it has; 0 while it is private
    clock: Clock | None = None
    picture: Number | None = None  # the board that holds it
    type: Literal["note"] = "note"

    @property
    def text(self) -> str:
        """The words as they were typed, with line breaks."""
        return "".join(each.text for each in self.passages).strip()

    @property
    def is_private(self) -> bool:
        return not self.shown_in

    @property
    def characters(self) -> tuple[int, ...]:
        return ()


def _checked(text: str) -> str:
    size = size_of_webp(text) if len(text) <= LONGEST_PICTURE else None
    if size is None or max(size) > limits.PICTURE_SIDE:
        raise ValueError("is not a picture as an export gives it")
    return text


LONGEST_PICTURE = -(-limits.PICTURE_STORED_BYTES // 3) * 4  # characters


@dataclass(frozen=True, kw_only=True)
class Picture:
    """A note's picture. It has a board of its own, which never opens, so that neither a note nor the log holds it."""

    added_by: DiscordId
    webp: Annotated[str, AfterValidator(_checked)]  # as base64
    type: Literal["picture"] = "picture"

    @property
    def data(self) -> bytes:
        return base64.b64decode(self.webp)

    @property
    def characters(self) -> tuple[int, ...]:
        return ()
