"""A server's data outlives the bot's removal by a while, in case it was a mistake."""

import sqlalchemy as sa

from engine import limits
from engine.store.schema import campaigns

KEPT_SECONDS = limits.RETENTION_DAYS * 86400


def servers(connection: sa.Connection) -> list[tuple[int, float | None]]:
    found = connection.execute(sa.select(campaigns.c.guild_id, campaigns.c.removed_at))
    return [(row.guild_id, row.removed_at) for row in found]


def mark(connection: sa.Connection, guild_ids: list[int], removed_at: float | None) -> None:
    update = campaigns.update().where(campaigns.c.guild_id == sa.bindparam("guild")).values(removed_at=removed_at)
    connection.execute(update, [{"guild": guild_id} for guild_id in guild_ids])


def is_expired(removed_at: float | None, now: float) -> bool:
    return removed_at is not None and removed_at <= now - KEPT_SECONDS


def delete_if_expired(connection: sa.Connection, guild_id: int, now: float) -> None:
    expired = campaigns.c.removed_at <= now - KEPT_SECONDS
    connection.execute(campaigns.delete().where(campaigns.c.guild_id == guild_id, expired))
