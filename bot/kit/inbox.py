"""List what waits on someone, with links and ages."""

from bot.kit.text import dotted, lines, plain, small, when
from bot.kit.times import relative
from engine.records.entry import Entry
from engine.table.inbox import Awaited, Inbox

MOST_SHOWN = 5
ROOM = 1000  # characters
ON_YOU = "⏳ **Waiting on you**"


def link(label: str, guild_id: int, card: Entry, *, moves: bool = False) -> str:
    """Make a label a link to an entry's card, or to its channel if the card moves or was never posted."""
    if not card.channel_id:
        return label
    place = f"{card.channel_id}/{card.message_id}" if card.message_id and not moves else card.channel_id
    return f"[{label}](<https://discord.com/channels/{guild_id}/{place}>)"


def inbox_lines(inbox: Inbox | None, heading: str = ON_YOU, room: int = ROOM) -> str:
    """List the oldest waits under a heading, in about `room` characters. It is empty if nothing waits."""
    if inbox is None or not inbox.awaited:
        return ""
    rows = [_row(inbox.guild_id, each) for each in inbox.awaited[:MOST_SHOWN]]
    while len(rows) > 1 and len(lines(*rows)) > room:
        rows.pop()
    more = len(inbox.awaited) - len(rows)
    return lines(heading, *rows, when(more, f"… and {more} more, in `/show`"))


def _row(guild_id: int, awaited: Awaited) -> str:
    card, what = awaited.card, plain(awaited.what)
    if card:
        is_secret = card.audience != "all"
        what = f"{what} #{card.number}"
        what = f"{what} (secret)" if is_secret else link(what, guild_id, awaited.told_in or card, moves=awaited.moves)
    what += when(awaited.sealed_in, f" in <#{awaited.sealed_in}>")
    since = relative(awaited.since) if awaited.since else None
    due = f"⏰ time is up {relative(awaited.due)}" if awaited.due else None
    return lines(what + when(awaited.whom, f": {plain(awaited.whom)}"), small(dotted(since, due)))
