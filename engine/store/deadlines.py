"""The rows of deadlines and their stalls, each shard's heartbeat, and the search for what is due."""

from collections.abc import Collection, Mapping
from dataclasses import fields
from typing import Any

import sqlalchemy as sa

from engine.records.deadlines import Deadline, Due, Key, Stall, Step, Watch, Why
from engine.store.mapping import IN_CAMPAIGN
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows, upsert
from engine.store.schema import IS_LIVE, campaigns, deadlines, heartbeats, stalls

OUTAGE_SECONDS = 10 * 60  # A shorter gap between heartbeats is only a restart.
_FIELDS = [each.name for each in fields(Deadline)]
_OWN = deadlines.c.campaign_id == IN_CAMPAIGN
_READ = Precompiled(sa.select(*(deadlines.c[name] for name in (*Key._fields, *_FIELDS))).where(_OWN))
_INSERT = Precompiled(deadlines.insert())
_DELETE = deadlines.delete().where(_OWN, *(deadlines.c[name] == sa.bindparam(f"of_{name}") for name in Key._fields))
_STALLS = Precompiled(
    sa.select(stalls.c.channel_id, stalls.c.why, stalls.c.is_told)
    .where(stalls.c.campaign_id == IN_CAMPAIGN)
    .order_by(stalls.c.channel_id)
)
# A subquery, unlike a join, cannot tempt the planner to walk through every campaign.
_GUILD = sa.select(campaigns.c.guild_id).where(campaigns.c.id == deadlines.c.campaign_id, IS_LIVE).scalar_subquery()
_FOUND = sa.select(_GUILD, *deadlines.c["campaign_id", "channel_id", "step", "reminded_at"])
_DUE = _FOUND.where(deadlines.c.due_at <= sa.bindparam("moment")).order_by(deadlines.c.due_at)
_REMINDED_BEFORE = _FOUND.where(deadlines.c.reminded_at < sa.bindparam("moment"))


def of_the_campaign(rows: Rows) -> dict[Key, Deadline]:
    """Read all of a campaign's deadlines."""
    found = {}
    for row in rows.select(_READ):
        values: dict[str, Any] = dict(zip(_FIELDS, row[len(Key._fields) :], strict=True))
        values["step"] = Step(values["step"])
        found[Key(*row[: len(Key._fields)])] = Deadline(**values)
    return found


def save(rows: Rows, before: Mapping[Key, Deadline], after: Mapping[Key, Deadline]) -> None:
    """Write the difference between a campaign's deadlines as they were and as they are."""
    old = [{f"of_{name}": value for name, value in key._asdict().items()} for key in _differing(before, after)]
    if old:
        rows.connection.execute(_DELETE, [{"in_campaign": rows.campaign.id, **each} for each in old])
    _INSERT.run_many(rows.connection, [_row(rows.campaign.id, key, after[key]) for key in _differing(after, before)])


def _differing(these: Mapping[Key, Deadline], others: Mapping[Key, Deadline]) -> list[Key]:
    return [key for key, each in these.items() if others.get(key) != each]


def _row(campaign: int, key: Key, deadline: Deadline) -> dict[str, Any]:
    return {"campaign_id": campaign, **key._asdict(), **vars(deadline), "step": deadline.step.value}


def wake(connection: sa.Connection, campaign: int) -> None:
    """Have the timer's next check open a campaign, if it has a deadline. That alone brings its rows into step.

    An import needs this, and so does a card that a query has brought to another channel.
    """
    if connection.execute(sa.select(campaigns.c.deadline).where(campaigns.c.id == campaign, IS_LIVE)).scalar():
        at_once = _row(campaign, Key(0), Deadline(0, 0, 0, 0, Step.TELLING, due_at=0))
        connection.execute(upsert(connection, deadlines).values(at_once).on_conflict_do_nothing())


def stalls_of(rows: Rows) -> list[Stall]:
    """Read the fault that last stopped each of a campaign's channels."""
    return [Stall(channel_id, Why(why), is_told) for channel_id, why, is_told in rows.select(_STALLS)]


def save_stall(rows: Rows, stall: Stall) -> None:
    """Store a channel's stall, in place of any that it has."""
    values = {"why": stall.why.value, "is_told": stall.is_told}
    insert = upsert(rows.connection, stalls).values(campaign_id=rows.campaign.id, channel_id=stall.channel_id, **values)
    rows.execute(insert.on_conflict_do_update(index_elements=["campaign_id", "channel_id"], set_=values))


def drop_stalls(rows: Rows, channel_ids: Collection[int]) -> None:
    """Forget these channels' stalls."""
    if channel_ids:
        rows.execute(stalls.delete().where(stalls.c.campaign_id == IN_CAMPAIGN, stalls.c.channel_id.in_(channel_ids)))


def are_in_use(connection: sa.Connection) -> bool:
    """Whether any campaign has a deadline running."""
    return connection.execute(sa.select(deadlines.c.card).limit(1)).first() is not None


def beat(connection: sa.Connection, shard_count: int, shards: Collection[int], now: float) -> dict[int, Watch]:
    """Record that the bot is there for these shards, and return for how long it has been."""
    is_after_a_gap = sa.func.abs(heartbeats.c.beat_at - now) > OUTAGE_SECONDS
    beating = (
        upsert(connection, heartbeats)
        .values([{"shard_count": shard_count, "shard": each, "beat_at": now, "since": now} for each in sorted(shards)])
        .on_conflict_do_update(
            index_elements=["shard_count", "shard"],
            set_={"beat_at": now, "since": sa.case((is_after_a_gap, now), else_=heartbeats.c.since)},
        )
        .returning(heartbeats.c.shard, heartbeats.c.since)
    )
    return {shard: Watch(since, now) for shard, since in connection.execute(beating)}


def due(connection: sa.Connection, shard_count: int, watches: Mapping[int, Watch]) -> list[Due]:
    """List what is due on these shards, the oldest first. Both searches read an index, and only what they find."""
    latest = max(watches.values())
    found: dict[tuple[int, int], Due] = {}
    for search, moment in ((_DUE, latest.checked_at), (_REMINDED_BEFORE, latest.since)):
        for guild_id, campaign, channel_id, step, reminded_at in connection.execute(search, {"moment": moment}):
            watch = None if guild_id is None else watches.get((guild_id >> 22) % shard_count)
            if watch is None or not (search is _DUE or watch.was_away_since(reminded_at)):
                continue
            work = found.setdefault((campaign, channel_id), Due(guild_id, campaign, channel_id, watch))
            if step == Step.TELLING:
                work.to_tell = True
            elif step == Step.REMINDED and not watch.was_away_since(reminded_at):
                work.to_answer = True
            else:
                work.to_remind = True
    return list(found.values())
