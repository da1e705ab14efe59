"""Cards and forms as Discord takes them, within its limits. Presses are routed by their ids alone."""

import io
from typing import Any

import discord
from discord import ComponentType, ui

from bot.answering import thumbnails
from bot.kit.control import fresh_form_id
from bot.kit.parts import (
    MENU_SIZE,
    Block,
    Button,
    Card,
    Field,
    Form,
    Menu,
    Option,
    Rule,
    StoredLine,
    StoredLink,
    StoredText,
    Upload,
)

CONTENT_LIMIT = 2000
TEXT_LIMIT = 4000
ROW_WIDTH = 5
NO_PINGS = discord.AllowedMentions.none()
_FENCE, _BACKTICK_STAND_IN = "```", "ˋ"
Component = dict[str, Any]


class _File(discord.File):
    """An upload whose bytes are freed as soon as it has been sent."""

    def close(self) -> None:
        super().close()
        vars(self.fp).pop("close", None)  # discord.py leaves a cycle here, which only a rare full collection frees.


class _Written(ui.LayoutView):
    """A view of components that are already in the API's own form.

    Building an object for each took a tenth of a roll's time.
    """

    def __init__(self, components: list[Component], *, is_card: bool) -> None:
        super().__init__(timeout=None)
        self._components, self._is_card = components, is_card

    def to_components(self) -> list[Component]:
        return self._components

    def has_components_v2(self) -> bool:
        return self._is_card

    def is_finished(self) -> bool:
        return True  # This stops discord.py from keeping a copy.


def clipped(text: str, limit: int) -> str:
    """Cut a text to the limit, with an ellipsis if it was longer."""
    return text if len(text) <= limit else text[: limit - 1].rstrip("\\") + "…"


def message(card: Card, campaign: int, *, editing: bool = False) -> dict[str, Any]:
    """Arguments for any of discord.py's ways to send or edit a message. Only new, ordinary text pings."""
    parts: dict[str, Any] = {"allowed_mentions": NO_PINGS}
    if card.tone is None and (card.ping_users or card.ping_roles) and not editing:
        users, roles = ([discord.Object(each) for each in ids[:100]] for ids in (card.ping_users, card.ping_roles))
        parts["allowed_mentions"] = discord.AllowedMentions(
            everyone=False, users=users, roles=roles, replied_user=False
        )
        parts["silent"] = card.is_silent
    if card.tone is None:
        return parts | _ordinary(card, campaign, editing=editing)
    blocks = _within_text_limit([block for block in card.blocks if block])
    inside = [component for block in blocks for component in _components(block, campaign)]
    container = {"type": ComponentType.container.value, "accent_color": int(card.tone), "components": inside}
    files = [_File(io.BytesIO(each.data), each.filename) for each in blocks if isinstance(each, Upload)]
    if card.portrait and thumbnails.has_room(inside):
        inside[0] = thumbnails.beside(inside[0], card.portrait)
        files.append(_File(io.BytesIO(card.portrait.webp), thumbnails.FILENAME))
    if files or editing:  # An edit that named no files would leave the old ones, such as a forgotten portrait.
        parts["attachments" if editing else "files"] = files
    return parts | {"view": _Written([container], is_card=True)}


def _ordinary(card: Card, campaign: int, *, editing: bool) -> dict[str, Any]:
    text, *controls = card.blocks
    parts: dict[str, Any] = {"content": clipped(str(text), CONTENT_LIMIT)}
    if rows := [row for block in controls for row in _components(block, campaign)]:
        parts["view"] = _Written(rows, is_card=False)
    elif editing:
        parts["view"] = None
    return parts


def room_for_text(card: Card) -> int:
    """How many characters of text a card can show, beside its stored text."""
    if card.tone is None:
        return CONTENT_LIMIT
    return TEXT_LIMIT - sum(len(_shown_as(block)) for block in card.blocks if isinstance(block, StoredText))


