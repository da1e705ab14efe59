"""Find, lock and bind a server's campaigns. Opening one reads what nearly every action needs in one statement."""

from collections.abc import Collection, Sequence
from itertools import islice
from typing import Any, NamedTuple

import sqlalchemy as sa

from engine.errors import AlreadyHandled
from engine.records.campaign import Access, Actor, Campaign, serving
from engine.records.character import Character
from engine.records.revisions import RevisionKind
from engine.records.walls import Wall
from engine.store.mapping import CAMPAIGNS, CHARACTERS
from engine.store.precompiled import Precompiled
from engine.store.rows import Rows, upsert
from engine.store.schema import IS_LIVE, boards, campaigns, characters, entries, places, seats
from engine.store.sqlite.pipeline import pipeline_of
from engine.store.sqlite.read_ahead import FOLLOWED, Opener

_RECENT_ENTRIES = 1000
MOST_READ_AHEAD = 20
_OF_GUILD = (campaigns.c.guild_id == sa.bindparam("guild")) & IS_LIVE
# On PostgreSQL a lock taken inside the join would leave the joined rows stale, so it has a statement of its own.
_LOCK = sa.select(campaigns.c.id).where(_OF_GUILD).order_by(campaigns.c.id).with_for_update()
_OTHER_CHARACTERS = characters.alias("spares")
_OPEN = Precompiled(
    sa.select(
        sa.exists().where(entries.c.interaction_id == sa.bindparam("interaction")),
        sa.exists().where(
            _OTHER_CHARACTERS.c.campaign_id == campaigns.c.id,
            _OTHER_CHARACTERS.c.owner_id == seats.c.user_id,
            _OTHER_CHARACTERS.c.number != seats.c.character,
        ),
        sa.exists().where(
            boards.c.campaign_id == campaigns.c.id,
            boards.c.kind == sa.literal_column("'fight'"),
            boards.c.open == sa.true(),
        ),
        sa.select(places.c.wall)
        .where(places.c.campaign_id == campaigns.c.id, places.c.id == sa.bindparam("channel"))
        .scalar_subquery(),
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
_CAMPAIGN_AT, _SEAT_AT = 4, 4 + len(CAMPAIGNS.columns)  # where their columns begin in a row of `_OPEN`
_FOLLOWED_AT = {name: _CAMPAIGN_AT + CAMPAIGNS.names.index(name) for name in FOLLOWED}


class Seat(NamedTuple):
    """The character that someone has picked to play, whether they have had others, and where they sit."""

    character: Character | None = None
    has_others: bool = True
    wall: Wall | None = None  # of their channel, as it was stored at the last act there


def opener_of(actor: Actor) -> Opener:
    return Opener(actor.guild_id, actor.user_id, actor.interaction_id, actor.channel_id)


def open_campaign(
    connection: sa.Connection, actor: Actor, *, writing: bool, queued: dict[Opener, None] | None = None
) -> tuple[Rows, Seat]:
    """Open the actor's campaign, and read the character in their seat.

    A write creates the server's default campaign if need be, and raises if its interaction was handled already.
    `queued` is an ordered set of the writes that are waiting. Any whose rows are read ahead are taken out of it.
    """
    if queued:
        _read_ahead(connection, opener_of(actor), queued)
    found = _read(connection, actor, lock=writing)
    if found is None and not writing:
        return Rows(connection, Campaign(0, actor.guild_id), writable=False), Seat()
    while found is None:
        _create(connection, actor.guild_id)
        found = _read(connection, actor, lock=True)
    campaign, row = found
    if row[0] and writing:
        raise AlreadyHandled
    rows = Rows(connection, campaign, writable=writing)
    if not row[2]:  # Every roll looks for auras, and most campaigns have no fight to read.
        rows.note_none_open("fight")
    if row[_SEAT_AT] is None:
        return rows, Seat(wall=row[3])
    return rows, Seat(rows.watch(CHARACTERS, CHARACTERS.build(row[_SEAT_AT:])), row[1], row[3])


def _read(connection: sa.Connection, actor: Actor, *, lock: bool) -> tuple[Campaign, Sequence[Any]] | None:
    """Pick the campaign that the pressed control names, or else that serves the channel, with its row of `_OPEN`."""
    # SQLite's one writer already holds the whole file.
    if lock and connection.dialect.name != "sqlite" and not connection.execute(_LOCK, {"guild": actor.guild_id}).all():
        return None
    opener = opener_of(actor)
    rows = _as_read_ahead(connection, opener) or _OPEN.run(connection, opener._asdict())
    found = {row[_CAMPAIGN_AT]: (CAMPAIGNS.build(row[_CAMPAIGN_AT:_SEAT_AT]), row) for row in rows}
    if actor.pressed_in in found:
        return found[actor.pressed_in]
    campaign = serving([each for each, _ in found.values()], actor.place)
    return found[campaign.id] if campaign else None


def _read_ahead(connection: sa.Connection, first: Opener, queued: dict[Opener, None]) -> None:
    """On SQLite, read the opening rows of this write and of the next few, unless some are still waiting to be used."""
    pipeline = pipeline_of(connection)
    if pipeline is None or pipeline.read_ahead.rows:
        return
    openers = [first, *islice(queued, MOST_READ_AHEAD)]
    for each in openers[1:]:
        del queued[each]  # Each is read ahead only once, which bounds the reading that can be wasted.
    found = _OPEN.run_each(connection, [each._asdict() for each in openers])
    pipeline.read_ahead.clear()
    pipeline.read_ahead.rows.update(zip(openers, found, strict=True))


def _as_read_ahead(connection: sa.Connection, opener: Opener) -> list[list[Any]]:
    """The rows of `_OPEN` that were read ahead, brought up to date. There are none if they must be read again."""
    pipeline = pipeline_of(connection)
    if pipeline is None:
        return []
    ahead = pipeline.read_ahead
    rows = [list(row) for row in ahead.rows.pop(opener, ())]
    for row in rows:
        if opener.interaction in ahead.handled or (row[_CAMPAIGN_AT], row[_SEAT_AT]) in ahead.changed_characters:
            return []
        if written := ahead.written.get(row[_CAMPAIGN_AT]):
            for name, at in _FOLLOWED_AT.items():
                row[at] = written.get(name, row[at])
    return rows


def of_the_server(rows: Rows) -> list[Campaign]:
    """Read all the server's campaigns, in the order of their slots. They are copies: change one with `save_access`."""
    every = sa.select(*CAMPAIGNS.columns).where(_OF_GUILD).order_by(campaigns.c.slot)
    return [CAMPAIGNS.build(row) for row in rows.execute(every, guild=rows.campaign.guild_id)]


def home_channel(rows: Rows) -> int | None:
    """The channel of the campaign's latest public card, unless another campaign has been bound to it since."""
    others = [place for each in of_the_server(rows) if each.id != rows.campaign.id for place in each.access.places]
    latest = (
        sa.select(entries.c.channel_id)
        .where(entries.c.campaign_id == rows.campaign.id, entries.c.number > rows.campaign.last_entry - _RECENT_ENTRIES)
        .where(entries.c.audience == "all", entries.c.message_id.is_not(None), entries.c.channel_id.not_in(others))
        .order_by(entries.c.number.desc())
        .limit(1)
    )
    return rows.execute(latest).scalar() or next(iter(rows.campaign.access.channels), None)


def drop_places(connection: sa.Connection, guild_id: int, deleted: Collection[int]) -> None:
    """Unbind channels, threads and categories that no longer exist, from whichever campaigns have them."""
    every = sa.select(*CAMPAIGNS.columns).where(_OF_GUILD).order_by(campaigns.c.id).with_for_update()
    for campaign in map(CAMPAIGNS.build, connection.execute(every, {"guild": guild_id}).all()):
        if (access := campaign.access.without(deleted)) != campaign.access:
            connection.execute(campaigns.update().where(campaigns.c.id == campaign.id).values(access=access))


def save_access(rows: Rows, campaign: Campaign, access: Access) -> None:
    """Store a campaign's GMs and channels."""
    rows.execute(campaigns.update().where(campaigns.c.id == campaign.id).values(access=access))


def _create(connection: sa.Connection, guild_id: int) -> None:
    """Insert a server's default campaign, unless another process just has."""
    values = vars(Campaign(0, guild_id))
    del values["id"]
    connection.execute(upsert(connection, campaigns).values(values).on_conflict_do_nothing())


def campaigns_going_on(connection: sa.Connection) -> list[tuple[int, int]]:
    """The server and id of each campaign that has a board marked to go on, or a cost offered to someone Away."""
    live = sa.select(campaigns.c.guild_id, campaigns.c.id).where(IS_LIVE)
    marked = live.join(boards, boards.c.campaign_id == campaigns.c.id).where(boards.c.open, boards.c.goes_on)
    has_an_offer = sa.exists().where(
        entries.c.campaign_id == characters.c.campaign_id,
        entries.c.character == characters.c.number,
        entries.c.number > characters.c.open_roll,
        entries.c.title == RevisionKind.OFFER.value,
    )
    offered = live.join(characters, characters.c.campaign_id == campaigns.c.id).where(characters.c.away, has_an_offer)
    found = sa.union(marked, offered)
    return [(guild_id, campaign) for guild_id, campaign in connection.execute(found)]
