"""The manual inside Discord. Its prose is in `bot/help/`; its lists are drawn from the bot itself."""

from collections.abc import Iterable, Sequence
from functools import partial
from importlib.resources import files
from typing import Literal, get_args

from bot.features.overview.ids import PickHelpTopic, TurnHelp
from bot.kit.parts import Card, Menu, Option
from bot.kit.text import lines, paged, when
from engine.rules.catalog import CATALOG, priced
from engine.rules.editions import EDITIONS
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.text.modifier_syntax.names import effect

Topic = Literal["start", "commands", "sheets", "modifiers", "rulings", "privacy"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
PAGE_LENGTH = 1900
ROOM_UNDER_A_HEADING = 400
_PROSE: dict[str, str] = {
    topic: (files("bot") / "help" / f"{topic}.md").read_text("utf-8") for topic in TOPICS if topic != "commands"
}
_TRACK_TITLES = {ModifierTrack.POOL: "On the pool", ModifierTrack.ROLL: "On the sum", ModifierTrack.TN: "On the TN"}


def help_card(topic: str, page: int, commands: Sequence[tuple[str, str]]) -> Card:
    """One page of a topic, with a menu of the others. `commands` holds each command's name and description."""
    if topic == "commands":
        text = lines("# Commands", *(f"`/{name}` {description}" for name, description in commands))
    else:
        text = _PROSE.get(topic, _PROSE["start"]) + (_modifier_tables() if topic == "modifiers" else "")
    shown, turners = paged(_pages(text), page, 1, partial(TurnHelp, topic))
    topics = [
        Option("Getting started" if each == "start" else each.title(), each, chosen=each == topic) for each in TOPICS
    ]
    return Card([*shown, turners, Menu("Topic", PickHelpTopic(), topics)])


def _pages(text: str) -> list[str]:
    """Cut a topic into pages between its lines, so that no page ends just after a heading."""
    pages = [""]
    for line in text.splitlines():
        is_heading = line.startswith("#")
        if len(pages[-1]) + len(line) + (ROOM_UNDER_A_HEADING if is_heading else 0) > PAGE_LENGTH:
            pages.append("")
        pages[-1] += f"#{line}\n" if is_heading else f"{line}\n"  # A heading one size smaller suits a phone.
    return [page.strip() for page in pages]


def _modifier_tables() -> str:
    def listed(modifiers: Iterable[Modifier]) -> str:
        by_effect: dict[str, list[str]] = {}
        for each in sorted(modifiers, key=lambda each: -each.value):
            effects = {name: effect(priced(each, edition)) for name, edition in EDITIONS.items()}
            full = effects["full"]
            differing = ", ".join(f"{own} in {name}" for name, own in effects.items() if own != full)
            by_effect.setdefault(full, []).append(each.name + when(differing, f" ({differing})"))
        return lines(*(f"**{amount}** {', '.join(names)}" for amount, names in by_effect.items()))

    return lines(
        *(
            f"## {title}\n{listed(each for each in CATALOG.values() if each.track is track)}"
            for track, title in _TRACK_TITLES.items()
        )
    )
