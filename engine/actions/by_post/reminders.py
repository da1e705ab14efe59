"""Reminders, whether the timer posts one or a GM nudges.

The timer's takes three steps: `claim`, post, `record`. A claim that is never recorded runs out, and is made again.
"""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import NamedTuple

from engine.actions.by_post import deadlines, inboxes, stalls, waits
from engine.actions.by_post.waits import Need, Wait
from engine.records.campaign import GmCall
from engine.records.deadlines import Deadline, Key, Step, Watch, Why
from engine.records.entry import Entry
from engine.table import secrecy
from engine.table.table import Table

MOST_CARDS, MOST_WAITS = 4, 25  # in one of the timer's messages, which must have room to ping them all


class ReminderLine(NamedTuple):
    """A public card, and whom it waits on. It holds no character's name, so it can give none away."""

    card: Entry
    what: str
    need: Need
    moves: bool  # Its card is posted again and again, so a link to one message would die.
    players: list[int]  # none if it waits on the GM
    moment: int | None  # when the players' time is up, or since when the GM has been awaited


@dataclass(frozen=True)
class Reminder:
    guild_id: int
    lines: list[ReminderLine]
    gm: GmCall | None  # given if a line is the GM's
    has_a_deadline: bool


@dataclass(frozen=True)
class Claim:
    """A reminder that one process is about to post."""

    reminder: Reminder
    claimed: Mapping[Key, Deadline]

    @property
    def tries(self) -> int:
        """How often it has been claimed, counting this time."""
        return max(each.tries for each in self.claimed.values())

    @property
    def said_before(self) -> Sequence[Sequence[int]]:
        """For each wait, the moments that earlier tries showed. A message with one of each is this reminder."""
        return [each.said[:-1] for each in self.claimed.values()]

    @property
    def identity(self) -> str:
        """A text that is the same for every try at this reminder, and for no other."""
        return repr(min((key, each.started_at, each.said[0]) for key, each in self.claimed.items()))


def of_the_players(table: Table) -> dict[int, Reminder]:
    """Remind every player whom a public card waits on, with a reminder for each channel, since one may be private.

    An imported card that has no channel yet counts as in the actor's.
    """
    by_channel: dict[int, list[tuple[Wait, int | None]]] = {}
    for wait in waits.everything(table):
        if can_be_nudged(table, wait):
            channel_id = wait.card.channel_id or table.actor.channel_id or 0
            by_channel.setdefault(channel_id, []).append((wait, deadlines.time_is_up(table, wait)))
    return {channel_id: _reminder(table, awaited) for channel_id, awaited in by_channel.items()}


def can_be_nudged(table: Table, wait: Wait) -> bool:
    """Whether a wait is a player's and in the open. Nobody who is Away is pinged."""
    who = table.person(wait.character)
    return wait.player is not None and wait.card.audience == "all" and not (who and who.away)


def claim(table: Table, watch: Watch) -> Claim | None:
    """Take the next reminder that is due in the actor's channel, if there is one."""
    here = deadlines.here(table)
    due = {key: each for key, (_, each) in here.items() if _needs_a_reminder(each, watch)}
    if not due:
        return None
    if any(each.step is Step.REMINDING and each.tries >= deadlines.MOST_TRIES for each in due.values()):
        stalls.stop_here(table, Why.DISCORD)
        return None
    due = {key: each if each.step is Step.REMINDING else replace(each, tries=0, said=()) for key, each in due.items()}
    tries = max(each.tries for each in due.values())  # What may have been posted already goes apart from what is new.
    keys = sorted(key for key, each in due.items() if each.tries == tries)
    cards = sorted({key.card for key in keys})[:MOST_CARDS]
    keys = [key for key in keys if key.card in cards][:MOST_WAITS]
    moments = {key: _moment(table, key, [due[each] for each in keys if _on_one_line(each, key)]) for key in keys}
    claimed = {
        key: replace(
            deadlines.next_try(table, due[key]), step=Step.REMINDING, reminded_at=None, said=(*due[key].said, moment)
        )
        for key, moment in moments.items()
    }
    deadlines.change(table, claimed)
    reminder = _reminder(table, [(here[key][0], moment) for key, moment in moments.items()])
    return Claim(secrecy.where_it_belongs(table, reminder), claimed)


def record(table: Table, made: Claim, watch: Watch) -> None:
    """Record that a reminder has been posted. Its players have half the time from now, at the least."""
    reminded = {}
    for key, claimed in made.claimed.items():
        deadline = deadlines.stored(table).get(key)
        if deadline and deadline.step is Step.REMINDING and deadline.started_at == claimed.started_at:
            reminded[key] = deadlines.halted(deadline, Step.REMINDED)
            if key.player:  # Nothing is ever answered for a GM.
                ends_at = max(deadline.ends_at, claimed.said[-1], table.now + deadline.half)
                since = max(table.now, watch.since)  # Another process's clock may be a little ahead.
                reminded[key] = replace(reminded[key], ends_at=ends_at, due_at=ends_at, reminded_at=since)
    deadlines.change(table, reminded)
    stalls.note_reached(table)


def _needs_a_reminder(deadline: Deadline, watch: Watch) -> bool:
    if deadline.step is Step.REMINDED:
        return watch.was_away_since(deadline.reminded_at)
    return watch.finds_due(deadline.due_at)


def _on_one_line(one: Key, other: Key) -> bool:
    return one.card == other.card and bool(one.player) == bool(other.player)


def _moment(table: Table, key: Key, line: Sequence[Deadline]) -> int:
    """The moment that a wait's line shows. Players who are reminded of one card together have the same time."""
    if key.player:
        return int(max(max(each.ends_at, table.now + each.half) for each in line))
    return int(min(each.started_at for each in line))


def _reminder(table: Table, awaited: Iterable[tuple[Wait, int | None]]) -> Reminder:
    """Gather waits, each with its moment, into a line for each card. The GM's lines come first."""
    lines: dict[tuple[bool, int], ReminderLine] = {}
    for wait, moment in awaited:
        new = ReminderLine(wait.card, inboxes.name_of(table, wait), wait.need, wait.is_on_the_count, [], moment)
        place = bool(wait.player), wait.card.number
        line = lines.get(place, new)
        players = list(dict.fromkeys(filter(None, [*line.players, wait.player])))
        lines[place] = line._replace(players=players, moment=min(filter(None, (line.moment, moment)), default=None))
    gm = None if all(each.players for each in lines.values()) else table.campaign.gm_call
    return Reminder(table.actor.guild_id, [lines[each] for each in sorted(lines)], gm, bool(table.campaign.deadline))
