"""What waits on one person, as a card lists it. `by_post.inboxes` works it out, and the sheet asks through a hook."""

from dataclasses import dataclass

from engine.records.entry import Entry
from engine.table.secrecy import redacted_by_field


@redacted_by_field
@dataclass(frozen=True)
class Awaited:
    """One thing that waits, with the card that answers it."""

    card: Entry | None  # None: the log does not say what brought it about
    what: str
    whom: str
    since: float | None
    due: float | None = None  # when a deadline will answer it
    moves: bool = False  # Its card is posted again and again, so a link to one message would die.
    told_in: Entry | None = None  # whose posted card tells of it, which for a roll by the bot is not its own
    sealed_in: int | None = None  # a private thread, or the like, in which alone it is told what waits


@redacted_by_field
@dataclass(frozen=True)
class Inbox:
    guild_id: int
    awaited: list[Awaited]  # oldest first
