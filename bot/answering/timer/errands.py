"""Do what is due in one channel. Each step is a transaction, so any process can take over from any other."""

import asyncio
import hashlib
import logging
from collections.abc import Callable, Collection
from contextlib import suppress
from dataclasses import replace
from functools import partial
from typing import Concatenate, ParamSpec, TypeVar

from bot.answering import elsewhere, turn_cards
from bot.answering.delivery import SEND_FAULTS, post_in
from bot.answering.host import Host
from bot.answering.places import CachedServer
from bot.answering.timer import channels
from bot.kit.pings import REMINDING
from bot.kit.times import relative
from engine.actions.by_post import expiry, reminders, stalls
from engine.actions.by_post.reminders import Claim
from engine.actions.overview import untold
from engine.errors import Refusal, Unavailable
from engine.game import nobody
from engine.records.deadlines import Due, Why
from engine.table.table import Table

P = ParamSpec("P")
T = TypeVar("T")
POST_SECONDS = 60  # A post must end well before its claim runs out, or two processes could be making it.
MOST_BLIND_POSTS = 2  # of one reminder, where the bot can't look whether an earlier one got through
NONCE_LENGTH = 25

log = logging.getLogger(__name__)


class Errand:
    """The timer's work in one channel of one campaign."""

    def __init__(self, host: Host, due: Due) -> None:
        self._host, self._due, self._watch = host, due, due.watch
        server = CachedServer(host.get_guild(due.guild_id))
        self._actor = replace(nobody(due.guild_id, due.campaign, due.channel_id), server=server)

    async def run(self) -> None:
        """Do it all. No fault gets out, and one that would only come again stops this channel's deadlines."""
        try:
            while self._due.to_tell and (answer := await self._step(untold.claim, self._watch)):
                await self._tell_again(*answer)
            if self._due.to_answer:
                await self._answer()
            while self._due.to_remind and (claim := await self._step(reminders.claim, self._watch)):
                await self._remind(claim)
        except (Refusal, Unavailable) as fault:  # The campaign has gone, or its server or the database is too busy.
            log.warning("The deadlines of campaign %d wait for the next check: %s", self._due.campaign, fault)
        except Exception:
            log.exception("The deadlines of campaign %d failed, and are stopped in that channel", self._due.campaign)
            with suppress(Refusal, Unavailable):
                await self._stop(Why.BUG)

    async def _step(self, step: Callable[Concatenate[Table, P], T], *args: P.args, **options: P.kwargs) -> T:
        """Run a step, post its news, and redraw the cards that it put out of date."""
        done = await self._host.game.act(self._actor, lambda table: step(table, *args, **options))
        await elsewhere.publish(self._host, self._actor, done)
        return done.result

    async def _stop(self, why: Why) -> None:
        await self._step(stalls.stop_here, why)

    def _why(self, fault: BaseException) -> Why | None:
        log.info("Discord refused the timer in campaign %d: %r", self._due.campaign, fault)
        return channels.why_refused(self._host, self._due.guild_id, fault)

    async def _remind(self, claim: Claim) -> None:
        try:
            async with asyncio.timeout(POST_SECONDS):
                message_id = await self._post_unless_posted(claim)
        except SEND_FAULTS as fault:
            if why := self._why(fault):
                await self._stop(why)
            return
        if message_id is None:
            await self._stop(Why.DISCORD)
            return
        await self._step(reminders.record, claim, self._watch)
        await turn_cards.move_below(self._host, self._actor, message_id)

    async def _post_unless_posted(self, claim: Claim) -> int | None:
        """Return the message that holds a reminder, or None if another post might be one too many."""
        host, due, card = self._host, self._due, self._host.cards.news(claim.reminder)
        if claim.tries > 1:
            lately = await channels.said_lately(host, due.channel_id)
            if lately is None and claim.tries > MOST_BLIND_POSTS:
                return None
            if found := next((each for each in lately or () if _is_an_earlier_try(each.text, claim)), None):
                return found.message_id
        # Discord drops a message whose nonce it has seen in the last few minutes.
        nonce = hashlib.sha256(f"{due.campaign} {claim.identity}".encode()).hexdigest()[:NONCE_LENGTH]
        return await post_in(host, due.guild_id, due.campaign, due.channel_id, card, nonce=nonce)

    async def _answer(self) -> None:
        try:
            async with asyncio.timeout(POST_SECONDS):
                why = await channels.why_shut(self._host, self._due.guild_id, self._due.channel_id)
        except SEND_FAULTS as fault:
            if (why := self._why(fault)) is None:
                await self._step(expiry.postpone, self._watch)
                return
        if why:
            await self._stop(why)
            return
        if head := await self._step(expiry.answer, self._watch):
            await self._step(untold.finish, head)

    async def _tell_again(self, head: int, missing: Collection[int]) -> None:
        """Post whatever an answer led to that its channel lacks, and let play go on from there."""
        host, due = self._host, self._due
        try:
            lately = await channels.said_lately(host, due.channel_id)
        except SEND_FAULTS as fault:
            if why := self._why(fault):
                await self._step(untold.give_up, head)
                await self._stop(why)
            return
        note_posted = partial(host.game.cards.note, due.guild_id, due.campaign)
        for each in reversed(lately or ()):
            if (entry := each.entry_shown(due.campaign)) and entry in missing:
                note_posted(entry, due.channel_id, each.message_id)
        await self._step(untold.retell, head)
        await turn_cards.catch_up(host, only=due.campaign)
        await self._step(untold.finish, head)


def _is_an_earlier_try(text: str, claim: Claim) -> bool:
    return text.startswith(REMINDING) and all(
        any(relative(each) in text for each in said) for said in claim.said_before
    )
