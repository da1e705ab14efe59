"""Which Discord application the database belongs to."""

import sqlalchemy as sa

from engine.store.rows import upsert
from engine.store.schema import application

THE_ONLY_ROW = 1


def claim(connection: sa.Connection, discord_id: int, *, adopting: bool) -> int:
    """Give the database to this application if it has no owner, or if `adopting`. Returns the owner until now."""
    connection.execute(
        upsert(connection, application).values(id=THE_ONLY_ROW, discord_id=discord_id).on_conflict_do_nothing()
    )
    owner: int = connection.execute(sa.select(application.c.discord_id)).scalar_one()
    if adopting:
        connection.execute(application.update().values(discord_id=discord_id))
    return owner
