"""The countdown to deletion of each server that the bot is not a member of."""

from collections.abc import Collection

import sqlalchemy as sa

from engine.store import bulk
from engine.store.rows import upsert
from engine.store.schema import IS_LIVE, absences, campaigns

_OF_GUILD = absences.c.guild_id == sa.bindparam("guild")


def days_left(connection: sa.Connection) -> dict[int, int | None]:
    """The days left for each known server. None means that it has campaigns and no countdown."""
    playing = sa.select(campaigns.c.guild_id).where(IS_LIVE)
    counting = {row.guild_id: row.days_left for row in connection.execute(sa.select(absences))}
    return dict.fromkeys(connection.execute(playing).scalars()) | counting


def restart(connection: sa.Connection, guild_id: int, days: int, today: int) -> None:
    """Start a server's countdown, in place of any that it has."""
    countdown = {"days_left": days, "counted_on": today}
    insert = upsert(connection, absences).values(guild_id=guild_id, **countdown)
    connection.execute(insert.on_conflict_do_update(index_elements=["guild_id"], set_=countdown))


def count_day(connection: sa.Connection, guild_ids: Collection[int], days_if_new: int, today: int) -> None:
    """Take today off each server's countdown, unless that is done already. A server with none gets one."""
    insert = upsert(connection, absences).values(days_left=days_if_new, counted_on=today)
    counting = insert.on_conflict_do_update(
        index_elements=["guild_id"],
        set_={"days_left": absences.c.days_left - 1, "counted_on": today},
        where=absences.c.counted_on != today,
    )
    connection.execute(counting, [{"guild_id": guild_id} for guild_id in guild_ids])


def cancel(connection: sa.Connection, guild_ids: Collection[int]) -> None:
    """Stop these servers' countdowns."""
    connection.execute(absences.delete().where(_OF_GUILD), [{"guild": guild_id} for guild_id in guild_ids])


def discard_if_expired(connection: sa.Connection, guild_id: int) -> list[int]:
    """Discard a server's campaigns if its countdown has run out, and return their ids."""
    if not connection.execute(
        absences.delete().where(_OF_GUILD, absences.c.days_left < 0), {"guild": guild_id}
    ).rowcount:
        return []
    of_the_server = sa.select(campaigns.c.id).where(campaigns.c.guild_id == guild_id, IS_LIVE).order_by(campaigns.c.id)
    doomed = list(connection.execute(of_the_server.with_for_update()).scalars())
    for campaign_id in doomed:
        bulk.discard(connection, campaign_id)
    return doomed
