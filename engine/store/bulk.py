"""Read, write or delete a whole campaign, a little at a time.

While it is being written or deleted a campaign is *hidden*: its state is importing or discarded, and its server cannot
reach it.
"""

from collections.abc import Collection, Iterator, Sequence
from functools import cache
from typing import Any

import sqlalchemy as sa
from pydantic_core import to_json
from sqlalchemy.engine.default import DefaultDialect

from engine.errors import Refusal
from engine.records.bounds import NUMBERS
from engine.records.campaign import Campaign
from engine.store import schema
from engine.store.json_columns import Json
from engine.store.mapping import Mapping, R
from engine.store.rows import Rows
from engine.store.schema import DISCARDED, IMPORTING, IS_LIVE, LIVE, campaigns

CHUNK = 200
READ_AT_ONCE = 80  # An export packs them on the event loop, which every write beside it waits for at each statement.
_ANY_DIALECT = DefaultDialect()
# Each table with its JSON left as text, by name.
AS_TEXT = {
    name: sa.table(name, *(sa.column(c.name, sa.Text if isinstance(c.type, Json) else c.type) for c in table.c))
    for name, table in schema.metadata.tables.items()
}


def every(rows: Rows, mapping: Mapping[R], *only: sa.ColumnElement[bool]) -> Iterator[R]:
    """Yield each record of one kind, or `only` some. They are not tracked, so a long log does not pile up."""
    return map(mapping.build, _in_chunks(rows, mapping.select.where(*only)))


def every_as_json(
    rows: Rows, mapping: Mapping[R], *, blank: Collection[str] = (), without: Collection[str] = ()
) -> Iterator[bytes]:
    """Yield each record's JSON, joined from its stored text with nothing parsed.

    Fields in `blank` are written as null, and those in `without` are left out.
    """
    names = [name for name in mapping.names if name not in without]
    columns = [each for each in mapping.columns if each.name in names and each.name not in blank]
    is_json = [isinstance(each.type, Json) for each in columns]
    as_text = [sa.type_coerce(each, sa.Text) if isinstance(each.type, Json) else each for each in columns]
    slots = ",".join(f'"{name}":{"null" if name in blank else "%b"}' for name in names)
    template = f"{{{slots}}}".encode()
    for row in _in_chunks(rows, mapping.select.with_only_columns(*as_text)):
        values = zip(row, is_json, strict=True)
        yield template % tuple([value.encode() if value and raw else to_json(value) for value, raw in values])


def _in_chunks(rows: Rows, select: sa.Select[Any]) -> Iterator[Sequence[Any]]:
    """Yield a statement's rows in the order of its first column, reading a few at a time."""
    number, last = select.selected_columns[0], -NUMBERS.stop
    statement = select.where(number > sa.bindparam("after")).order_by(number).limit(READ_AT_ONCE)
    while chunk := rows.execute(statement, after=last).all():
        yield from chunk
        last = chunk[-1][0]


def as_stored(table: sa.Table, values: dict[str, Any]) -> dict[str, Any]:
    """Turn a row's JSON values into text, ready to insert into the same table of `AS_TEXT`."""
    return values | {name: kind.process_bind_param(values[name], _ANY_DIALECT) for name, kind in _json_columns(table)}


@cache
def _json_columns(table: sa.Table) -> list[tuple[str, Json]]:
    return [(each.name, each.type) for each in table.c if isinstance(each.type, Json)]


def insert_campaign(connection: sa.Connection, campaign: Campaign, state: str = LIVE) -> int:
    """Insert a campaign under a new id, and return that id."""
    insert = campaigns.insert().values(state=state, **_without_id(campaign))
    return int(connection.execute(insert.returning(campaigns.c.id)).scalar_one())


def _without_id(campaign: Campaign) -> dict[str, Any]:
    return {name: value for name, value in vars(campaign).items() if name != "id"}


def insert_all(
    connection: sa.Connection, table: sa.TableClause, campaign_id: int, values: Sequence[dict[str, Any]]
) -> None:
    """Insert rows into one of a campaign's tables, `CHUNK` at a time."""
    for start in range(0, len(values), CHUNK):
        connection.execute(
            table.insert(), [each | {"campaign_id": campaign_id} for each in values[start : start + CHUNK]]
        )


def insert_hidden(connection: sa.Connection, guild_id: int) -> int:
    """Insert an empty campaign for that server's import. No server can reach it until it is revealed."""
    return insert_campaign(connection, Campaign(0, guild_id), IMPORTING)


def reveal(connection: sa.Connection, campaign: Campaign) -> None:
    """Make an imported campaign live, with these settings. It is refused if it was discarded meanwhile."""
    is_waiting = (campaigns.c.id == campaign.id) & (campaigns.c.state == IMPORTING)
    if not connection.execute(
        campaigns.update().where(is_waiting).values(state=LIVE, **_without_id(campaign))
    ).rowcount:
        raise Refusal("That import was interrupted, so nothing changed. Run the command again.")


def discard(connection: sa.Connection, campaign_id: int) -> None:
    """Hide a campaign at once, whatever its size. Its rows stay until `delete_some` has been through them."""
    _discard(connection, campaigns.c.id == campaign_id)


def discard_if_hidden(connection: sa.Connection, campaign_id: int) -> bool:
    """Discard a campaign unless it has been revealed or deleted meanwhile, and say whether it was discarded."""
    return _discard(connection, (campaigns.c.id == campaign_id) & ~IS_LIVE)


def _discard(connection: sa.Connection, which: sa.ColumnElement[bool]) -> bool:
    return bool(connection.execute(campaigns.update().where(which).values(state=DISCARDED)).rowcount)


def hidden(connection: sa.Connection) -> dict[int, int | None]:
    """The ids of hidden campaigns, each with the server that is importing it, or None if it is to be deleted."""
    importer = sa.case((campaigns.c.state == IMPORTING, campaigns.c.guild_id))
    found = connection.execute(sa.select(campaigns.c.id, importer).where(~IS_LIVE))
    return {row[0]: row[1] for row in found}


def delete_some(connection: sa.Connection, campaign_id: int) -> bool:
    """Delete a few of a discarded campaign's rows, and say whether more are left."""
    room = CHUNK
    for table in schema.metadata.sorted_tables:
        if "campaign_id" in table.c:
            room -= connection.execute(_deletion(table), {"doomed": campaign_id, "room": room}).rowcount
            if not room:
                return True
    connection.execute(campaigns.delete().where(campaigns.c.id == campaign_id))
    return False


@cache
def _deletion(table: sa.Table) -> sa.Delete:
    """A statement that deletes up to `room` of a campaign's rows from one table."""
    same = table.alias()
    some = sa.select(*same.primary_key).where(same.c.campaign_id == sa.bindparam("doomed"))
    return table.delete().where(sa.tuple_(*table.primary_key).in_(some.limit(sa.bindparam("room"))))
