"""The channels and threads that a campaign has been played in, each with its wall as it was at the last act there."""

from collections.abc import Mapping

import sqlalchemy as sa

from engine.records.walls import Wall
from engine.store.mapping import IN_CAMPAIGN
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows, upsert
from engine.store.schema import entries, places

_EVERY = Precompiled(sa.select(places.c.id, places.c.wall).where(places.c.campaign_id == IN_CAMPAIGN))


def remembered(rows: Rows) -> dict[int, Wall]:
    """Each place's wall, by its id."""
    return {row[0]: row[1] for row in rows.select(_EVERY)}


def remember(rows: Rows, campaign_id: int, walls: Mapping[int, Wall]) -> None:
    """Store these places' walls for a campaign."""
    if walls:
        insert = upsert(rows.connection, places)
        rows.connection.execute(
            insert.on_conflict_do_update(index_elements=list(places.primary_key), set_={"wall": insert.excluded.wall}),
            [{"campaign_id": campaign_id, "id": place, "wall": wall} for place, wall in walls.items()],
        )


def busiest_first(rows: Rows) -> list[int]:
    """The places of the campaign's open entries, by how many each has. It reads the whole log."""
    made = sa.select(entries.c.made_in).where(
        entries.c.campaign_id == IN_CAMPAIGN, entries.c.audience == "all", entries.c.made_in.is_not(None)
    )
    return rows.numbers(made.group_by(entries.c.made_in).order_by(sa.func.count().desc(), entries.c.made_in))
