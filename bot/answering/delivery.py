"""Put a reply in front of people, by whichever way Discord still allows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from functools import partial

import aiohttp
import discord

from bot.answering import render
from bot.answering.host import Interaction
from bot.cards.kit.parts import Card, Reply, look_of, notice

PATIENCE_SECONDS = 1.5  # of Discord's 3; the rest is for the network
SEND_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
_ALREADY_ACKNOWLEDGED = 40060
_Way = Callable[[Card], Awaitable[int | None]]

log = logging.getLogger(__name__)


class Delivery:
    """Answers directly when the reply is quick. A deferral fixes visibility and refusals are private, so it is too."""

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.campaign = interaction, 0
        self.new_entries: Sequence[int] = ()
        self._deferring: asyncio.Task[None] | None = None
        self._thinking = self._acknowledged_elsewhere = False
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        thinking = self.interaction.message is None  # a press can be acknowledged silently
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
            self._thinking = thinking
        except SEND_FAULTS as fault:
            log.warning("Could not acknowledge an interaction: %s", fault)
            if getattr(fault, "code", None) == _ALREADY_ACKNOWLEDGED:  # by a second delivery of this interaction
                self._thinking, self._acknowledged_elsewhere = thinking, True

    @property
    def _is_acknowledged(self) -> bool:
        return self._acknowledged_elsewhere or self.interaction.response.is_done()

    async def stop_waiting(self) -> None:
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    async def send(self, reply: Reply) -> None:
        await self.stop_waiting()
        source = self.interaction.message
        if reply.card is None:
            if not self._is_acknowledged:
                await self._acknowledge()
        elif reply.replace and source and source.flags.ephemeral:
            await self._first_that_works(reply.card, self._replace, self._whisper)
        elif reply.private:
            await self._first_that_works(reply.card, self._whisper)
        else:
            await self.announce(reply.card)
        for card in reply.notices:
            await self.announce(card)

    async def announce(self, card: Card) -> None:
        if self._thinking:
            await self._first_that_works(notice("Done. The result follows."), self._whisper)
        await self._first_that_works(card, partial(self._respond, private=False), self._post, self._whisper)

    async def _first_that_works(self, card: Card, *ways: _Way) -> None:
        for way in ways:
            try:
                message_id = await way(card)
            except SEND_FAULTS as fault:
                log.warning("Discord refused a message: %s", fault)
                if getattr(fault, "code", None) == _ALREADY_ACKNOWLEDGED:
                    return  # a retried request had got through after all
            else:
                if message_id and card.shows and self.interaction.guild_id and self.interaction.channel_id:
                    where = self.interaction.guild_id, self.campaign, card.shows, self.interaction.channel_id
                    self.interaction.client.game.note_posted(*where, message_id, first=card.shows in self.new_entries)
                    self.interaction.client.last_drawn[message_id] = look_of(card)
                return

    async def _respond(self, card: Card, *, private: bool) -> int | None:
        interaction = self.interaction
        if self._thinking and private:
            await interaction.edit_original_response(**render.message(card, self.campaign, editing=True))
            self._thinking = False
            return None
        parts = render.message(card, self.campaign)
        if self._is_acknowledged:
            return (await interaction.followup.send(**parts, ephemeral=private, wait=True)).id
        return (await interaction.response.send_message(**parts, ephemeral=private)).message_id

    async def _whisper(self, card: Card) -> None:
        await self._respond(card, private=True)

    async def _replace(self, card: Card) -> None:
        interaction, parts = self.interaction, render.message(card, self.campaign, editing=True)
        edit = interaction.edit_original_response if self._is_acknowledged else interaction.response.edit_message
        await edit(**parts)

    async def _post(self, card: Card) -> int:
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        message_id = (await channel.send(**render.message(card, self.campaign))).id
        if not self._is_acknowledged:
            await self._first_that_works(notice("Done. The result is in the channel."), self._whisper)
        return message_id
