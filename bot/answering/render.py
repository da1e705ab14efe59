"""Cards and forms as discord.py objects, within Discord's limits.

Every view is stopped before it is sent, so discord.py keeps none of them: presses are routed by their ids alone.
"""

import io
from typing import Any

import discord
from discord import ui

from bot.cards.kit.parts import Block, Card, Field, Form, Menu, Option, Rule, StoredLink, StoredText, Upload
from bot.ids.control import fresh_form_id

CONTENT_LIMIT = 2000
TEXT_LIMIT = 4000
MOST_OPTIONS = 25
ROW_WIDTH = 5
NO_PINGS = discord.AllowedMentions.none()
_FENCE, _BACKTICK_STAND_IN = "```", "ˋ"


def clipped(text: str, limit: int) -> str:
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def message(card: Card, campaign: int, *, editing: bool = False) -> dict[str, Any]:
    """Arguments for any of discord.py's ways to send or edit a message. Only new, ordinary text pings."""
    parts: dict[str, Any] = {"allowed_mentions": NO_PINGS}
    if card.tone is None and (card.ping_users or card.ping_roles) and not editing:
        users, roles = ([discord.Object(each) for each in ids[:100]] for ids in (card.ping_users, card.ping_roles))
        parts["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, users=users, roles=roles, replied_user=False
        )
    if card.tone is None:
        return parts | _ordinary(card, campaign)
    blocks = _within_text_limit([block for block in card.blocks if block])
    view = ui.LayoutView(timeout=None)
    view.add_item(
        ui.Container(*(item for block in blocks for item in _items(block, campaign)), accent_colour=int(card.tone))
    )
    view.stop()
    files = [discord.File(io.BytesIO(each.data), each.filename) for each in blocks if isinstance(each, Upload)]
    if files:
        parts["attachments" if editing else "files"] = files
    return parts | {"view": view}


def without_controls() -> dict[str, Any]:
    """Arguments for an edit that leaves ordinary text as it is."""
    return {"view": None, "allowed_mentions": NO_PINGS}


def _ordinary(card: Card, campaign: int) -> dict[str, Any]:
    text, *controls = card.blocks
    view = ui.View(timeout=None)
    for block in controls:
        for item in [_menu(block, campaign)] if isinstance(block, Menu) else _buttons(block, campaign):
            view.add_item(item)
    view.stop()
    return {"content": clipped(str(text), CONTENT_LIMIT)} | ({"view": view} if controls else {})


def room_for_text(card: Card) -> int:
    if card.tone is None:
        return CONTENT_LIMIT
    return TEXT_LIMIT - sum(len(_held(block)) for block in card.blocks if isinstance(block, StoredText))


def _within_text_limit(blocks: list[Block]) -> list[Block]:
    """The last guard: shorten the longest text until the card fits."""
    texts = {position: block for position, block in enumerate(blocks) if isinstance(block, str)}
    held = sum(len(_held(block)) for block in blocks if isinstance(block, StoredText))
    while texts and (excess := held + sum(map(len, texts.values())) - TEXT_LIMIT) > 0:
        longest = max(texts, key=lambda position: len(texts[position]))
        if len(texts[longest]) < 4:
            break
        texts[longest] = clipped(texts[longest], max(len(texts[longest]) - excess, len(texts[longest]) // 2))
    return [texts.get(position, block) for position, block in enumerate(blocks)]


def _items(block: Block, campaign: int) -> list[ui.Item[ui.LayoutView]]:
    match block:
        case str():
            return [ui.TextDisplay(block)]
        case Rule():
            return [ui.Separator()]
        case StoredText():
            return [ui.TextDisplay(_held(block), id=block.slot)]
        case Upload(description=""):
            return [ui.File(f"attachment://{block.filename}")]
        case Upload():
            picture = discord.MediaGalleryItem(f"attachment://{block.filename}", description=block.description[:256])
            return [ui.MediaGallery(picture)]
        case Menu():
            return [ui.ActionRow(_menu(block, campaign))]
    buttons = _buttons(block, campaign)
    return [ui.ActionRow(*buttons[start : start + ROW_WIDTH]) for start in range(0, len(buttons), ROW_WIDTH)]


def _menu(menu: Menu, campaign: int) -> ui.Item[Any]:
    options = [_option(each) for each in menu.options[:MOST_OPTIONS]]
    return ui.Select(custom_id=menu.control.custom_id(campaign), placeholder=menu.placeholder, options=options)


def _buttons(row: Block | None, campaign: int) -> list[ui.Item[Any]]:
    return [
        ui.Button(
            label=clipped(each.label, 80),
            custom_id=each.control.custom_id(campaign),
            style=discord.ButtonStyle[each.style],
            disabled=each.disabled,
        )
        for each in (row if isinstance(row, list) else ())
    ]


def _option(option: Option) -> discord.SelectOption:
    description = clipped(option.description, 100) or None
    return discord.SelectOption(
        label=clipped(option.label, 100), value=option.value, description=description, default=option.chosen
    )


def _held(kept: StoredText) -> str:
    if isinstance(kept, StoredLink):
        return f"-# {kept.label} [{kept.name}](<{kept.text}>)"
    return f"-# {kept.label}\n{_FENCE}\n{kept.text.replace('`', _BACKTICK_STAND_IN)}\n{_FENCE}"


def kept_text(shown: str) -> str:
    """The text of a `StoredText`, from the message that shows it."""
    if not shown.endswith(_FENCE):
        return shown.partition("](<")[2].removesuffix(">)")
    return shown.split(_FENCE)[1].strip("\n").replace(_BACKTICK_STAND_IN, "`")


def modal(form: Form, campaign: int, interaction_id: int) -> ui.Modal:
    built = ui.Modal(title=clipped(form.title, 45), custom_id=fresh_form_id(form.control, campaign, interaction_id))
    for field in form.fields:
        built.add_item(ui.Label(text=field.label, description=field.hint or None, component=_input(field)))
    built.stop()
    return built


def _input(field: Field) -> ui.Item[ui.Modal]:
    if field.options:
        options = [_option(each) for each in field.options[:MOST_OPTIONS]]
        return ui.Select(custom_id=field.name, options=options, required=field.required, min_values=int(field.required))
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.max_length > 1000 else discord.TextStyle.short,
        default=field.value or None,
        placeholder=clipped(field.placeholder, 100) or None,
        max_length=field.max_length,
        required=field.required,
    )
