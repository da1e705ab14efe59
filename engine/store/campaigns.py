"""Open a campaign: lock it, and read what nearly every action needs in one statement."""

from collections.abc import Sequence
from dataclasses import asdict
from typing import Any

import sqlalchemy as sa

from engine.errors import AlreadyHandled
from engine.records.campaign import Actor, Campaign
from engine.records.character import Character
from engine.store.mapping import CAMPAIGNS, CHARACTERS
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows, upsert
from engine.store.schema import campaigns, characters, entries, seats

_OF_GUILD = campaigns.c.guild_id == sa.bindparam("guild")
# On PostgreSQL a lock taken inside the join would leave the joined rows stale, so it has a statement of its own.
_LOCK = sa.select(campaigns.c.id).where(_OF_GUILD).with_for_update()
_OPEN = Precompiled(
    sa.select(
        sa.exists().where(entries.c.interaction_id == sa.bindparam("interaction")),
        *CAMPAIGNS.columns,
        *CHARACTERS.columns,
    )
    .select_from(
        campaigns.outerjoin(
            seats, (seats.c.campaign_id == campaigns.c.id) & (seats.c.user_id == sa.bindparam("user"))
        ).outerjoin(
            characters, (characters.c.campaign_id == campaigns.c.id) & (characters.c.number == seats.c.character)
        )
    )
    .where(_OF_GUILD)
)


def open_campaign(connection: sa.Connection, actor: Actor, *, writing: bool) -> tuple[Rows, Character | None]:
    """The actor's campaign and the character in their seat. A write creates the campaign if need be."""
    row = _read(connection, actor, lock=writing)
    if row is None and not writing:
        return Rows(connection, Campaign(0, actor.guild_id), writable=False), None
    while row is None:
        _create(connection, actor.guild_id)
        row = _read(connection, actor, lock=True)
    if row[0] and writing:
        raise AlreadyHandled
    split = 1 + len(CAMPAIGNS.columns)
    rows = Rows(connection, CAMPAIGNS.build(row[1:split]), writable=writing)
    return rows, None if row[split] is None else rows.watch(CHARACTERS, CHARACTERS.build(row[split:]))


def _read(connection: sa.Connection, actor: Actor, *, lock: bool) -> Sequence[Any] | None:
    # SQLite's one writer already holds the whole file.
    if (
        lock
        and connection.dialect.name != "sqlite"
        and not connection.execute(_LOCK, {"guild": actor.guild_id}).first()
    ):
        return None
    who = {"guild": actor.guild_id, "user": actor.user_id, "interaction": actor.interaction_id}
    return next(iter(_OPEN.run(connection, who)), None)


def _create(connection: sa.Connection, guild_id: int) -> None:
    values = asdict(Campaign(0, guild_id))
    del values["id"]
    connection.execute(upsert(connection, campaigns).values(values).on_conflict_do_nothing())
