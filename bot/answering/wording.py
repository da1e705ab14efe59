"""The last touches to a card's text, which need what only the client knows: names, commands' ids and emojis.

They cannot alter what users typed, since `plain` has escaped its `@` signs and backticks.
"""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from functools import partial
from typing import Any

import discord
from cachetools import LRUCache
from discord import app_commands

from bot.answering import render
from bot.answering.dice_emojis import DiceEmojis
from bot.kit.faces import as_pictures, as_text, has_dice
from bot.kit.parts import Block, Card
from bot.kit.text import QUESTION, WARNING, plain

NAMES_REMEMBERED = 20_000
_MENTION = re.compile(r"<@(\d+)>")
_COMMAND = r"/(?P<name>[a-z-]+)(?: (?P<next>[a-z-]+))?"
_COMMAND_AS_CODE = re.compile(rf"(?<!\\)`{_COMMAND}`")
# A refusal is plain text. All from its first quotation mark to its last is skipped, as what was typed may hold more.
_COMMAND_IN_A_REFUSAL = re.compile(rf"“.*”|(?<= ){_COMMAND}(?![\w/])", re.DOTALL)


class Wording:
    def __init__(self, dice: DiceEmojis) -> None:
        self._dice = dice
        self.command_ids: dict[str, int] = {}  # by full name, such as "gm setup"
        self._names: LRUCache[tuple[int | None, int], str] = LRUCache(NAMES_REMEMBERED)  # by server and user

    def learn_commands(self, registered: Iterable[app_commands.AppCommand]) -> None:
        """Remember each registered command's id, which makes its name tappable."""
        for command in registered:
            parts = [each.name for each in command.options if isinstance(each, app_commands.AppCommandGroup)]
            for name in [f"{command.name} {part}" for part in parts] or [command.name]:
                self.command_ids[name] = command.id

    def learn_names(self, interaction: discord.Interaction[Any]) -> None:
        """Remember the display names of an interaction's user, and of anyone picked in its options."""
        self._names[interaction.guild_id, interaction.user.id] = interaction.user.display_name
        data: Any = interaction.data
        resolved = data.get("resolved", {}) if data else {}
        for user_id, user in resolved.get("users", {}).items():
            nickname = resolved.get("members", {}).get(user_id, {}).get("nick")
            self._names[interaction.guild_id, int(user_id)] = nickname or user.get("global_name") or user["username"]

    def finished(self, card: Card, guild_id: int | None, *, editing: bool = False) -> Card:
        """The card with commands made tappable, unpinged people named, and dice as pictures or text."""
        pinged = () if editing else card.ping_users
        blocks = [self._finished(each, guild_id, pinged) if isinstance(each, str) else each for each in card.blocks]
        if any(isinstance(each, str) and has_dice(each) for each in blocks):
            blocks = self._with_pictures(blocks, render.room_for_text(card)) or _each_text(as_text, blocks)
        return card if blocks == card.blocks else replace(card, blocks=blocks)

    def _with_pictures(self, blocks: list[Block | None], room: int) -> list[Block | None] | None:
        """The blocks with all their dice as emojis.

        Returns None if a face has no emoji yet, or if they would not fit.
        """
        try:
            pictured = _each_text(partial(as_pictures, emojis=self._dice.by_face), blocks)
        except KeyError:
            return None
        return pictured if sum(len(each) for each in pictured if isinstance(each, str)) <= room else None

    def _finished(self, text: str, guild_id: int | None, pinged: Sequence[int]) -> str:
        if text.startswith((WARNING, QUESTION)):
            text = _COMMAND_IN_A_REFUSAL.sub(self._tappable, text)
        if "`/" in text:
            text = _COMMAND_AS_CODE.sub(self._tappable, text)
        if "<@" in text:
            text = _MENTION.sub(lambda found: self._person(guild_id, int(found[1]), pinged), text)
        return text

    def _tappable(self, found: re.Match[str]) -> str:
        name, following = found["name"], found["next"]
        if command_id := self.command_ids.get(f"{name} {following}"):
            return f"</{name} {following}:{command_id}>"
        if command_id := self.command_ids.get(name):
            return f"</{name}:{command_id}>" + (f" {following}" if following else "")
        return found[0]

    def _person(self, guild_id: int | None, user_id: int, pinged: Sequence[int]) -> str:
        """Write a user as a mention if the card pings them, and otherwise by name.

        A mention that does not ping shows as a raw id to anyone whose app has not met that user.
        """
        if user_id in pinged:
            return f"<@{user_id}>"
        if name := self._names.get((guild_id, user_id)):
            return plain(f"@{name}")
        return f"[@someone](<https://discord.com/users/{user_id}>)"


def _each_text(change: Callable[[str], str], blocks: list[Block | None]) -> list[Block | None]:
    return [change(each) if isinstance(each, str) else each for each in blocks]
