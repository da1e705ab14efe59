"""Queries about a campaign's characters."""

import sqlalchemy as sa

from engine.records.character import Character, Listing
from engine.rules.sheets.tracks import Health
from engine.store.mapping import CHARACTERS, IN_CAMPAIGN
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows, upsert
from engine.store.schema import characters, seats

_LIVING = CHARACTERS.select.where(~characters.c.deleted).order_by(characters.c.number)
_LISTINGS = Precompiled(_LIVING.with_only_columns(*(characters.c[name] for name in Listing._fields)))
_PARTY = Precompiled(_LIVING.where(~characters.c.npc))
_SEATS = sa.select(seats.c.user_id, seats.c.character).where(seats.c.campaign_id == IN_CAMPAIGN)


def listings(rows: Rows) -> list[Listing]:
    rows.flush(only=CHARACTERS)
    return [Listing._make(row) for row in rows.select(_LISTINGS)]


def party(rows: Rows) -> list[Character]:
    return rows.find(CHARACTERS, _PARTY)


def living_party(rows: Rows) -> list[Character]:
    return [each for each in party(rows) if each.health is not Health.DEAD]


def npcs(rows: Rows) -> list[Character]:
    return rows.find(CHARACTERS, _LIVING.where(characters.c.npc))


def with_open_rolls(rows: Rows) -> list[Character]:
    return rows.find(CHARACTERS, _LIVING.where(characters.c.open_roll.is_not(None)))


def seating(rows: Rows) -> dict[int, int]:
    return {row[0]: row[1] for row in rows.select(_SEATS)}


def seat(rows: Rows, user_id: int, character: int) -> None:
    insert = upsert(rows.connection, seats).values(campaign_id=rows.campaign.id, user_id=user_id, character=character)
    rows.connection.execute(
        insert.on_conflict_do_update(index_elements=list(seats.primary_key), set_={"character": character})
    )
