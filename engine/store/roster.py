"""Queries about a campaign's characters."""

import sqlalchemy as sa

from engine.records.character import Character, Listing
from engine.rules.sheets.tracks import Health
from engine.store.mapping import CHARACTERS, IN_CAMPAIGN
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows, upsert
from engine.store.schema import characters, seats

_NOT_DELETED = CHARACTERS.select.where(~characters.c.deleted).order_by(characters.c.number)
_LISTINGS = Precompiled(_NOT_DELETED.with_only_columns(*(characters.c[name] for name in Listing._fields)))
_PARTY = Precompiled(_NOT_DELETED.where(~characters.c.npc))
_OWNED = Precompiled(_NOT_DELETED.where(characters.c.owner_id == sa.bindparam("owner", type_=sa.BigInteger)))
_SEATS = sa.select(seats.c.user_id, seats.c.character).where(seats.c.campaign_id == IN_CAMPAIGN)


def listings(rows: Rows) -> list[Listing]:
    """The name and standing of each character that is not deleted, without reading any sheet."""
    rows.flush(only=CHARACTERS)
    return [Listing._make(row) for row in rows.select(_LISTINGS)]


def party(rows: Rows) -> list[Character]:
    """The players' characters that are not deleted, living or dead."""
    return rows.find(CHARACTERS, _PARTY)


def owned_by(rows: Rows, user_id: int) -> list[Character]:
    """One player's characters that are not deleted."""
    return rows.find(CHARACTERS, _OWNED, owner=user_id)


def living_party(rows: Rows) -> list[Character]:
    return [each for each in party(rows) if each.health is not Health.DEAD]


def npcs(rows: Rows) -> list[Character]:
    return rows.find(CHARACTERS, _NOT_DELETED.where(characters.c.npc))


def with_open_rolls(rows: Rows) -> list[Character]:
    """The characters whose latest roll is still open to revision."""
    return rows.find(CHARACTERS, _NOT_DELETED.where(characters.c.open_roll.is_not(None)))


def seating(rows: Rows) -> dict[int, int]:
    """The number of each person's active character, by their user id."""
    return {row[0]: row[1] for row in rows.select(_SEATS)}


def players_names(rows: Rows) -> dict[int, str]:
    """The name of each player's active character, or else of their newest, by their user id."""
    active = seating(rows)
    in_order = sorted(listings(rows), key=lambda each: active.get(each.owner_id or 0) == each.number)
    return {each.owner_id: each.name for each in in_order if each.owner_id}


def seat(rows: Rows, user_id: int, character: int) -> None:
    """Make a character this person's active one."""
    insert = upsert(rows.connection, seats).values(campaign_id=rows.campaign.id, user_id=user_id, character=character)
    rows.connection.execute(
        insert.on_conflict_do_update(index_elements=list(seats.primary_key), set_={"character": character})
    )
