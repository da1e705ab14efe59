"""The posted cards whose entries were erased, kept until each is blanked, so that a restart leaves none showing.

Each is a call on the topic "erased", whose key is the hour of the erasure.
"""

from collections.abc import Sequence

import sqlalchemy as sa

from engine.records.calls import Call, PostedCall
from engine.store.rows import Rows, upsert
from engine.store.schema import campaigns, posted_calls

HOURS_TRIED = 72
_IS_ERASED = posted_calls.c.topic == "erased"


def hour_of(now: float) -> int:
    return int(now // 3600)


def note(rows: Rows, places: Sequence[tuple[int, int]], now: float) -> list[PostedCall]:
    """Record that the cards in these channels and messages are to be blanked, and return them."""
    call = Call("erased", hour_of(now))
    shared = {"campaign_id": rows.campaign.id, "topic": call.topic, "key": call.key}
    if places:
        rows.flush()
        rows.connection.execute(
            upsert(rows.connection, posted_calls).on_conflict_do_nothing(),
            [shared | {"channel_id": channel_id, "message_id": message_id} for channel_id, message_id in places],
        )
    return [PostedCall(call, *place) for place in places]


def waiting(connection: sa.Connection) -> list[tuple[int, PostedCall]]:
    """Every card that has yet to be blanked, oldest first, with its server."""
    found = sa.select(campaigns.c.guild_id, posted_calls).join_from(posted_calls, campaigns).where(_IS_ERASED)
    return [
        (row.guild_id, PostedCall(Call("erased", row.key), row.channel_id, row.message_id))
        for row in connection.execute(found.order_by(posted_calls.c.message_id))
    ]


def is_overdue(card: PostedCall, now: float) -> bool:
    """Whether Discord has refused to blank a card for so long that it is not worth another try."""
    return hour_of(now) - card.call.key >= HOURS_TRIED


def forget(connection: sa.Connection, guild_id: int, card: PostedCall) -> None:
    """Forget a card that has been blanked, or never can be."""
    in_the_server = posted_calls.c.campaign_id.in_(sa.select(campaigns.c.id).where(campaigns.c.guild_id == guild_id))
    is_the_card = (posted_calls.c.key == card.call.key) & (posted_calls.c.message_id == card.message_id)
    connection.execute(posted_calls.delete().where(in_the_server, _IS_ERASED, is_the_card))
