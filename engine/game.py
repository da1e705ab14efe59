"""The engine's front door: run an action for a person, in one transaction."""

import itertools
import time
from collections.abc import AsyncIterator, Callable, Collection, Sequence
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from typing import Any, Generic, TypeVar

import sqlalchemy as sa

from engine import aftermath
from engine.actions.by_post import going_on, stalls
from engine.actions.fights import morale_actions
from engine.actions.group_rolls import resistance
from engine.actions.hooks import HOOKS
from engine.aftermath import Aftermath
from engine.errors import Question, Refusal, Unavailable
from engine.fair_queue import FairQueue
from engine.records.calls import PostedCall
from engine.records.campaign import Actor, PressedCard
from engine.records.deadlines import Due
from engine.rules.dice import Roller, fair_faces
from engine.store import deadlines as deadline_rows
from engine.store import erasure
from engine.store.campaigns import campaigns_going_on, drop_places, open_campaign, opener_of
from engine.store.cards import postings
from engine.store.cards.posted_cards import PostedCards
from engine.store.cards.postings import Posting
from engine.store.database import MAX_WAITING, Database
from engine.store.mapping import ENTRIES
from engine.store.migrate import stored_revision
from engine.store.rows import Rows
from engine.store.sqlite.pipeline import allow_an_early_commit, while_it_commits
from engine.store.sqlite.read_ahead import Opener
from engine.table import secrecy
from engine.table.table import Table

T = TypeVar("T")
Action = Callable[[Table], T]
WRITES_EACH, READS, READS_EACH = 16, 4, 2  # at once, for each server and in all
WAITING_EACH = 300
BULKY_RECORDS = 100
MOST_STEPS = 50  # transactions in which play goes on by itself after one action
_FLOODED = "This server has asked for more than I can answer at once, so nothing changed. Try again in a moment."


@dataclass(frozen=True)
class Done(Generic[T]):
    """The result of an action or a query, with what the bot must announce and redraw because of it."""

    result: T
    campaign: int
    news: list[object]  # as the table may know it
    redraw: list[int]  # entries whose posted cards are now out of date
    erased: bool
    tidy: Sequence[int] = ()  # entries whose cards may offer other buttons now
    spent_calls: Sequence[PostedCall] = ()
    logged: Sequence[int] = ()
    by_gm: bool = False
    asides: Sequence[object] = ()  # for the GM who acted, in private
    has_a_stall: bool = False  # that the GM who asked is yet to be told of, by `stalls.take_untold`
    is_bulky: bool = False  # It changed or read so much that drawing its card would hold up the event loop.
    goes_on: Sequence[going_on.Sequel] = ()  # for `Game.go_on`
    channel_id: int | None = None  # in which it acted, and where its news belongs


Meanwhile = Callable[[Done[T]], object]


