"""Small pieces of wording that many cards share."""

import re
from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

from bot.kit.control import Control
from bot.kit.faces import MARKS
from bot.kit.parts import Button, Thumbnail
from engine.records.character import Character
from engine.records.entry import Entry
from engine.records.portrait import webp_of
from engine.rules.sheets.tracks import Track, maximum
from engine.rules.tension import POOL_SIZE

T = TypeVar("T")
MOST_PIPS = 14
WARNING = "⚠️ "  # begins every refusal
QUESTION = "❓ "  # begins every question
_DICE_MARKS = re.compile("|".join(MARKS))
_MARKUP = re.compile(r"[\\*_~`|<\[\]@]|:(?=\S)|^[#>+-]|(?<=^\d)\.|(?<=^\d\d)\.")


def plain(text: str) -> str:
    """Escape users' text so that it shows as typed: no markdown, mention, link or emoji code survives."""
    return _MARKUP.sub(lambda match: "\\" + match[0], _DICE_MARKS.sub("", text))


def name_of(character: Character | None) -> str:
    """A character's name, escaped and in bold."""
    return f"**{plain(character.name)}**" if character else "**Someone**"


def portrait_of(character: Character | None) -> Thumbnail | None:
    if character is None or character.portrait is None:
        return None
    return Thumbnail(webp_of(character.portrait), f"Portrait of {character.name}")


def mention(user_id: int | None) -> str:
    return f"<@{user_id}>" if user_id else "someone"


def lines(*parts: str | None) -> str:
    """Join the parts with line breaks, leaving out empty ones."""
    return "\n".join(filter(None, parts))


def dotted(*parts: str | None) -> str:
    """Join the parts with ` · `, leaving out empty ones."""
    return " · ".join(filter(None, parts))


def when(applies: object, text: str) -> str:
    """The text if it applies, and otherwise nothing, which `lines` and `dotted` leave out."""
    return text if applies else ""


def small(text: str) -> str:
    """Set a line in small print. Empty text stays empty."""
    return when(text, f"-# {text}")


def unbroken(text: str) -> str:
    """Make the spaces non-breaking, so that a phone never parts a name from its number."""
    return text.replace(" ", "\N{NO-BREAK SPACE}")


def quote(text: str) -> str:
    """Set users' text as a block quote. Empty text stays empty."""
    return when(text, f"> {plain(text)}")


def number(value: int) -> str:
    """Write a number, with a true minus sign if it is negative."""
    return str(value).replace("-", "−")


def plural(count: int, one: str, many: str = "") -> str:
    """Write a count with its noun: `1 roll`, `2 rolls`."""
    return f"{count} {one if count == 1 else many or one + 's'}"


def pips(value: int, maximum: int) -> str:
    """Draw a value as `●●○○`. It is empty if the maximum is too large to draw."""
    filled = max(0, min(value, maximum))
    return "●" * filled + "○" * (maximum - filled) if maximum <= MOST_PIPS else ""


def gauge(label: str, value: int, maximum: int) -> str:
    """Write a value with its maximum: `Strain 1/6`."""
    return f"{label} {number(value)}/{maximum}"


def track_reading(track: Track, value: int, top: int) -> str:
    """Write a track's value: `Strain 1/6` for a gauge, or else `XP 4`."""
    return gauge(track.label, value, top) if track.is_gauge else f"{track.label} {number(value)}"


def track_gauge(character: Character, track: Track) -> str:
    """Write a character's current value on a track."""
    if track is Track.VITALITY and character.size is not None:
        return f"Size {character.size}"
    return track_reading(track, character.value(track), maximum(track, character.sheet))


def state_text(character: Character) -> str | None:
    """Write what anyone can see of a character's health: `Wounded`, or for a Horde `Size 6`."""
    if character.size is None:
        return character.health
    return unbroken(f"Size {character.size}") if character.size else "broken up"


def tension_gauge(dice: int) -> str:
    """Write the Tension Pool: `Tension 4/6`, with any dice that wait past the sixth."""
    waiting = f" (+{dice - POOL_SIZE} waiting)" if dice > POOL_SIZE else ""
    return gauge("Tension", min(dice, POOL_SIZE), POOL_SIZE) + waiting


def by_nobody(entry: Entry) -> str:
    """Say that the bot answered for a player, and why. It is empty for any other entry."""
    why = "time was up" if entry.unpressed == "deadline" else "Away"
    return when(entry.unpressed, f"by the bot ({why})")


def footer(entry: Entry, *more: str | None) -> str:
    """A card's last line: its entry's number, the GM or the bot if either acted for a player, and anything more."""
    by_gm = f"by the GM, {mention(entry.actor_id)}" if entry.for_another else by_nobody(entry)
    return small(dotted(f"#{entry.number}", by_gm, *more))


def fitted(items: Iterable[str], budget: int = 2600, joint: str = "\n") -> str:
    """Join as many whole items as fit in `budget` characters, and count the rest."""
    items = list(items)
    for shown, item in enumerate(items):
        budget -= len(item) + len(joint)
        if budget < 0:
            return joint.join([*items[:shown], f"… and {len(items) - shown} more"])
    return joint.join(items)


def paged(
    items: Sequence[T], page: int, size: int, turn_to: Callable[[int], Control]
) -> tuple[Sequence[T], list[Button]]:
    """One page of a list, and the buttons that turn it."""
    last = max(0, (len(items) - 1) // size)
    page = min(max(page, 0), last)
    turners = [
        Button("Back", turn_to(page - 1), disabled=page == 0),
        Button(f"{page + 1} of {last + 1}", turn_to(page), disabled=True),
        Button("Next", turn_to(page + 1), disabled=page == last),
    ]
    return items[page * size : (page + 1) * size], turners if last else []


def percent(chance: float) -> str:
    """Write a chance as a percentage, without rounding a possibility to 0% or a risk to 100%."""
    if chance <= 0 or chance > 1 - 1e-12:
        return f"{chance:.0%}"
    if chance < 0.0005:
        return "<0.1%"
    return ">99.9%" if chance >= 0.9995 else f"{chance:.1%}"
