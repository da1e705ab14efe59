"""One line of the log."""

from dataclasses import dataclass
from typing import Annotated, Literal

from pydantic import Field

from engine.records.changes import Change, TrackChange
from engine.records.roll import Revision, Roll
from engine.rules.tension import PoolRoll

Kind = Literal["change", "roll", "revision", "undo", "notice"]  # the last two cannot be undone
Audience = Literal["all", "roller", "gm"]  # GMs see everything; "roller" adds the person who acted
Detail = Annotated[Roll | Revision | PoolRoll, Field(discriminator="type")]


@dataclass(kw_only=True)
class Entry:
    number: int  # within its campaign: the #42 on a card
    title: str
    kind: Kind = "change"
    audience: Audience = "all"
    actor_id: int | None = None
    character: int | None = None
    for_another: bool = False  # a GM acted for a player
    note: str = ""
    detail: Detail | None = None
    changes: tuple[Change, ...] = ()
    parent: int | None = None  # the entry that this one revises, repeats or undoes
    board: int | None = None
    undone_by: int | None = None
    created_at: float = 0
    interaction_id: int | None = None
    channel_id: int | None = None
    message_id: int | None = None

    @property
    def roll(self) -> Roll:
        assert isinstance(self.detail, Roll)
        return self.detail

    @property
    def moved_tension(self) -> bool:
        return any(isinstance(change, TrackChange) and change.character is None for change in self.changes)

    @property
    def involved(self) -> set[int]:
        """Every character that the entry is about or changed."""
        changes, others = (
            (self.detail.standing, self.detail.others) if isinstance(self.detail, Roll) else (self.changes, ())
        )
        numbers = (self.character, *others, *(change.character for change in changes))
        return {number for number in numbers if number is not None}
