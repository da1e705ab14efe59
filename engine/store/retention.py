"""How long a server's data is kept while the bot is not a member of it.

Its absence may be a removal, and the data outlives that by a while, in case it was a mistake. But a server can also
install the commands alone, which only its interactions show.
"""

from typing import NamedTuple

import sqlalchemy as sa

from engine import limits
from engine.store import bulk
from engine.store.schema import campaigns

DAY = 86400
KEPT_SECONDS = limits.RETENTION_DAYS * DAY
USE_SAVED_EVERY = DAY
KEPT_AFTER_USE_SECONDS = limits.UNUSED_DAYS * DAY + USE_SAVED_EVERY  # the last use may be that much after the saved one
_UPDATE = campaigns.update().where(campaigns.c.guild_id == sa.bindparam("guild"))


class Standing(NamedTuple):
    guild_id: int
    removed_at: float | None
    used_at: float | None

    @property
    def is_marked(self) -> bool:
        return self.removed_at is not None or self.used_at is not None

    def is_expired(self, now: float) -> bool:
        if self.used_at is not None:
            return self.used_at <= now - KEPT_AFTER_USE_SECONDS
        return is_expired(self.removed_at, now)


_STANDINGS = sa.select(campaigns.c.guild_id, campaigns.c.removed_at, campaigns.c.used_at)
_IS_A_SERVER = campaigns.c.guild_id >= 0  # the rest are hidden: see `bulk`


def standings(connection: sa.Connection) -> list[Standing]:
    return [Standing(*row) for row in connection.execute(_STANDINGS.where(_IS_A_SERVER))]


def servers(connection: sa.Connection) -> list[tuple[int, float | None]]:
    return [(each.guild_id, each.removed_at) for each in standings(connection)]


def mark(connection: sa.Connection, guild_ids: list[int], removed_at: float | None) -> None:
    """The bot was seen to leave or to join, so what came before no longer counts."""
    _set(connection, guild_ids, removed_at=removed_at, used_at=None)


def mark_absent(connection: sa.Connection, guild_ids: list[int], now: float) -> None:
    """A use that was saved in the meantime stands, and outweighs this."""
    _set(connection, guild_ids, removed_at=now)


def mark_used(connection: sa.Connection, guild_ids: list[int], now: float) -> None:
    _set(connection, guild_ids, removed_at=None, used_at=now)


def _set(connection: sa.Connection, guild_ids: list[int], **values: float | None) -> None:
    connection.execute(_UPDATE.values(values), [{"guild": guild_id} for guild_id in guild_ids])


def is_expired(removed_at: float | None, now: float) -> bool:
    return removed_at is not None and removed_at <= now - KEPT_SECONDS


def discard_if_expired(connection: sa.Connection, guild_id: int, now: float) -> int | None:
    """The id of one of its campaigns that is now for `bulk.delete_some`. They go only if all have expired."""
    these = _STANDINGS.add_columns(campaigns.c.id).where(campaigns.c.guild_id == guild_id).order_by(campaigns.c.id)
    found = connection.execute(these.with_for_update()).all()
    if not found or not all(Standing(*each[:-1]).is_expired(now) for each in found):
        return None
    row = found[0]
    bulk.discard(connection, row.id)
    return int(row.id)


def delete_if_expired(connection: sa.Connection, guild_id: int, now: float) -> None:
    """In one transaction, which a long log would hold for seconds."""
    while campaign_id := discard_if_expired(connection, guild_id, now):
        connection.execute(campaigns.delete().where(campaigns.c.id == campaign_id))
