"""One interaction, from its arrival to its answer."""

import asyncio
from collections.abc import Callable
from dataclasses import replace
from types import TracebackType
from typing import Any, Self, TypeVar

from bot.answering import render
from bot.answering.delivery import PATIENCE_SECONDS, Delivery
from bot.answering.faults import explain
from bot.answering.host import Interaction, actor_of
from bot.answering.redraw import redraw
from bot.cards.kit.parts import Form, Reply
from bot.cards.kit.verbs import read_custom_id
from bot.cards.news import news_card
from engine.errors import AlreadyHandled, Refusal, Unavailable
from engine.game import Action, Done

T = TypeVar("T")


class Exchange:
    """Inside `async with`, the interaction is acknowledged in time, and answered whatever is raised."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.host = interaction, interaction.client
        pressed = read_custom_id(interaction.custom_id or "")
        self.actor = actor_of(interaction, pressed[0] if pressed else None)
        self._committed: Done[Any] | None = None

    async def __aenter__(self) -> Self:
        self.delivery = Delivery(self.interaction)
        self._turned_away = self.host.why_not_now(self.actor.user_id)
        self.host.in_flight += 1
        return self

    async def __aexit__(self, kind: type | None, error: BaseException | None, trace: TracebackType | None) -> bool:
        try:
            await self.delivery.stop_waiting()
            if isinstance(error, Exception) and not isinstance(error, AlreadyHandled):
                await self.delivery.send(explain(error, committed=self._committed is not None))
            if self._committed:
                await self._follow_up(self._committed)
        finally:
            self.host.in_flight -= 1
        return isinstance(error, Exception)

    async def act(self, action: Action[T]) -> T:
        self.admit()
        done = await self.host.game.act(self.actor, action)
        self._committed = done
        self.delivery.campaign = done.campaign
        return done.result

    async def act_once(self, action: Action[T]) -> T:
        """For a private panel that is good for one action, however often it is tapped."""
        assert self.interaction.message
        self.actor = replace(self.actor, interaction_id=self.interaction.message.id)
        try:
            return await self.act(action)
        except AlreadyHandled:
            raise Refusal("That has been done already.") from None

    async def look(self, query: Action[T]) -> T:
        self.admit()
        done = await self.host.game.look(self.actor, query)
        self.delivery.campaign = done.campaign
        return done.result

    def admit(self) -> None:
        """`act` and `look` call this. Call it sooner before any other costly work."""
        self.delivery.campaign = self.actor.pressed_in or 0
        if self.interaction.guild_id is None:
            raise Refusal("I only play in a server's channels.")
        if self._turned_away:
            raise Refusal(self._turned_away)

    async def send(self, reply: Reply) -> None:
        await self.delivery.send(reply)

    async def _follow_up(self, done: Done[Any]) -> None:
        try:
            for news in done.news:
                await self.delivery.announce(news_card(news))
            for number in done.redraw:
                await redraw(self.delivery, self.actor, number)
        except Exception as error:
            await self.delivery.send(explain(error, committed=True))


async def act(
    interaction: Interaction, action: Action[T], present: Callable[[T], Reply], *, once: bool = False
) -> None:
    """Commit an action, and only then show its result."""
    async with Exchange(interaction) as exchange:
        await exchange.send(present(await (exchange.act_once if once else exchange.act)(action)))


async def look(interaction: Interaction, query: Action[T], present: Callable[[T], Reply]) -> None:
    async with Exchange(interaction) as exchange:
        await exchange.send(present(await exchange.look(query)))


async def say(interaction: Interaction, reply: Reply) -> None:
    async with Exchange(interaction) as exchange:
        await exchange.send(reply)


async def open_form(interaction: Interaction, query: Action[T], form: Callable[[T | None], Form]) -> None:
    """A form cannot be deferred, so if the database is slow it opens without what `query` would have filled in."""
    async with Exchange(interaction) as exchange:
        await exchange.delivery.stop_waiting()
        try:
            found: T | None = await asyncio.wait_for(exchange.look(query), PATIENCE_SECONDS)
        except (TimeoutError, Unavailable):
            found = None
        await interaction.response.send_modal(render.modal(form(found), exchange.delivery.campaign))
