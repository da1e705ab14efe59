"""Put a reply in front of people, by whichever way Discord still allows."""

import asyncio
import logging
from collections.abc import Awaitable, Callable, Sequence
from contextlib import suppress
from functools import partial
from itertools import product
from typing import Any

import aiohttp
import discord

from bot.answering import gm_pings, install, render
from bot.answering.host import Host, Interaction
from bot.answering.reach import Editor
from bot.kit.parts import Card, Reply, look_of, notice
from bot.kit.pings import ping_line
from bot.kit.uploads import has_upload, without_pictures, without_uploads

PATIENCE_SECONDS = 1.5  # Discord allows 3, and the rest is left for the network.
SEND_FAULTS = (discord.HTTPException, aiohttp.ClientError, OSError)
MISSING_ACCESS, _ALREADY_ACKNOWLEDGED = 50001, 40060
_Way = Callable[[Card], Awaitable[int | None]]

log = logging.getLogger(__name__)


class Delivery:
    """Sends one interaction's replies.

    A quick reply answers it directly. Otherwise it is deferred in private, since a deferral fixes who sees the answer
    and a refusal must be private.
    """

    def __init__(self, interaction: Interaction) -> None:
        self.interaction, self.campaign = interaction, 0
        self.new_entries: Sequence[int] = ()
        self._deferring: asyncio.Task[None] | None = None
        self._thinking = self._acknowledged_elsewhere = False
        self._edit_private: Editor | None = None  # of the latest private card
        self._prepared: tuple[Card, dict[str, Any]] | None = None
        self.posted: list[Card] = []  # in public
        self.last_message = 0  # the newest that it has posted in the interaction's channel
        # A public answer to a private message, or to a turn card, shows as an answer to a deleted message.
        source = interaction.message
        self._follows_private = source is not None and (source.flags.ephemeral or not source.flags.components_v2)
        self._timer = asyncio.get_running_loop().call_later(PATIENCE_SECONDS, self._start_deferring)

    def _start_deferring(self) -> None:
        self._deferring = asyncio.create_task(self._acknowledge())

    async def _acknowledge(self) -> None:
        thinking = self.interaction.message is None  # A press can be acknowledged silently.
        try:
            await self.interaction.response.defer(ephemeral=True, thinking=thinking)
            self._thinking = thinking
            if source := self.interaction.message:
                self._keep_editor(source.id, self.interaction.edit_original_response)
        except SEND_FAULTS as fault:
            log.warning("Could not acknowledge an interaction: %s", fault)
            if getattr(fault, "code", None) == _ALREADY_ACKNOWLEDGED:  # A second delivery of it has answered.
                self._thinking, self._acknowledged_elsewhere = thinking, True

    @property
    def _is_acknowledged(self) -> bool:
        return self._acknowledged_elsewhere or self.interaction.response.is_done()

    async def stop_waiting(self) -> None:
        """Cancel the timer that would defer, and let any deferral that has begun finish."""
        self._timer.cancel()
        if self._deferring:
            await self._deferring

    def resume_waiting(self) -> None:
        """Defer after all, if the interaction is still unanswered when its time runs out."""
        if not (self._is_acknowledged or self._deferring):
            self._timer.cancel()
            self._timer = asyncio.get_running_loop().call_at(self._timer.when(), self._start_deferring)

    async def _acknowledge_now(self) -> None:
        if not self._is_acknowledged:
            await self._acknowledge()

    async def send(self, reply: Reply) -> None:
        """Send a reply's card in private or in public, and then its notices."""
        await self.stop_waiting()
        if reply.card is None:
            if self.interaction.message:
                await self._acknowledge_now()
        elif reply.private:
            await self._send_privately(reply.card, in_place=reply.replace)
        elif not (reply.replace and await self._first_that_works(reply.card, self._take_over)):
            await self.announce(reply.card)
        for card in reply.notices:
            await self.announce(card)

    async def revise(self, card: Card, *, may_be_lost: bool = False) -> None:
        """Show a card in place of the private one that was last sent.

        If Discord refuses the edit it is sent as a new one, unless it `may_be_lost`, as a report of progress may.
        """

        async def edit(card: Card) -> None:
            if self._edit_private:
                await self._edit_private(**self._parts(card, editing=True))

        async def edit_without_uploads(card: Card) -> None:
            await edit(without_uploads(card))

        ways: list[_Way] = [edit, edit_without_uploads] if has_upload(card) else [edit]
        if not may_be_lost:
            ways = [*(ways if self._edit_private else ()), self._whisper, self._whisper_without_uploads]
        await self._first_that_works(card, *ways)

    async def leave_nothing_unanswered(self) -> None:
        """Say "Done." in private if the interaction has had no answer, as when its news went to another channel."""
        await self.stop_waiting()
        if self._thinking or not self._is_acknowledged:
            await self._first_that_works(notice("Done."), self._whisper)

    async def announce_in(self, channel_id: int | None, card: Card) -> bool:
        """Post in that channel, or by default in this one, and say whether the channel got the card."""
        await self.stop_waiting()
        if channel_id in (None, self.interaction.channel_id):
            return await self.announce(card)
        assert channel_id and self.interaction.guild_id
        await self.leave_nothing_unanswered()
        try:
            await post_in(self.interaction.client, self.interaction.guild_id, self.campaign, channel_id, card)
        except SEND_FAULTS as fault:
            log.info("Could not post in another channel: %s", fault)
            return False
        return True

    async def _send_privately(self, card: Card, *, in_place: bool) -> None:
        """Show a card only to the person who asked. With `in_place`, it replaces the private card that was pressed."""
        source = self.interaction.message
        ways = [self._replace, self._whisper] if in_place and source and source.flags.ephemeral else [self._whisper]
        if has_upload(card):
            await self._acknowledge_now()  # Otherwise the upload would have to end within Discord's 3 seconds.
            ways.append(self._whisper_without_uploads)
        await self._first_that_works(card, *ways)
        self._follows_private = True

    async def announce(self, card: Card) -> bool:
        """Post a card for everyone, and then its ping. Returns False if it could not be posted in public."""
        reach = self.interaction.client.reach
        stands_alone = (
            self._follows_private
            and install.may_post(self.interaction)
            and not reach.is_shut(self.interaction.channel_id)
        )
        if stands_alone or has_upload(card):
            await self._acknowledge_now()  # A channel's rate limit can outlast Discord's 3 seconds too.
        if self._thinking:
            await self._first_that_works(notice("Done. The result follows."), self._whisper)
        respond = partial(self._respond, private=False)
        ways = (self._post, respond) if stands_alone else (respond, self._post)
        is_public = await self._first_that_works(card, *ways, self._whisper)
        if is_public and (ping := ping_line(card)):
            await self._first_that_works(ping, *ways)
        return is_public

    async def _first_that_works(self, card: Card, *ways: _Way) -> bool:
        """Try each way of sending a card until Discord takes it, and say whether it went out in public."""
        versions = [card]
        if (bare := without_pictures(card)) is not card:  # If they are refused, the card is sent without them.
            versions = [card, bare] if self.interaction.app_permissions.attach_files else [bare]
        for way, version in product(ways, versions):
            try:
                message_id = await way(version)
            except SEND_FAULTS as fault:
                log.warning("Discord refused a message: %s", fault)
                if getattr(fault, "code", None) == _ALREADY_ACKNOWLEDGED:  # A retried request had got through.
                    self._acknowledged_elsewhere = True
                    return True
            else:
                if message_id:
                    self._record_posted(card, message_id)
                return message_id is not None
        return False

    def _record_posted(self, card: Card, message_id: int) -> None:
        # Other interactions post a fight's card too, so even the one that started the fight may not be the first.
        is_repeated = card.one_of_a_kind or any(each.shows == card.shows for each in self.posted)
        is_first = card.shows in self.new_entries and not is_repeated
        self.posted.append(card)
        self.last_message = max(self.last_message, message_id)
        host, guild_id, channel_id = self.interaction.client, self.interaction.guild_id, self.interaction.channel_id
        if guild_id and channel_id:
            _remember(host, guild_id, self.campaign, channel_id, message_id, card, first=is_first)

    def prepare(self, card: Card) -> None:
        """Put a card into Discord's form now, for when it is sent as a new message."""
        self._prepared = card, self._parts(card)

    def _parts(self, card: Card, *, editing: bool = False) -> dict[str, Any]:
        prepared, self._prepared = self._prepared, None  # Its files can be sent only once.
        if prepared and prepared[0] is card and not editing:
            return prepared[1]
        if card.ping_gm and not editing:
            guild = self.interaction.client.get_guild(self.interaction.guild_id or 0)
            card = gm_pings.addressed(card, guild, self.interaction.app_permissions)
        finished = self.interaction.client.wording.finished(card, self.interaction.guild_id)
        return render.message(finished, self.campaign, editing=editing)

    def _keep_editor(self, message_id: int, editor: Editor, deleter: Editor | None = None) -> None:
        self.interaction.client.reach.keep(self.interaction, message_id, editor, deleter)

    async def _respond(self, card: Card, *, private: bool) -> int | None:
        """Send a card as the interaction's response, or as a follow-up if it has had one.

        Returns the id of any new message.
        """
        interaction = self.interaction
        if self._thinking and private:
            await interaction.edit_original_response(**self._parts(card, editing=True))
            self._thinking, self._edit_private = False, interaction.edit_original_response
            return None
        message_id: int | None
        editor: Editor
        deleter: Editor
        if self._is_acknowledged:
            message_id = (await interaction.followup.send(**self._parts(card), ephemeral=private, wait=True)).id
            editor = partial(interaction.followup.edit_message, message_id)
            deleter = partial(interaction.followup.delete_message, message_id)
        else:
            message_id = (await interaction.response.send_message(**self._parts(card), ephemeral=private)).message_id
            editor, deleter = interaction.edit_original_response, interaction.delete_original_response
        if private:
            self._edit_private = editor
        elif message_id and card.shows:
            self._keep_editor(message_id, editor, deleter)
        return message_id

    async def _whisper(self, card: Card) -> None:
        """Send a card as a new private message."""
        await self._respond(card, private=True)

    async def _whisper_without_uploads(self, card: Card) -> None:
        await self._whisper(without_uploads(card))

    async def _replace(self, card: Card) -> None:
        interaction = self.interaction
        edit = interaction.edit_original_response if self._is_acknowledged else interaction.response.edit_message
        await edit(**self._parts(card, editing=True))
        if interaction.message and interaction.message.flags.ephemeral:
            self._edit_private = interaction.edit_original_response

    async def _take_over(self, card: Card) -> int | None:
        """Turn the public message that was pressed into this card.

        Returns its id, or None if there is no such message.
        """
        source = self.interaction.message
        if source is None or source.flags.ephemeral:
            return None
        await self._replace(card)
        self._keep_editor(source.id, self.interaction.edit_original_response)
        return source.id

    async def _post(self, card: Card) -> int:
        """Post a card through the channel, so that it does not show as an answer to anything."""
        channel = self.interaction.client.get_partial_messageable(self.interaction.channel_id or 0)
        try:
            message_id = (await channel.send(**self._parts(card))).id
        except discord.Forbidden as fault:
            if fault.code == MISSING_ACCESS:
                self.interaction.client.reach.shut(channel.id)
            raise
        if not self._is_acknowledged:
            await self._first_that_works(notice("Done. The result is in the channel."), self._whisper)
        return message_id


async def post_in(
    host: Host, guild_id: int, campaign: int, channel_id: int, card: Card, *, nonce: str | None = None
) -> int:
    """Post through the channel, with no interaction, and return the message's id. It raises one of `SEND_FAULTS`."""
    addressed = gm_pings.addressed_in(card, host.get_guild(guild_id), channel_id)
    parts = render.message(host.wording.finished(addressed, guild_id), campaign)
    if nonce:
        parts["nonce"] = nonce
    message = await host.get_partial_messageable(channel_id).send(**parts)
    _remember(host, guild_id, campaign, channel_id, message.id, card)
    if ping := ping_line(card):
        with suppress(*SEND_FAULTS):  # The card is out, and must not be posted twice.
            await post_in(host, guild_id, campaign, channel_id, ping)
    return message.id


def _remember(
    host: Host, guild_id: int, campaign: int, channel_id: int, message_id: int, card: Card, *, first: bool = False
) -> None:
    """Record which message shows a card, so that it can be redrawn later."""
    if card.shows:
        host.game.cards.note(guild_id, campaign, card.shows, channel_id, message_id, first=first)
        host.last_drawn[message_id] = look_of(card)
