"""Keep track of where cards were posted, with no commit for each one."""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import partial
from typing import TypeVar

import sqlalchemy as sa

from engine.errors import Unavailable
from engine.records.calls import Call
from engine.store.cards import postings
from engine.store.cards.postings import Posting
from engine.store.database import Database

T = TypeVar("T")


class PostedCards:
    """Holds each server's new postings until a transaction can take them along."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._unsaved: dict[int, list[Posting]] = {}  # by server
        self._being_saved: dict[int, asyncio.Event] = {}

    async def write(self, guild_id: int, work: Callable[[sa.Connection, list[Posting]], T]) -> T:
        """Run a transaction that saves the server's waiting postings. They wait again if it fails."""
        if saving := self._being_saved.get(guild_id):  # Otherwise the action could miss a card that it changes.
            await saving.wait()
        posted = self._unsaved.pop(guild_id, [])
        try:
            return await self._database.write(lambda connection: work(connection, posted), guild_id)
        except Exception:
            if posted:
                self._unsaved.setdefault(guild_id, [])[:0] = posted
            raise

    def note(
        self, guild_id: int, campaign: int, entry: int | Call, channel_id: int, message_id: int, *, first: bool = False
    ) -> None:
        """Remember where a card is. It is saved with that server's next action, or by `save`."""
        waiting = self._unsaved.setdefault(guild_id, [])
        if (posting := Posting(campaign, entry, channel_id, message_id, first)) not in waiting:
            waiting.append(posting)

    async def save(self, guild_id: int | None = None) -> None:
        """Save where one server's cards were posted, or every server's. If that fails they wait for the next save."""
        with suppress(Unavailable):
            if guild_id is None:
                await self._save_all()
            elif guild_id in self._unsaved or guild_id in self._being_saved:
                await self.write(guild_id, postings.save)

    async def _save_all(self) -> None:
        """Save all servers' waiting postings in one transaction. They wait again if it fails."""
        taken, self._unsaved, saved = self._unsaved, {}, asyncio.Event()
        self._being_saved = dict.fromkeys(taken, saved)
        try:
            if posted := [each for waiting in taken.values() for each in waiting]:
                await self._database.write(partial(postings.save, postings=posted))
        except BaseException:
            for guild_id, waiting in taken.items():
                self._unsaved.setdefault(guild_id, [])[:0] = waiting
            raise
        finally:
            self._being_saved = {}
            saved.set()

    async def keep_newest(
        self, guild_id: int, campaign: int, entry: int, pinged: Collection[int] = (), as_of: int = 0
    ) -> list[tuple[int, int]]:
        """Give the channel and message of each of an entry's older cards, for the caller to delete and then forget.

        `pinged` is those whom it need not ping again for any entry up to `as_of`.
        """

        def keep(connection: sa.Connection, posted: list[Posting]) -> list[tuple[int, int]]:
            postings.save(connection, posted)
            if pinged:
                postings.forget_pings(connection, campaign, entry, pinged, as_of)
            return postings.keep_newest(connection, campaign, entry)

        return await self.write(guild_id, keep)

    async def forget(self, guild_id: int, campaign: int, entry: int, deleted: list[int], as_of: int) -> None:
        """Forget an entry's deleted messages, and that its card was due for any entry up to `as_of`."""
        await self._database.write(lambda each: postings.forget(each, campaign, entry, deleted, as_of), guild_id)

    async def note_due(self, guild_id: int, campaign: int, fight: int, channel_id: int, as_of: int) -> None:
        """Record that a fight's card has yet to be posted in a channel."""
        await self._database.write(lambda each: postings.note_due(each, campaign, fight, channel_id, as_of), guild_id)

    async def fights_in_play(self) -> list[postings.FightInPlay]:
        """List every server's running fights that have a card, and any fight whose card is due."""
        return await self._database.read(postings.fights_in_play)
