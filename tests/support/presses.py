"""Presses that no card now on the screen offers."""

import discord
from simcord.backend.serializers import message_payload


async def _press(person, message, data):
    backend = person.club.env.backend
    pressing = person.member._dispatch_interaction(
        discord.InteractionType.component.value,
        person.channel,
        data,
        extra={"message": message_payload(backend, backend.get_message(person.channel.id, message.id))},
        source_message_id=message.id,
    )
    return await person._watch(pressing, None)


async def press_control(person, control):
    """As a button on a public card of the first campaign."""
    message = (await person.do("party", public=True)).messages[0]
    return await _press(person, message, {"custom_id": control.custom_id(1), "component_type": 2})


async def tap_again(person, seen, label):
    """A button or a menu's option, as the card was first drawn."""
    for message, part in seen.first_controls:
        data = {"custom_id": part["custom_id"], "component_type": part["type"]}
        if part.get("label", "").startswith(label):
            return await _press(person, message, data)
        for option in part.get("options", ()):
            if option["label"].startswith(label):
                return await _press(person, message, data | {"values": [option["value"]]})
    raise AssertionError(f"the card never had {label}")
