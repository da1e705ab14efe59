"""From a pressed control's id to the function that handles it."""

from collections.abc import Awaitable, Callable
from dataclasses import dataclass
from typing import Any, TypeVar

import discord

from bot.answering import Interaction, say
from bot.answering.faults import explain
from bot.answering.requests import request_of
from bot.kit.control import Control, campaign_of, read_custom_id
from engine.errors import Refusal


@dataclass(frozen=True)
class Press:
    """A press of a button, a pick from a menu, or a form that was sent."""

    interaction: Interaction

    @property
    def _data(self) -> dict[str, Any]:
        return dict(self.interaction.data or {})

    @property
    def choice(self) -> str:
        """What was picked from a menu."""
        return str(self._data["values"][0])

    @property
    def choices(self) -> list[str]:
        """All that was picked from a menu that takes several. It is empty for a button."""
        return [str(each) for each in self._data.get("values", ())]

    @property
    def filled(self) -> dict[str, str]:
        """A form's answers, by field name. Several picks from a menu have commas between."""
        inputs = (label.get("component", {}) for label in self._data["components"])
        return {each["custom_id"]: each.get("value") or ",".join(each.get("values") or ()) for each in inputs if each}

    def kept(self, slot: int) -> str:
        """The text that the pressed card holds in a `StoredText`."""
        return request_of(self.interaction).kept.get(slot, "")


C = TypeVar("C", bound=Control)
Handler = Callable[[Press, C], Awaitable[None]]
HANDLERS: dict[type[Control], Handler[Any]] = {}


def handles(control: type[C]) -> Callable[[Handler[C]], Handler[C]]:
    """Register the decorated function as the handler of this control."""

    def register(handler: Handler[C]) -> Handler[C]:
        HANDLERS[control] = handler
        return handler

    return register


async def route(interaction: Interaction) -> None:
    """Handle an interaction if it is a press or a form, and tell the person of any error."""
    if interaction.type not in (discord.InteractionType.component, discord.InteractionType.modal_submit):
        return
    try:
        await dispatch(interaction, interaction.custom_id or "")
    except Exception as error:
        await say(interaction, explain(error))


async def dispatch(interaction: Interaction, custom_id: str) -> None:
    """Read a control from its id, and call its handler."""
    control = read_custom_id(custom_id)
    if control is None:
        raise Refusal("I don't know that control. It may come from a newer release of the bot.")
    if control.on_its_card:
        _note_card(interaction, entry=next(iter(vars(control).values())))
    await HANDLERS[type(control)](Press(interaction), control)


def _note_card(interaction: Interaction, entry: int) -> None:
    """Record that the pressed message is this entry's card, so that it can be redrawn."""
    message, campaign = interaction.message, campaign_of(interaction.custom_id or "")
    if message and not message.flags.ephemeral and interaction.guild_id and campaign:
        interaction.client.game.cards.note(interaction.guild_id, campaign, entry, message.channel.id, message.id)
