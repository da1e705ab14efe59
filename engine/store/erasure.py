"""Real deletion."""

import sqlalchemy as sa

from engine.records.entry import Entry
from engine.store.mapping import ENTRIES
from engine.store.rows import Rows
from engine.store.schema import boards, campaigns, characters, entries, involvements, seats


def delete_campaign(rows: Rows) -> None:
    """Every other table cascades from it."""
    rows.execute(campaigns.delete().where(campaigns.c.id == rows.campaign.id))


def servers_knowing(connection: sa.Connection, user_id: int) -> list[int]:
    traces = sa.union(
        sa.select(characters.c.campaign_id).where(characters.c.owner_id == user_id),
        sa.select(seats.c.campaign_id).where(seats.c.user_id == user_id),
        sa.select(entries.c.campaign_id).where((entries.c.actor_id == user_id) | _names(user_id)),
    )
    return list(connection.scalars(sa.select(campaigns.c.guild_id).where(campaigns.c.id.in_(traces))))


def _names(user_id: int) -> sa.ColumnElement[bool]:
    """Every entry whose changes hold this id, wherever in them it stands; and perhaps a few with the same digits."""
    return sa.type_coerce(entries.c.changes, sa.Text).contains(str(user_id))


def delete_person(rows: Rows, user_id: int) -> tuple[set[int], list[Entry]]:
    """Returns their characters' numbers, and other people's entries that still mention them or those characters."""

    def here(table: sa.Table) -> sa.ColumnElement[bool]:
        return table.c.campaign_id == rows.campaign.id

    def delete(table: sa.Table, condition: sa.ColumnElement[bool]) -> None:
        rows.execute(table.delete().where(here(table), condition))

    owned = sa.select(characters.c.number).where(here(characters), characters.c.owner_id == user_id)
    numbers = set(rows.execute(owned).scalars())
    sheetless = (
        (entries.c.actor_id == user_id) & entries.c.character.is_(None) & entries.c.kind.in_(("roll", "revision"))
    )
    theirs = entries.c.character.in_(numbers) | sheetless
    doomed = sa.select(entries.c.number).where(here(entries), theirs)
    delete(boards, boards.c.number.in_(doomed))
    delete(involvements, involvements.c.number.in_(doomed))
    delete(entries, theirs)
    rows.execute(entries.update().where(here(entries), entries.c.actor_id == user_id).values(actor_id=None, note=""))
    touching = sa.select(involvements.c.number).where(here(involvements), involvements.c.character.in_(numbers))
    mentions = rows.find(ENTRIES, ENTRIES.select.where(entries.c.number.in_(touching) | _names(user_id)))
    delete(involvements, involvements.c.character.in_(numbers))
    delete(seats, (seats.c.user_id == user_id) | seats.c.character.in_(numbers))
    delete(characters, characters.c.number.in_(numbers))
    return numbers, mentions
