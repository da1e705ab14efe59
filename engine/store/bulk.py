"""Read or write a whole campaign, a little at a time."""

from collections.abc import Iterator, Sequence
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from engine.records.campaign import Campaign
from engine.store import schema
from engine.store.mapping import Mapping, R
from engine.store.rows import Rows

CHUNK = 200


def every(rows: Rows, mapping: Mapping[R]) -> Iterator[R]:
    """The records are not tracked, so a long log passes through without piling up."""
    number, last = mapping.columns[0], 0
    statement = mapping.select.where(number > sa.bindparam("after")).order_by(number).limit(CHUNK)
    while chunk := rows.execute(statement, after=last).all():
        yield from map(mapping.build, chunk)
        last = chunk[-1][0]


def insert_campaign(connection: sa.Connection, campaign: Campaign) -> int:
    values = {name: value for name, value in asdict(campaign).items() if name != "id"}
    return int(
        connection.execute(schema.campaigns.insert().values(values).returning(schema.campaigns.c.id)).scalar_one()
    )


def insert_all(connection: sa.Connection, table: sa.Table, campaign_id: int, values: Sequence[dict[str, Any]]) -> None:
    for start in range(0, len(values), CHUNK):
        connection.execute(
            table.insert(), [each | {"campaign_id": campaign_id} for each in values[start : start + CHUNK]]
        )
