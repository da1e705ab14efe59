"""One interaction, from its arrival to its answer."""

import asyncio
from collections.abc import Callable
from contextlib import AbstractAsyncContextManager, suppress
from dataclasses import replace
from functools import partial
from types import TracebackType
from typing import Any, ParamSpec, Self, TypeVar

from discord import InteractionResponseType

from bot.answering import elsewhere, install, render, requests, turn_cards
from bot.answering.announcing import announce
from bot.answering.delivery import PATIENCE_SECONDS, Delivery
from bot.answering.faults import explain
from bot.answering.host import Interaction, actor_of
from bot.answering.redraw import update_cards
from bot.kit.control import campaign_of
from bot.kit.install import out_of_reach_card
from bot.kit.parts import Card, Form, Reply
from bot.kit.questions import question_card
from bot.kit.replies import Presenter, private
from bot.kit.text import small
from engine.actions.by_post import stalls
from engine.errors import AlreadyHandled, Question, Refusal, Unavailable, listed
from engine.game import Action, Done, Meanwhile
from engine.records.campaign import Actor
from engine.table.secrecy import Seen, seen

P = ParamSpec("P")
T = TypeVar("T")
_DONE_ALREADY = "That has been done already."
_WALLED = "This was not posted, since it is about a channel that not everyone here may be able to read."
_CUT_SHORT = "I had to restart before I could answer. Check whether that took effect before you repeat it."


