"""Where cards and calls were posted, and which turn cards are due. An entry holds the place of its newest card."""

from collections.abc import Collection
from typing import NamedTuple

import sqlalchemy as sa

from engine.records.calls import Call, PostedCall
from engine.store import deadlines
from engine.store.mapping import ENTRIES, IN_CAMPAIGN
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows, upsert
from engine.store.schema import IS_LIVE, boards, campaigns, card_copies, due_turn_cards, entries, posted_calls

COPIES_KEPT_LIVE = 10
_NO_PING = 0
# The cards of erased entries are left to `withdrawals`.
_CALLS = sa.select(posted_calls).where(posted_calls.c.campaign_id == IN_CAMPAIGN, posted_calls.c.topic != "erased")
_COPIES = Precompiled(
    sa.select(card_copies.c.channel_id, card_copies.c.message_id)
    .where(card_copies.c.campaign_id == IN_CAMPAIGN, card_copies.c.entry == sa.bindparam("of_entry"))
    .order_by(card_copies.c.message_id.desc())
    .limit(COPIES_KEPT_LIVE)
)


class Posting(NamedTuple):
    """Where a card or a call was posted, on its way to being saved."""

    in_campaign: int
    key: int | Call  # the entry's number, or the call
    channel_id: int
    message_id: int
    first: bool = False  # the entry is new, so there is no older copy to look for


def save(connection: sa.Connection, postings: list[Posting]) -> None:
    """Store where these were posted. An entry's earlier card becomes one of its older copies."""
    for campaign, key, channel_id, message_id, first in postings:
        if isinstance(key, Call):
            _add(
                connection,
                posted_calls,
                campaign,
                topic=key.topic,
                key=key.key,
                channel_id=channel_id,
                message_id=message_id,
            )
            continue
        if not first:
            was_in, is_older_than_its_entry = _beside_its_entry(connection, campaign, key, message_id)
            if is_older_than_its_entry:  # It showed one that a restored backup lost.
                continue
            if was_in != channel_id:
                deadlines.wake(connection, campaign)
            _keep_older_copy(connection, campaign, key, message_id)
        place = {"channel_id": channel_id, "message_id": message_id}
        ENTRIES.update.run(connection, {"in_campaign": campaign, "key": key, **place})


def _beside_its_entry(
    connection: sa.Connection, campaign: int, number: int, message_id: int
) -> tuple[int | None, bool]:
    """Return the channel that an entry has so far, and whether this message was posted before the entry was made."""
    stored = sa.select(entries.c.channel_id, entries.c.interaction_id > message_id)
    row = connection.execute(stored.where(entries.c.campaign_id == campaign, entries.c.number == number)).first()
    return (row[0], bool(row[1])) if row else (None, False)


def _keep_older_copy(connection: sa.Connection, campaign: int, number: int, newest: int) -> None:
    """Record the entry's present card as an older copy, unless it is the message `newest`."""
    older = sa.select(entries.c.channel_id, entries.c.message_id).where(
        entries.c.campaign_id == campaign, entries.c.number == number, entries.c.message_id != newest
    )
    for channel_id, message_id in connection.execute(older).all():
        _add(connection, card_copies, campaign, entry=number, channel_id=channel_id, message_id=message_id)


def _add(connection: sa.Connection, table: sa.Table, campaign: int, **values: int | str) -> None:
    """Insert a row, unless it is there already or its campaign has been erased since."""
    if _exists(connection, campaign):
        connection.execute(upsert(connection, table).values(campaign_id=campaign, **values).on_conflict_do_nothing())


def _exists(connection: sa.Connection, campaign: int) -> bool:
    return connection.execute(sa.select(campaigns.c.id).where(campaigns.c.id == campaign)).first() is not None


def older_copies(rows: Rows, entry: int) -> list[tuple[int, int]]:
    """The channel and message of an entry's latest few older cards, newest first."""
    return [(channel_id, message_id) for channel_id, message_id in rows.select(_COPIES, of_entry=entry)]


def calls(rows: Rows) -> list[PostedCall]:
    """Every call that has been posted in this campaign and not yet dropped."""
    return [PostedCall(Call(row.topic, row.key), row.channel_id, row.message_id) for row in rows.execute(_CALLS)]