class Game:
    """Runs actions and queries on a database."""

    def __init__(self, database: Database, roller: Roller = fair_faces, clock: Callable[[], float] = time.time) -> None:
        self.database, self.roller, self.clock = database, roller, clock
        self.cards = PostedCards(database)
        self._queued: dict[Opener, None] = {}  # an ordered set of the actions that have yet to read anything
        self._writes = FairQueue(slots=MAX_WAITING, each=WRITES_EACH, most_waiting=WAITING_EACH, refusal=_FLOODED)
        self._reads = FairQueue(slots=READS, each=READS_EACH, most_waiting=WAITING_EACH, refusal=_FLOODED)

    async def act(self, actor: Actor, action: Action[T], meanwhile: Meanwhile[T] | None = None) -> Done[T]:
        """Run an action in one transaction. All that it changes is on disk when this returns, or none of it is.

        `meanwhile` may be given the outcome during the wait for the disk. It must send nothing, as that can yet fail.
        """
        async with self._writes.take(actor.guild_id):
            done = await self._write(actor, action, meanwhile)
        if done.erased:
            await self.database.scrub()
        return done

    async def go_on(self, guild_id: int, done: Done[Any]) -> AsyncIterator[Done[Any]]:
        """Let play go on by itself after an action, as far as it can, and yield what each further transaction did.

        It acts as a GM who is nobody, so whoever set it off gains nothing, and loses nothing if it is refused. A step
        that is refused, fails or comes past the limit is left to a person. The first failure is raised at the end.
        """
        waiting, given_up, faults = {each.key: each for each in done.goes_on}, set(), []
        for taken in itertools.count():
            if not waiting:
                break
            step = waiting.pop(next(iter(waiting)))
            gm = nobody(guild_id, done.campaign, step.channel_id)
            try:
                if taken >= MOST_STEPS:
                    raise Refusal("Play has gone on long enough.")
                further = await self.act(gm, step.take)
            except Unavailable:  # It is still due, at the next action or start.
                break
            except Exception as error:
                faults += [] if isinstance(error, Refusal) else [error]
                given_up.add(step.key)
                with suppress(Refusal, Unavailable):
                    yield await self.act(gm, step.give_up)
            else:
                yield further
                waiting |= {each.key: each for each in further.goes_on if each.key not in given_up}
        if faults:
            raise faults[0]

    async def fights_going_on(self) -> list[tuple[int, int]]:
        """List the server and id of each campaign with a turn that has yet to play itself, as after a crash."""
        return await self.database.read(campaigns_going_on)

    async def _write(self, actor: Actor, action: Action[T], meanwhile: Meanwhile[T] | None) -> Done[T]:
        """Run an action in a transaction that also saves the server's waiting postings."""

        def work(connection: sa.Connection, posted: list[Posting]) -> Done[T]:
            done = self._run(connection, actor, action, posted)
            if meanwhile:
                while_it_commits(connection, partial(meanwhile, done))
            return done

        self._queued[opener_of(actor)] = None
        try:
            return await self.cards.write(actor.guild_id, work)
        finally:
            self._queued.pop(opener_of(actor), None)

    async def look(self, actor: Actor, query: Action[T]) -> Done[T]:
        """Run a query on a read-only snapshot."""
        async with self._reads.take(actor.guild_id):
            return await self.database.read(lambda connection: self._run(connection, actor, query, None))

    def _run(self, connection: sa.Connection, actor: Actor, action: Action[T], posted: list[Posting] | None) -> Done[T]:
        """Open the actor's campaign, run the action or query, and gather its news.

        `posted` is the postings to save with an action, and None for a query.
        """
        writing = posted is not None
        if writing:
            self._queued.pop(opener_of(actor), None)
        rows, seat = open_campaign(connection, actor, writing=writing, queued=self._queued if writing else None)
        postings.save(connection, posted or [])
        allow_an_early_commit(connection)
        if actor.pressed_in and actor.pressed_in != rows.campaign.id:
            raise Refusal("That card belongs to a campaign that has been erased or replaced.")
        if actor.pressed_card:
            _require_older_than_its_card(rows, actor.pressed_card)
        table = Table(rows, actor, seat, self.roller, self.clock(), HOOKS)
        try:
            result = action(table)
            resistance.follow_demands(table)
        except Question as question:
            # A campaign with no entry may have been created by this very transaction, which is now rolled back.
            question.campaign = rows.campaign.id if rows.campaign.last_entry else None
            raise
        after = Aftermath() if posted is None else aftermath.follow(table, posted)
        has_a_stall = stalls.follow(table)
        asides = morale_actions.offers(table)
        table.finish()
        return Done(
            result,
            rows.campaign.id,
            secrecy.where_it_belongs(table, table.news),
            list(table.redraw),
            table.erased,
            tidy=list(table.tidy),
            spent_calls=[*after.spent_calls, *table.withdrawn],
            logged=[entry.number for entry in table.entries],
            by_gm=table.is_gm,
            asides=asides,
            has_a_stall=has_a_stall,
            is_bulky=rows.count() > BULKY_RECORDS,
            goes_on=after.goes_on,
            channel_id=table.kept_to or actor.channel_id,
        )

    async def deadlines_due(self, shard_count: int, shards: Collection[int]) -> list[Due]:
        """Record that the bot is there for these shards, and list what is due on them."""
        if not await self.database.read(deadline_rows.are_in_use):
            return []
        watches = await self.database.write(lambda each: deadline_rows.beat(each, shard_count, shards, self.clock()))
        return await self.database.read(lambda each: deadline_rows.due(each, shard_count, watches))

    async def drop_places(self, guild_id: int, deleted: Collection[int]) -> None:
        """Unbind these deleted channels and categories from the server's campaigns."""
        await self.database.write(lambda connection: drop_places(connection, guild_id, deleted), guild_id)

    async def campaigns_knowing(self, user_id: int, guild_id: int | None = None) -> list[tuple[int, int]]:
        """List the server and id of each campaign that holds data on this person, in one server or in all."""
        return await self.database.read(lambda connection: erasure.campaigns_knowing(connection, user_id, guild_id))

    async def check_database(self) -> None:
        """Make one small read, which raises `Unavailable` if the database cannot be used."""
        await self.database.read(stored_revision)

    async def close(self) -> None:
        """Save the waiting postings, and close the database."""
        await self.cards.save()
        await self.database.close()


def nobody(guild_id: int, campaign: int, channel_id: int | None = None) -> Actor:
    """The GM who is nobody, as whom the bot acts when no person has asked it to."""
    return Actor(guild_id=guild_id, user_id=0, manages_server=True, channel_id=channel_id, pressed_in=campaign)


def _require_older_than_its_card(rows: Rows, card: PressedCard) -> None:
    """Refuse a press on a card that is older than the entry which now has its number.

    Numbers are used again after a backup is restored. Discord's ids rise with time, which gives that away.
    """
    entry = rows.get(ENTRIES, card.entry)
    first = rows.get(ENTRIES, entry.prompt or entry.part_of or entry.number) if entry else None
    if first and first.interaction_id and first.interaction_id > card.message_id:
        raise Refusal(f"That card is from play that a restored backup has lost. #{card.entry} is something else now.")
