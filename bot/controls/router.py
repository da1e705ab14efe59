"""From a pressed control's id to the function that handles it."""

from collections.abc import Awaitable, Callable, Iterator
from dataclasses import dataclass
from typing import Any

import discord

from bot.answering import Interaction, say
from bot.answering.faults import explain
from bot.answering.render import kept_text
from bot.cards.kit.verbs import ON_POSTED_CARD, Verb, read_custom_id
from engine.errors import Refusal


@dataclass(frozen=True)
class Press:
    interaction: Interaction
    args: tuple[str, ...]

    def number(self, position: int) -> int:
        return int(self.args[position] or 0)

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {})

    @property
    def choice(self) -> str:
        """What was picked from a menu."""
        return str(self._data["values"][0])

    @property
    def filled(self) -> dict[str, str]:
        """A form's answers, by field name."""
        inputs = (label.get("component", {}) for label in self._data["components"])
        return {each["custom_id"]: each.get("value") or "".join(each.get("values") or ()) for each in inputs if each}

    def kept(self, slot: int) -> str:
        """The text that the pressed card holds in a `Kept` block."""
        message = self.interaction.message
        shown = (each for each in _walk(message.components if message else []) if isinstance(each, discord.TextDisplay))
        return next((kept_text(each.content) for each in shown if each.id == slot), "")


def _walk(components: list[Any]) -> Iterator[discord.Component]:
    for component in components:
        yield component
        yield from _walk(getattr(component, "children", []))


Handler = Callable[[Press], Awaitable[None]]
HANDLERS: dict[Verb, Handler] = {}


def handles(verb: Verb) -> Callable[[Handler], Handler]:
    def register(handler: Handler) -> Handler:
        HANDLERS[verb] = handler
        return handler

    return register


async def route(interaction: Interaction) -> None:
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    try:
        pressed = read_custom_id(interaction.custom_id or "")
        if pressed is None:
            raise Refusal("I don't know that control. It may come from a newer release of the bot.")
        (campaign, command), message = pressed, interaction.message
        if command.verb in ON_POSTED_CARD and message and not message.flags.ephemeral and interaction.guild_id:
            game = interaction.client.game
            game.note_posted(interaction.guild_id, campaign, int(command.args[0]), message.channel.id, message.id)
        await HANDLERS[command.verb](Press(interaction, command.args))
    except Exception as error:
        await say(interaction, explain(error))