def drop_calls(rows: Rows, spent: list[PostedCall]) -> None:
    """Forget calls that no longer hold."""
    for (topic, key), _, message_id in spent:
        place = (posted_calls.c.topic == topic, posted_calls.c.key == key, posted_calls.c.message_id == message_id)
        rows.execute(posted_calls.delete().where(posted_calls.c.campaign_id == rows.campaign.id, *place))


def entry_posted_as(rows: Rows, message_id: int) -> int | None:
    """The number of the entry whose card, or older copy, is this message."""
    copy = sa.select(card_copies.c.entry).where(
        card_copies.c.campaign_id == IN_CAMPAIGN, card_copies.c.message_id == message_id
    )
    posted = ENTRIES.select.with_only_columns(entries.c.number).where(entries.c.message_id == message_id)
    number = rows.execute(copy).scalar() or rows.execute(posted.order_by(entries.c.number.desc()).limit(1)).scalar()
    return int(number) if number else None


def keep_newest(connection: sa.Connection, campaign: int, number: int) -> list[tuple[int, int]]:
    """Make the newest of an entry's cards its own. Returns the channel and message of each other, for `forget`."""
    own = entries.c.campaign_id == campaign, entries.c.number == number, entries.c.message_id.is_not(None)
    found = [
        *connection.execute(sa.select(entries.c.channel_id, entries.c.message_id).where(*own)),
        *connection.execute(sa.select(card_copies).where(_is_a_copy_of(campaign, number))),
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
    connection.execute(
        card_copies.delete().where(_is_a_copy_of(campaign, number), card_copies.c.message_id.in_(deleted))
    )
    forget_pings(connection, campaign, number, [_NO_PING], as_of)


def forget_pings(connection: sa.Connection, campaign: int, fight: int, pings: Collection[int], as_of: int) -> None:
    """Forget that a fight's card had to ping these people, for any entry up to `as_of`."""
    are_made = due_turn_cards.c.as_of <= as_of, due_turn_cards.c.ping.in_(pings)
    connection.execute(due_turn_cards.delete().where(_is_due_for(campaign, fight), *are_made))


def note_due(
    connection: sa.Connection, campaign: int, fight: int, channel_id: int, as_of: int, pings: Collection[int] = ()
) -> None:
    """Record that a fight's turn card is to be posted, and whom it must ping. The entry `as_of` called for it."""
    if _exists(connection, campaign):
        card = {"campaign_id": campaign, "fight": fight, "as_of": as_of, "channel_id": channel_id}
        rows = [card | {"ping": each} for each in {_NO_PING, *pings}]
        connection.execute(upsert(connection, due_turn_cards).on_conflict_do_nothing(), rows)


def due_pings(rows: Rows, fight: int) -> list[int] | None:
    """Whom a fight's turn card has yet to ping, or None if no card is due."""
    due = rows.execute(sa.select(due_turn_cards.c.ping).where(_is_due_for(rows.campaign.id, fight))).scalars().all()
    return sorted(set(due) - {_NO_PING}) if due else None


class FightInPlay(NamedTuple):
    guild_id: int
    campaign: int
    number: int
    channel_id: int
    is_due: bool


def fights_in_play(connection: sa.Connection) -> list[FightInPlay]:
    """Every server's running fights that have a card, and those, running or over, whose card is due."""
    campaign = sa.select(campaigns.c.guild_id, campaigns.c.id).where(IS_LIVE)
    running = (
        campaign.add_columns(boards.c.number, entries.c.channel_id)
        .join(boards, boards.c.campaign_id == campaigns.c.id)
        .join(entries, (entries.c.campaign_id == boards.c.campaign_id) & (entries.c.number == boards.c.number))
        .where(boards.c.kind == "fight", boards.c.open, entries.c.message_id.is_not(None))
    )
    due = campaign.add_columns(due_turn_cards.c.fight, due_turn_cards.c.channel_id).join(due_turn_cards)
    found = {
        (campaign_id, number): FightInPlay(guild_id, campaign_id, number, channel_id, statement is due)
        for statement in (running, due)
        for guild_id, campaign_id, number, channel_id in connection.execute(statement)
    }
    return list(found.values())


def _is_a_copy_of(campaign: int, number: int) -> sa.ColumnElement[bool]:
    return (card_copies.c.campaign_id == campaign) & (card_copies.c.entry == number)


def _is_due_for(campaign: int, fight: int) -> sa.ColumnElement[bool]:
    return (due_turn_cards.c.campaign_id == campaign) & (due_turn_cards.c.fight == fight)
