"""Put a portrait beside a card's first text."""

from typing import Any

from discord import ComponentType

from bot.kit.parts import Thumbnail

FILENAME = "portrait.webp"
MOST_COMPONENTS = 40
_BESIDES_THE_CARDS_OWN = 3  # the container, the section and the thumbnail
Component = dict[str, Any]


def has_room(inside: list[Component]) -> bool:
    """Whether a card starts with text, and has few enough components to take a portrait too."""
    count = sum(1 + len(each.get("components", ())) for each in inside)
    return inside[0]["type"] == ComponentType.text_display.value and count + _BESIDES_THE_CARDS_OWN <= MOST_COMPONENTS


def beside(text: Component, portrait: Thumbnail) -> Component:
    """Wrap a text component in a section that shows the portrait beside it."""
    thumbnail = {
        "type": ComponentType.thumbnail.value,
        "media": {"url": f"attachment://{FILENAME}"},
        "description": portrait.description,
    }
    return {"type": ComponentType.section.value, "components": [text], "accessory": thumbnail}
