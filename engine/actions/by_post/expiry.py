"""Answer for those whose time is up."""

from dataclasses import dataclass, replace

from engine.actions.by_post import calls, deadlines, safe_answers, stalls, waits
from engine.actions.by_post.waits import Wait
from engine.records.campaign import GmCall
from engine.records.deadlines import Deadline, Key, Step, Watch, Why
from engine.table.table import Table

MOST_POSTPONED = 2  # A longer fault of Discord's counts as an outage.


@dataclass(frozen=True)
class Paused:
    """News: deadlines wait for a person."""

    gm: GmCall


def answer(table: Table, watch: Watch) -> int | None:
    """Answer all that is due in the actor's channel. Returns the entry whose card tells of it, if anything was.

    The rows go in the transaction that answers, so a second process finds nothing. One is left in their place until
    the channel has been told, so that a kill cannot leave an answer untold.
    """
    due = _expired(table, watch)
    left = safe_answers.give(table, [wait for wait, _ in due.values()], safe_answers.TIME_IS_UP) if due else []
    stuck = {key: due[key][1] for key in (deadlines.key_of(each) for each in left if waits.still_waits(table, each))}
    deadlines.change(table, {}, dropped=due)
    if stuck:
        stalls.stop(table, stuck, Why.REFUSED)
        calls.leave_to_the_gm(table, [due[key][0] for key in stuck])
    if not table.entries:
        return None
    head, now = table.entries[0].number, table.now
    untold = Deadline(table.actor.channel_id or 0, 0, now, now, Step.TELLING, now)
    deadlines.change(table, {Key(head): deadlines.next_try(table, untold)})
    table.campaign.unattended += 1
    if deadlines.is_paused(table):
        table.news.append(Paused(table.campaign.gm_call))
    return head


def postpone(table: Table, watch: Watch) -> None:
    """Put off what is due while Discord fails. If that goes on, its players are reminded afresh."""
    later = {}
    for key, (_, each) in _expired(table, watch).items():
        afresh = replace(deadlines.halted(each, Step.COUNTING), due_at=table.now)
        later[key] = deadlines.next_try(table, each) if each.tries < MOST_POSTPONED else afresh
    deadlines.change(table, later)


def _expired(table: Table, watch: Watch) -> dict[Key, tuple[Wait, Deadline]]:
    """The waits in the actor's channel whose reminders have stood for their time, with no outage since."""
    return {
        key: (wait, each)
        for key, (wait, each) in deadlines.here(table).items()
        if each.step is Step.REMINDED and watch.finds_due(each.due_at) and not watch.was_away_since(each.reminded_at)
    }