def _within_text_limit(blocks: list[Block]) -> list[Block]:
    """Shorten the longest text until the card fits Discord's limit.

    Cards budget their own text, so this is a last guard.
    """
    texts = {position: block for position, block in enumerate(blocks) if isinstance(block, str)}
    held = sum(len(_shown_as(block)) for block in blocks if isinstance(block, StoredText))
    while texts and (excess := held + sum(map(len, texts.values())) - TEXT_LIMIT) > 0:
        longest = max(texts, key=lambda position: len(texts[position]))
        if len(texts[longest]) < 4:
            break
        texts[longest] = clipped(texts[longest], max(len(texts[longest]) - excess, len(texts[longest]) // 2))
    return [texts.get(position, block) for position, block in enumerate(blocks)]


def _components(block: Block | None, campaign: int) -> list[Component]:
    match block:
        case str():
            return [{"type": ComponentType.text_display.value, "content": block}]
        case list():
            buttons = [_button(each, campaign) for each in block]
            return [_row(buttons[start : start + ROW_WIDTH]) for start in range(0, len(buttons), ROW_WIDTH)]
        case Rule():
            return [{"type": ComponentType.separator.value}]
        case StoredText():
            return [{"type": ComponentType.text_display.value, "content": _shown_as(block), "id": block.slot}]
        case Upload(description=""):
            return [{"type": ComponentType.file.value, "file": {"url": f"attachment://{block.filename}"}}]
        case Upload():
            picture = {"media": {"url": f"attachment://{block.filename}"}, "description": block.description[:256]}
            return [{"type": ComponentType.media_gallery.value, "items": [picture]}]
        case Menu():
            return [_row([_menu(block, campaign)])]
    return []


def _row(controls: list[Component]) -> Component:
    return {"type": ComponentType.action_row.value, "components": controls}


def _menu(menu: Menu, campaign: int) -> Component:
    return {
        "type": ComponentType.select.value,
        "custom_id": menu.control.custom_id(campaign),
        "placeholder": menu.placeholder,
        "options": [_option(each).to_dict() for each in menu.options[:MENU_SIZE]],
        **({"max_values": min(menu.most, len(menu.options), MENU_SIZE)} if menu.most > 1 else {}),
        **({"id": menu.slot} if menu.slot else {}),
    }


def _button(button: Button, campaign: int) -> Component:
    return {
        "type": ComponentType.button.value,
        "label": clipped(button.label, 80),
        "custom_id": button.control.custom_id(campaign),
        "style": discord.ButtonStyle[button.style].value,
        "disabled": button.disabled,
    }


def _option(option: Option) -> discord.SelectOption:
    description = clipped(option.description, 100) or None
    return discord.SelectOption(
        label=clipped(option.label, 100), value=option.value, description=description, default=option.chosen
    )


def _shown_as(kept: StoredText) -> str:
    """The text that shows a `StoredText` on its card."""
    if isinstance(kept, StoredLink):
        return f"-# {kept.label} [{kept.name}](<{kept.text}>)"
    text = kept.text.replace("`", _BACKTICK_STAND_IN)
    if isinstance(kept, StoredLine):
        return f"-# {kept.label}: `{' '.join(text.split())}`"
    return f"-# {kept.label}\n{_FENCE}\n{text}\n{_FENCE}"


def kept_text(shown: str) -> str:
    """The text of a `StoredText`, from the message that shows it."""
    if not shown.endswith("`"):
        return shown.partition("](<")[2].removesuffix(">)")
    return shown.split(_FENCE if shown.endswith(_FENCE) else "`")[1].strip("\n").replace(_BACKTICK_STAND_IN, "`")


def modal(form: Form, campaign: int, interaction_id: int) -> ui.Modal:
    """Build a form as a Discord modal, with a new id for this opening."""
    built = ui.Modal(title=clipped(form.title, 45), custom_id=fresh_form_id(form.control, campaign, interaction_id))
    for field in form.fields:
        built.add_item(ui.Label(text=field.label, description=field.hint or None, component=_input(field)))
    built.stop()
    return built


def _input(field: Field) -> ui.Item[ui.Modal]:
    if field.options:
        options = [_option(each) for each in field.options[:MENU_SIZE]]
        return ui.Select(
            custom_id=field.name,
            options=options,
            required=field.required,
            min_values=int(field.required),
            max_values=min(field.most, len(options)),
        )
    return ui.TextInput(
        custom_id=field.name,
        style=discord.TextStyle.paragraph if field.max_length > 1000 else discord.TextStyle.short,
        default=field.value or None,
        placeholder=clipped(field.placeholder, 100) or None,
        max_length=field.max_length,
        required=field.required,
    )
