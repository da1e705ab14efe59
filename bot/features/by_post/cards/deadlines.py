"""What the timer and Nudge say: a reminder, that deadlines have paused, and to a GM why a post failed."""

from collections.abc import Mapping

from bot.kit.inbox import link
from bot.kit.parts import Card, Tone
from bot.kit.pings import REMINDING
from bot.kit.text import dotted, fitted, lines, mention, plain, small, when
from bot.kit.times import relative, time_is_up
from engine.actions.by_post.deadlines import MOST_UNATTENDED
from engine.actions.by_post.expiry import Paused
from engine.actions.by_post.reminders import Reminder, ReminderLine
from engine.actions.by_post.stalls import Stalled
from engine.actions.by_post.waits import Need
from engine.records.deadlines import Why

ROOM = 1800
LABEL_LENGTH = 50
_WHY = {
    Why.DELETED: "that channel has been deleted. `/show` brings its cards to another.",
    Why.LOCKED: "that thread is locked or archived. Open it, or bring its cards elsewhere with `/show`.",
    Why.CLOSED: "I may not post there. Give me **View Channel** and **Send Messages**, or add me to the thread.",
    Why.NO_BOT_USER: "my bot user is not in this server. `/gm setup` has the link that adds it.",
    Why.DISCORD: "Discord kept failing when I tried to post there.",
    Why.REFUSED: "I found no safe answer to something that waits there. Answer for its player, or wait for them.",
    Why.BUG: "something went wrong on my side. Whoever hosts the bot has the details in its log.",
}
_ON_THE_COUNT = {  # Any other card's name says what it needs.
    Need.JOIN: " to join",
    Need.BEGIN: " to begin",
    Need.TURN: " to take a turn",
    Need.CHOICE: " to choose, or go on",
    Need.END: " to end it",
}
_PAUSED = lines(
    f"⏸️ I have answered {MOST_UNATTENDED} times with nobody here, so deadlines are paused.",
    small("They start afresh when anyone rolls, speaks or acts in the open."),
)


def reminder_card(reminder: Reminder) -> Card:
    """Ping whoever is awaited. It is ordinary text, so that a phone's notification can show it."""
    ends = {each.moment for each in reminder.lines if each.players}
    shared = next(iter(ends)) if len(ends) == 1 else None
    text = lines(
        fitted((_line(reminder.guild_id, each, with_its_time=not shared) for each in reminder.lines), ROOM),
        time_is_up(shared),
        small(when(any(ends), "Then I answer for you, and spend nothing that you did not order.")),
    )
    players = dict.fromkeys(player for each in reminder.lines for player in each.players)
    return Card([text], tone=None, ping_users=list(players), ping_gm=reminder.gm)


def _line(guild_id: int, line: ReminderLine, *, with_its_time: bool) -> str:
    what = link(f"{plain(line.what[:LABEL_LENGTH])} #{line.card.number}", guild_id, line.card, moves=line.moves)
    if not line.card.message_id:  # After an import, the cards in the channel no longer work.
        what = dotted(what, "its card is in `/show`")
    what = f"{_ON_THE_COUNT.get(line.need, '')}: {what}"
    if not line.players:
        return dotted(f"{REMINDING} the GM{what}", f"asked {relative(line.moment)}" if line.moment else None)
    players = fitted(map(mention, line.players), 1400, " ")
    return lines(f"{REMINDING} {players}{what}", when(with_its_time, time_is_up(line.moment)))


def paused_card(news: Paused) -> Card:
    return Card([_PAUSED], tone=None, ping_gm=news.gm)


def stalled_lines(stalled: Stalled) -> str:
    """Say what keeps deadlines from running. It is empty if nothing does."""
    stopped = (f"❌ Deadlines stopped in <#{each.channel_id}>: {_WHY[each.why]}" for each in stalled.stalls)
    return lines(
        when(stalled.is_paused, _PAUSED),
        fitted(stopped, 600),
        small(when(stalled.stalls, "Any roll or action there, in the open, gives the whole time again.")),
    )


def stalled_card(stalled: Stalled) -> Card:
    """Tell a GM why nobody was answered for."""
    return Card([lines("### A deadline could not be kept", stalled_lines(stalled))], Tone.BAD)


def nudged_elsewhere_card(faults: Mapping[int, Why | None]) -> Card:
    """Tell a GM in which other channels a nudge was posted, and why not in any that has a fault."""
    failed = (f"❌ I could not nudge in <#{channel_id}>: {_WHY[why]}" for channel_id, why in faults.items() if why)
    posted = fitted((f"<#{channel_id}>" for channel_id, why in faults.items() if not why), ROOM, ", ")
    return Card([lines(when(posted, f"Nudged in {posted}."), fitted(failed, ROOM))])


def no_reminders_card(why: Why) -> Card:
    """Tell a GM who nudged that the timer could not have posted that reminder."""
    return Card([f"❌ I could not post that by myself, so deadlines will not work here: {_WHY[why]}"], Tone.BAD)