class Exchange:
    """Runs actions and look-ups for one interaction, and sends its replies.

    Inside `async with`, the interaction is acknowledged in time, and answered whatever is raised.

    Every result that it returns has been redacted.
    """

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.host = interaction, interaction.client
        self.actor = actor_of(interaction, campaign_of(interaction.custom_id or ""))
        self._shows_a_question = bool(self.actor.answers.picks)  # on the card that was pressed
        self._committed: Done[Any] | None = None
        self._drawn: Reply | None = None  # ahead of `present`
        self._is_bulky = False  # It has read or changed a great many records.
        self._has_a_stall = False  # to tell this GM of
        self._alone: list[Card] = []  # those whose older cards have been deleted
        self._turn_card_is_below = 0  # a message
        self._elsewhere: list[tuple[Actor, Done[Any]]] = []

    async def __aenter__(self) -> Self:
        self.delivery = Delivery(self.interaction)
        self._turned_away = self.host.why_not_now(self.actor.user_id)
        self.host.in_flight[self] = asyncio.current_task()
        return self

    async def __aexit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> bool:
        try:
            await self.delivery.stop_waiting()
            if isinstance(error, Question):
                await self._ask(error)
            elif isinstance(error, Exception) and not isinstance(error, AlreadyHandled):
                await self.delivery.send(explain(error, committed=self._committed is not None))
            elif isinstance(error, asyncio.CancelledError) and self.host.stopping:
                await self.delivery.send(explain(Refusal(_CUT_SHORT)))
            if self._committed:
                await self._follow_up(self._committed)
            await self._keep_the_turn_card_last()
            if self._has_a_stall and self.interaction.response.type is not InteractionResponseType.modal:
                await self._tell_of_stalls()
        finally:
            del self.host.in_flight[self]
        return isinstance(error, Exception)

    async def act(self, action: Action[T], presenter: Presenter[T] | None = None) -> Seen[T]:
        """Run an action and commit it. Returns its result as the actor may see it, and as the table may.

        Given the `presenter` that `present` will get, it draws the reply while the commit waits for the disk.
        """
        self.admit()
        meanwhile: Meanwhile[Seen[T]] | None = partial(self._draw_ahead, presenter) if presenter else None
        try:
            done = await self.host.game.act(self.actor, lambda table: seen(table, action(table)), meanwhile)
        except AlreadyHandled:
            if self.actor.answers.picks:  # Every answer acts under the id of the interaction that raised the question.
                raise Refusal(_DONE_ALREADY) from None
            raise
        self._committed, self._is_bulky = done, done.is_bulky
        self._has_a_stall = done.has_a_stall
        self.delivery.new_entries = done.logged
        self.delivery.campaign = done.campaign
        return done.result

    def _draw_ahead(self, presenter: Presenter[T], done: Done[Seen[T]]) -> None:
        if done.is_bulky:
            return
        with suppress(Exception):  # `present` meets the same fault, and tells of it.
            self._drawn, self.delivery.campaign = presenter(done.result), done.campaign
            if self._drawn.card:
                self.delivery.prepare(self._drawn.card)

    async def act_once(self, action: Action[T], presenter: Presenter[T] | None = None) -> Seen[T]:
        """Run an action at most once for the pressed message, however often that private panel is tapped."""
        assert self.actor.pressed_message
        self.actor = replace(self.actor, interaction_id=self.actor.pressed_message)
        try:
            return await self.act(action, presenter)
        except AlreadyHandled:
            raise Refusal(_DONE_ALREADY) from None

    async def look(self, query: Action[T]) -> Seen[T]:
        """Run a query. Returns its result as the actor may see it, and as the table may."""
        self.admit()
        done = await self.host.game.look(self.actor, lambda table: seen(table, query(table)))
        self.delivery.campaign = done.campaign
        self._is_bulky |= done.is_bulky
        self._has_a_stall = done.has_a_stall
        if done.campaign and not self.actor.pressed_in:  # Later steps stay in it, even if the channel is rebound.
            self.actor = replace(self.actor, pressed_in=done.campaign)
        return done.result

    async def save_postings(self) -> None:
        """Save where the server's newest cards were posted, so that a query can find them or link to them."""
        self.admit()
        await self.host.game.cards.save(self.actor.guild_id)

    async def crunch(self, work: Callable[P, T], *args: P.args, **options: P.kwargs) -> T:
        """Compute off the event loop, and outside any transaction."""
        self.admit()
        return await self.host.crunch(self.actor.guild_id, partial(work, *args, **options))

    async def present(self, presenter: Presenter[T], result: Seen[T]) -> None:
        """Draw a result and send it. A bulky one is drawn off the event loop."""
        reply, self._drawn = self._drawn, None
        reply = reply or (await asyncio.to_thread(presenter, result) if self._is_bulky else presenter(result))
        if result.is_walled and self._committed and reply.card and reply.private:
            reply = replace(reply, card=replace(reply.card, blocks=[*reply.card.blocks, small(_WALLED)]))
        await self.send(reply)

    def long_job(self) -> AbstractAsyncContextManager[None]:
        """Wait for a turn at work that takes seconds, with `async with`. A server has one such job at a time."""
        self.admit()
        return self.host.long_jobs.take(self.actor.guild_id)

    def admit(self) -> None:
        """Raise `Refusal` if the bot can't take this interaction here or now.

        `act` and `look` call this; call it sooner before any other costly work.
        """
        self.delivery.campaign = self.actor.pressed_in or 0
        if self.interaction.guild_id is None:
            raise Refusal("I only play in a server's channels.")
        if install.in_locked_thread(self.interaction):  # Discord may take no answer at all there.
            raise Refusal("This thread is locked, so nothing changed. Unlock it, or play in another.")
        if self._turned_away:
            raise Refusal(self._turned_away)

    def also_update(self, actor: Actor, done: Done[Any]) -> None:
        """After the reply, publish what this interaction did apart from its own action, as in another campaign."""
        self._elsewhere.append((actor, done))

    async def send(self, reply: Reply) -> None:
        """Send a reply.

        After a tap on an answer, the first reply replaces the question's card, or leaves a receipt there if it cannot.
        """
        if self._shows_a_question:
            self._shows_a_question = False
            if reply.private and reply.card and reply.card.tone is not None:
                reply = replace(reply, replace=True)
            else:
                await self.delivery.send(Reply(Card([small("Answered.")]), private=True, replace=True))
        await self.delivery.send(reply)

    def can_ask(self, question: Question) -> bool:
        """Whether one card has room for both the question and the request that an answer runs again."""
        card = self._question_card(question)
        return render.room_for_text(card) >= len(str(card.blocks[0]))

    def _question_card(self, question: Question) -> Card:
        request = requests.as_link(requests.request_of(self.interaction), self.actor.guild_id, self.actor.channel_id)
        return question_card(question, request)

    async def _ask(self, question: Question) -> None:
        if not self.can_ask(question):
            too_long = f"What you typed is too long for me to hold while I ask. Shorten it. {question}"
            await self.delivery.send(explain(Refusal(f"{too_long} ({listed(question.labels)})")))
            return
        self.delivery.campaign = question.campaign or self.delivery.campaign
        await self.send(private(self._question_card(question)))

    async def _follow_up(self, done: Done[Any]) -> None:
        """After the reply, post the action's news and turn cards, and update the cards that it put out of date."""
        try:
            await announce(self.host, self.delivery.announce_in, done, done.channel_id)
            self.host.reach.survey(self.interaction)
            every = [done, *await self._go_on(done)]
            for fight in turn_cards.called_for(every):  # These go last, so as to be at the bottom.
                self.delivery.resume_waiting()
                await turn_cards.place(self.host, self._onlooker, fight, self._post_turn_card)
            await self.delivery.leave_nothing_unanswered()
            await self._keep_the_turn_card_last()
            for lost in [card for each in every for card in await update_cards(self.host, self.actor, each)]:
                await self.delivery.announce(lost)
            for actor, each in self._elsewhere:
                await elsewhere.publish(self.host, actor, each)
            for aside in done.asides:
                await self.delivery.send(private(self.host.cards.news(aside)))
            if done.by_gm and self.host.reach.is_news_to_the_gm(self.actor.channel_id or 0):
                await self.delivery.send(private(out_of_reach_card(install.examine(self.interaction))))
        except Exception as error:
            await self.delivery.send(explain(error, committed=True))

    async def _go_on(self, done: Done[Any]) -> list[Done[Any]]:
        """Let play go on by itself after an action, and post what it does."""
        every = []
        if done.goes_on:
            self.delivery.resume_waiting()
        try:
            async for further in self.host.game.go_on(self.actor.guild_id, done):
                self.delivery.new_entries = [*self.delivery.new_entries, *further.logged]
                every.append(further)
                await announce(self.host, self.delivery.announce_in, further, further.channel_id)
                self.delivery.resume_waiting()
        except Exception as error:  # The turn card must still follow, so that the GM can take over.
            await self.delivery.send(explain(error, committed=True))
        return every

    async def _tell_of_stalls(self) -> None:
        """Tell a GM, once and in private, why deadlines have stopped."""
        with suppress(Refusal, Unavailable):  # Their next command tries again.
            done = await self.host.game.act(replace(self._onlooker, interaction_id=None), stalls.take_untold)
            if done.result:
                await self.delivery.send(private(self.host.cards.news(done.result)))

    @property
    def _onlooker(self) -> Actor:
        """The actor, for reading the cards of the campaign that has answered them."""
        return replace(self.actor, pressed_in=self.delivery.campaign, pressed_card=None)

    async def _post_turn_card(self, channel_id: int | None, card: Card) -> bool:
        self._alone.append(card)
        is_posted = await self.delivery.announce_in(channel_id, card)
        self._turn_card_is_below = self.delivery.last_message
        return is_posted

    async def _keep_the_turn_card_last(self) -> None:
        """Leave one card of the channel's fight, below whatever this interaction has posted."""
        with suppress(Unavailable):  # The next card catches up.
            for card in self.delivery.posted:
                if card.one_of_a_kind and isinstance(card.shows, int) and not any(card is each for each in self._alone):
                    self._alone.append(card)
                    await turn_cards.keep_alone(self.host, self._onlooker, card.shows)
            campaign, fight = self.host.fights_shown.get(self.actor.channel_id or 0, (None, 0))
            if campaign == self.delivery.campaign and self.delivery.last_message > self._turn_card_is_below:
                below = self._turn_card_is_below = self.delivery.last_message
                await turn_cards.place(self.host, self._onlooker, fight, self._post_turn_card, below=below)


