"""Stop a channel's deadlines after a fault, and see that a GM learns why."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

from engine.actions.by_post import deadlines
from engine.records.deadlines import Deadline, Key, Stall, Step, Why
from engine.store import deadlines as store
from engine.table.table import Table


@dataclass(frozen=True)
class Stalled:
    """For a GM: what keeps deadlines from running."""

    stalls: Sequence[Stall] = ()
    is_paused: bool = False


def stop_here(table: Table, why: Why) -> None:
    """Stop every deadline in the actor's channel, until someone acts there."""
    stop(table, {key: deadline for key, (_, deadline) in deadlines.here(table).items()}, why)


def stop(table: Table, these: Mapping[Key, Deadline], why: Why) -> None:
    """Stop some deadlines of the actor's channel. A GM who has been told of the same fault is not told again."""
    deadlines.change(table, {key: deadlines.halted(each, Step.STOPPED) for key, each in these.items()})
    stall = Stall(table.actor.channel_id or 0, why)
    if stall._replace(is_told=True) not in store.stalls_of(table.rows):
        store.save_stall(table.rows, stall)


def note_reached(table: Table) -> None:
    """Forget what kept the bot from posting in the actor's channel, now that it has posted there."""
    own = (each for each in store.stalls_of(table.rows) if each.channel_id == table.actor.channel_id)
    store.drop_stalls(table.rows, [each.channel_id for each in own if each.why not in (Why.REFUSED, Why.BUG)])


def follow(table: Table) -> bool:
    """At the end of an action or a query, say whether its actor is a GM who has a stall to be told of.

    A GM's action also forgets the stalls that are over, so that the same fault on another day is news again.
    """
    has_one = table.campaign.deadline
    if not (table.is_gm and table.actor.user_id and (has_one or table.had_a_deadline)):
        return False
    stalls = store.stalls_of(table.rows)
    if stalls and table.rows.writable:
        waiting = {each.channel_id for each in deadlines.stored(table).values()}
        over = [each for each in stalls if not has_one or (each.is_told and each.channel_id not in waiting)]
        store.drop_stalls(table.rows, [each.channel_id for each in over])
    return bool(has_one) and not all(each.is_told for each in stalls)


def take_untold(table: Table) -> Stalled | None:
    """Return the stalls that no GM has been told of, and count them as told."""
    untold = [each for each in store.stalls_of(table.rows) if not each.is_told] if table.is_gm else []
    for each in untold:
        store.save_stall(table.rows, each._replace(is_told=True))
    return Stalled(untold) if untold else None


def lasting(table: Table) -> Stalled:
    """What keeps any deadline from running now."""
    if not table.campaign.deadline:
        return Stalled()
    stopped = {each.channel_id for each in deadlines.stored(table).values() if each.step is Step.STOPPED}
    stalls = [each for each in store.stalls_of(table.rows) if each.channel_id in stopped] if stopped else []
    return Stalled(stalls, deadlines.is_paused(table))
