"""Where cards were posted. An entry holds its newest; its older copies, and calls, are in `messages`."""

from typing import NamedTuple

import sqlalchemy as sa

from engine.records.calls import Call, PostedCall
from engine.store.mapping import ENTRIES, IN_CAMPAIGN
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows, upsert
from engine.store.schema import boards, campaigns, entries, messages

COPY = "copy"
_DUE = "due"  # a fight whose card has yet to be posted; in place of a message, it has the entry that called for it
COPIES_KEPT_LIVE = 10
_HERE = messages.c.campaign_id == IN_CAMPAIGN
_CALLS = sa.select(messages).where(_HERE, messages.c.topic.in_(("pool", "death")))
_COPIES = Precompiled(
    sa.select(messages.c.channel_id, messages.c.message_id)
    .where(_HERE, messages.c.topic == COPY, messages.c.key == sa.bindparam("entry"))
    .order_by(messages.c.message_id.desc())
    .limit(COPIES_KEPT_LIVE)
)


class Posting(NamedTuple):
    in_campaign: int
    key: int | Call  # the entry's number, or the call
    channel_id: int
    message_id: int
    first: bool = False  # the entry is new, so there is no older copy to look for


def save(connection: sa.Connection, postings: list[Posting]) -> None:
    for campaign, key, channel_id, message_id, first in postings:
        if isinstance(key, Call):
            _add(connection, campaign, key.topic, key.key, channel_id, message_id)
            continue
        if not first:
            if _is_older_than_its_entry(connection, campaign, key, message_id):
                continue
            _keep_older_copy(connection, campaign, key, message_id)
        place = {"channel_id": channel_id, "message_id": message_id}
        ENTRIES.update.run(connection, {"in_campaign": campaign, "key": key, **place})


def _is_older_than_its_entry(connection: sa.Connection, campaign: int, number: int, message_id: int) -> bool:
    """Such a card showed another entry of that number, which a restored backup has lost."""
    later = (entries.c.campaign_id == campaign, entries.c.number == number, entries.c.interaction_id > message_id)
    return connection.execute(sa.select(entries.c.number).where(*later)).first() is not None


def _keep_older_copy(connection: sa.Connection, campaign: int, number: int, newest: int) -> None:
    older = sa.select(entries.c.channel_id, entries.c.message_id).where(
        entries.c.campaign_id == campaign, entries.c.number == number, entries.c.message_id != newest
    )
    for channel_id, message_id in connection.execute(older).all():
        _add(connection, campaign, COPY, str(number), channel_id, message_id)


def _add(connection: sa.Connection, campaign: int, topic: str, key: str, channel_id: int, message_id: int) -> None:
    if connection.execute(sa.select(campaigns.c.id).where(campaigns.c.id == campaign)).first():  # else, erased since
        values = {
            "campaign_id": campaign,
            "topic": topic,
            "key": key,
            "channel_id": channel_id,
            "message_id": message_id,
        }
        connection.execute(upsert(connection, messages).values(values).on_conflict_do_nothing())


def older_copies(rows: Rows, entry: int) -> list[tuple[int, int]]:
    """Each one's channel and message."""
    return [(channel_id, message_id) for channel_id, message_id in rows.select(_COPIES, entry=str(entry))]


def calls(rows: Rows) -> list[PostedCall]:
    return [PostedCall(Call(row.topic, row.key), row.channel_id, row.message_id) for row in rows.execute(_CALLS)]


def drop_calls(rows: Rows, spent: list[PostedCall]) -> None:
    for (topic, key), _, message_id in spent:
        place = (messages.c.topic == topic, messages.c.key == key, messages.c.message_id == message_id)
        rows.execute(messages.delete().where(messages.c.campaign_id == rows.campaign.id, *place))


def entry_posted_as(rows: Rows, message_id: int) -> int | None:
    copy = sa.select(messages.c.key).where(_HERE, messages.c.topic == COPY, messages.c.message_id == message_id)
    posted = ENTRIES.select.with_only_columns(entries.c.number).where(entries.c.message_id == message_id)
    number = rows.execute(copy).scalar() or rows.execute(posted.order_by(entries.c.number.desc()).limit(1)).scalar()
    return int(number) if number else None


def keep_newest(connection: sa.Connection, campaign: int, number: int) -> list[tuple[int, int]]:
    """Make the newest of an entry's cards its own. Returns the channel and message of each other, for `forget`."""
    own = entries.c.campaign_id == campaign, entries.c.number == number, entries.c.message_id.is_not(None)
    found = [
        *connection.execute(sa.select(entries.c.channel_id, entries.c.message_id).where(*own)),
        *connection.execute(sa.select(messages.c.channel_id, messages.c.message_id).where(_of(campaign, COPY, number))),
    ]
    places = sorted({(row.channel_id, row.message_id) for row in found}, key=lambda place: place[1])
    if len(found) > 1:
        channel_id, message_id = places[-1]
        _keep_older_copy(connection, campaign, number, message_id)
        connection.execute(entries.update().where(*own).values(channel_id=channel_id, message_id=message_id))
        forget(connection, campaign, number, [message_id], 0)
    return places[:-1]


def forget(connection: sa.Connection, campaign: int, number: int, deleted: list[int], as_of: int) -> None:
    """Forget an entry's deleted copies, and that a card was due for any entry up to `as_of`."""
    is_deleted = _of(campaign, COPY, number) & messages.c.message_id.in_(deleted)
    is_posted = _of(campaign, _DUE, number) & (messages.c.message_id <= as_of)
    connection.execute(messages.delete().where(is_deleted | is_posted))


def note_due(connection: sa.Connection, campaign: int, fight: int, channel_id: int, as_of: int) -> None:
    _add(connection, campaign, _DUE, str(fight), channel_id, as_of)


def is_due(rows: Rows, fight: int) -> bool:
    return rows.execute(sa.select(messages.c.key).where(_of(rows.campaign.id, _DUE, fight))).first() is not None


class FightInPlay(NamedTuple):
    guild_id: int
    campaign: int
    number: int
    channel_id: int
    is_due: bool


def fights_in_play(connection: sa.Connection) -> list[FightInPlay]:
    """Every server's running fights that have a card, and those, running or over, whose card is due."""
    campaign = sa.select(campaigns.c.guild_id, campaigns.c.id).where(campaigns.c.guild_id >= 0)
    running = (
        campaign.add_columns(boards.c.number, entries.c.channel_id)
        .join(boards, boards.c.campaign_id == campaigns.c.id)
        .join(entries, (entries.c.campaign_id == boards.c.campaign_id) & (entries.c.number == boards.c.number))
        .where(boards.c.kind == "fight", boards.c.open, entries.c.message_id.is_not(None))
    )
    due = campaign.add_columns(messages.c.key, messages.c.channel_id).join(messages).where(messages.c.topic == _DUE)
    found = {
        (campaign_id, int(number)): FightInPlay(guild_id, campaign_id, int(number), channel_id, statement is due)
        for statement in (running, due)
        for guild_id, campaign_id, number, channel_id in connection.execute(statement)
    }
    return list(found.values())


def _of(campaign: int, topic: str, number: int) -> sa.ColumnElement[bool]:
    return (messages.c.campaign_id == campaign) & (messages.c.topic == topic) & (messages.c.key == str(number))
