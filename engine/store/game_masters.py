"""Find who runs a game. Discord does not tell the bot who holds a role, but the log shows who has acted as a GM."""

import sqlalchemy as sa

from engine.store.mapping import IN_CAMPAIGN
from engine.store.rows import Rows
from engine.store.schema import boards, entries

ENTRIES_SEARCHED = 1000
_GM_TITLES = (
    "Settings",
    "A new session",
    "Camp",
    "Short rest",
    "Tension rises",
    "Tension eases",
    "Tension set",
    "Tension cleared",
    "Tension roll",
)
_OPENS_A_GM_BOARD = sa.exists().where(
    boards.c.campaign_id == entries.c.campaign_id,
    boards.c.number == entries.c.number,
    boards.c.kind.in_(("request", "extended", "fight")),
)
_LATEST = (
    sa.select(entries.c.actor_id)
    .where(
        entries.c.campaign_id == IN_CAMPAIGN,
        entries.c.number > sa.bindparam("after"),
        entries.c.actor_id.is_not(None),
        entries.c.channel_id.is_not(None),  # An entry with no channel was imported from another server.
        sa.or_(
            entries.c.audience == "gm",
            entries.c.for_another,
            entries.c.kind == "undo",
            entries.c.title.in_(_GM_TITLES),
            _OPENS_A_GM_BOARD,
        ),
    )
    .order_by(entries.c.number.desc())
    .limit(1)
)


def latest(rows: Rows) -> int | None:
    """The person who last did something that only a GM can, if the recent log shows one."""
    user_id: int | None = rows.execute(_LATEST, after=rows.campaign.last_entry - ENTRIES_SEARCHED).scalar()
    return user_id
