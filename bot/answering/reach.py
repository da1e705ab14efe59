"""The channels that the bot cannot see into, and its other way to edit a card there: the interaction that made it."""

from collections.abc import Awaitable, Callable
from typing import Any

import discord
from cachetools import LRUCache, TTLCache

from bot.answering import install

TOKEN_SECONDS = 14 * 60  # of Discord's 15
SHUT_SECONDS = 60  # Discord blocks a host that is refused too often.
REMEMBERED = 5000
Editor = Callable[..., Awaitable[object]]


class Reach:
    """Remembers which channels refuse the bot, and how a card in one can still be edited."""

    def __init__(self, clock: Callable[[], float]) -> None:
        self.editors: TTLCache[int, Editor] = TTLCache(REMEMBERED, TOKEN_SECONDS, clock)  # by message
        self.deleters: TTLCache[int, Editor] = TTLCache(REMEMBERED, TOKEN_SECONDS, clock)
        self._shut: TTLCache[int, bool] = TTLCache(REMEMBERED, SHUT_SECONDS, clock)  # by channel
        self._without_files: LRUCache[int, bool] = LRUCache(REMEMBERED)  # by channel
        self._gm_was_told: LRUCache[int, bool] = LRUCache(REMEMBERED)  # by channel; False while there is news to tell

    def is_shut(self, channel_id: int | None) -> bool:
        """Whether the channel has lately refused the bot."""
        return channel_id in self._shut

    def shut(self, channel_id: int) -> None:
        """Note that the channel refuses the bot, so that it is not tried again for a while."""
        self._shut[channel_id] = True
        self._gm_was_told.setdefault(channel_id, False)

    def takes_files(self, channel_id: int) -> bool:
        """Whether the bot may attach files in the channel, as far as the last interaction there told."""
        return channel_id not in self._without_files

    def survey(self, interaction: discord.Interaction[Any]) -> None:
        """Note what an interaction tells of the bot's access to its channel, which saves a refused request."""
        if interaction.channel_id is None:
            return
        if interaction.app_permissions.attach_files:
            self._without_files.pop(interaction.channel_id, None)
        else:
            self._without_files[interaction.channel_id] = True
        if not install.sees_channel(interaction):
            self.shut(interaction.channel_id)
        elif interaction.channel_id in self._gm_was_told and not install.in_private_thread(interaction):
            self._shut.pop(interaction.channel_id, None)
            del self._gm_was_told[interaction.channel_id]

    def keep(
        self, interaction: discord.Interaction[Any], message_id: int, editor: Editor, deleter: Editor | None = None
    ) -> None:
        """Remember how to edit and delete a message through its interaction.

        That holds the whole interaction in memory, so it is done only where the channel may refuse the bot.
        """
        if not install.sees_channel(interaction) or install.in_private_thread(interaction):
            self.editors[message_id] = editor
            if deleter:
                self.deleters[message_id] = deleter

    def is_news_to_the_gm(self, channel_id: int) -> bool:
        """Whether a GM has yet to be told that this channel is shut. It returns True only once."""
        if self._gm_was_told.get(channel_id, True) or not self.is_shut(channel_id):
            return False
        self.gm_knows(channel_id)
        return True

    def gm_knows(self, channel_id: int) -> None:
        """Note that a GM has been told that this channel is shut."""
        self._gm_was_told[channel_id] = True
