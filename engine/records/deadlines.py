"""Where the deadline of each wait stands, and why one was stopped. They belong to the server, so no file holds them."""

from dataclasses import dataclass
from enum import StrEnum
from typing import NamedTuple

HOUR = 3600


class Step(StrEnum):
    """What the timer has done about a wait so far."""

    COUNTING = "counting"
    REMINDING = "reminding"  # A process has claimed its reminder, and has yet to record that it was posted.
    REMINDED = "reminded"
    PAUSED = "paused"  # until someone acts in the campaign
    STOPPED = "stopped"  # by a fault, until someone acts in its channel
    TELLING = "telling"  # It is no wait, but an answer that its channel may not have heard of.


class Key(NamedTuple):
    """What tells one wait from every other."""

    card: int
    need: str = ""
    character: int = 0
    player: int = 0  # 0: the GM
    stage: int = 0


@dataclass(frozen=True)
class Deadline:
    """The time that one wait has."""

    channel_id: int
    hours: int  # as the campaign's setting was when it started
    started_at: float
    ends_at: float
    step: Step
    due_at: float | None  # when the timer must next look at it
    reminded_at: float | None = None  # only while it is a player's that will be answered
    tries: int = 0  # at its present step
    said: tuple[int, ...] = ()  # the moment that each try at its reminder showed, by which one can be found again

    @property
    def half(self) -> float:
        """Half of its time, in seconds."""
        return self.hours * HOUR / 2

    @property
    def is_running(self) -> bool:
        return self.step in (Step.COUNTING, Step.REMINDING, Step.REMINDED)


class Watch(NamedTuple):
    """How long the bot has been there for a shard without a break, as one check found it."""

    since: float
    checked_at: float

    def finds_due(self, due_at: float | None) -> bool:
        return due_at is not None and due_at <= self.checked_at

    def was_away_since(self, reminded_at: float | None) -> bool:
        """Whether an outage has come after a reminder, which then no longer counts."""
        return reminded_at is not None and reminded_at < self.since


@dataclass
class Due:
    """What the timer has to do in one channel of one campaign."""

    guild_id: int
    campaign: int
    channel_id: int
    watch: Watch
    to_tell: bool = False
    to_answer: bool = False
    to_remind: bool = False


class Why(StrEnum):
    """Why a channel's deadlines were stopped."""

    DELETED = "deleted"
    LOCKED = "locked"
    CLOSED = "closed"  # to the bot
    NO_BOT_USER = "no bot user"
    DISCORD = "discord"  # kept failing
    REFUSED = "refused"  # The wait had no safe answer.
    BUG = "bug"


class Stall(NamedTuple):
    """The fault that last stopped a channel's deadlines."""

    channel_id: int
    why: Why
    is_told: bool = False  # to a GM