async def act(interaction: Interaction, action: Action[T], present: Presenter[T], *, once: bool = False) -> None:
    """Commit an action, and only then show its result."""
    async with Exchange(interaction) as exchange:
        await exchange.present(present, await (exchange.act_once if once else exchange.act)(action, present))


async def look(interaction: Interaction, query: Action[T], present: Presenter[T]) -> None:
    """Run a query, and show its result."""
    async with Exchange(interaction) as exchange:
        await exchange.present(present, await exchange.look(query))


async def say(interaction: Interaction, reply: Reply) -> None:
    """Send a reply that needs nothing from the database."""
    async with Exchange(interaction) as exchange:
        await exchange.send(reply)


async def open_form(
    interaction: Interaction, query: Action[T], form: Callable[[T | None], Form], *, reads_postings: bool = False
) -> None:
    """Open a form, filled in from what `query` finds.

    A form cannot be deferred, so if the database is slow `form` is given None. `reads_postings` is for a query that
    finds an entry by its message, which may be too new to have been saved.
    """
    async with Exchange(interaction) as exchange:
        await exchange.delivery.stop_waiting()
        try:
            async with asyncio.timeout(PATIENCE_SECONDS):
                if reads_postings:
                    await asyncio.shield(exchange.host.game.cards.save(exchange.actor.guild_id))
                found: T | None = (await exchange.look(query)).by_actor
        except (TimeoutError, Unavailable):
            found = None
        await interaction.response.send_modal(render.modal(form(found), exchange.delivery.campaign, interaction.id))
