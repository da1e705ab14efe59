"""The manual inside Discord. Its prose is in `bot/help/`; its lists are drawn from the bot itself."""

from collections.abc import Iterable, Mapping, Sequence
from functools import partial
from importlib.resources import files
from typing import Literal, get_args

from bot.features.overview.cards.first_steps import first_steps
from bot.features.overview.ids import PickHelpTopic, TurnHelp
from bot.kit.command_lists import GM_MARK, Listed
from bot.kit.parts import Button, Card, Menu, Option
from bot.kit.text import lines, paged, when
from engine.actions.overview.standing import Standing
from engine.rules.catalog import CATALOG, priced
from engine.rules.editions import EDITIONS
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.text.modifier_syntax.names import effect

Topic = Literal["start", "playing", "commands", "gm", "sheets", "modifiers", "rulings", "privacy"]
TOPICS: tuple[Topic, ...] = get_args(Topic)
PAGE_LENGTH = 1900
ROOM_UNDER_A_HEADING = 400
_PROSE: dict[str, str] = {
    topic: (files("bot") / "help" / f"{topic}.md").read_text("utf-8")
    for topic in TOPICS
    if topic not in ("start", "commands")
}
_TITLES = {"start": "Getting started", "gm": "Running a game"}
_TRACK_TITLES = {ModifierTrack.POOL: "On the pool", ModifierTrack.ROLL: "On the sum", ModifierTrack.TN: "On the TN"}
# The top-level commands under each heading. Any other comes last, so a new command is never left out.
_PLAYERS_GROUPS = {
    "At the table": ("sheet", "roll", "say", "journal", "lookup", "party", "odds", "contest", "dice"),
    "In a fight": ("attack", "talent", "channel", "mettle", "treat", "count"),
    "Your character": ("character", "gear", "memory", "track", "condition", "downtime"),
}
_GMS_GROUPS = {"At the table": ("gm", "tension", "scene"), "Fights and foes": ("count", "encounter", "npc")}


def opening_card(reader: Standing | None) -> Card:
    """The card that `/help` opens with. `reader` is None if the bot could not tell who is asking."""
    return Card([*first_steps(reader), _topics("start")])


def help_card(topic: str, page: int, commands: Sequence[Listed]) -> Card:
    """One page of a topic, with a menu of the others. The GM's commands follow the GM's own topic."""
    text, onward = _PROSE.get(topic, ""), []
    if topic == "commands":
        text = _grouped("Commands", [each for each in commands if not each.is_the_gms], _PLAYERS_GROUPS)
        onward = [Button("The GM's commands", TurnHelp("gm", len(_pages(_PROSE["gm"]))))]
    elif topic == "gm":
        text += _grouped("The GM's commands", [each for each in commands if each.is_the_gms], _GMS_GROUPS)
    elif topic == "modifiers":
        text += _modifier_tables()
    shown, turners = paged(_pages(text), page, 1, partial(TurnHelp, topic))
    return Card([*shown, turners, onward, _topics(topic)])


def _topics(current: str) -> Menu:
    # The opening's menu shows its placeholder, since that invites a tap where a topic's name would not.
    options = [Option(_TITLES.get(each, each.title()), each, chosen=each == current != "start") for each in TOPICS]
    return Menu("More help", PickHelpTopic(), options)


def _grouped(title: str, commands: Sequence[Listed], groups: Mapping[str, Sequence[str]]) -> str:
    """List commands under the headings of their groups."""
    placed = {top for tops in groups.values() for top in tops}
    rest = dict.fromkeys(each.top for each in commands if each.top not in placed)
    rows = [f"# {title}"]
    for heading, tops in (*groups.items(), ("The rest", list(rest))):
        rows.append(f"## {heading}")
        rows += (_command_line(each) for top in tops for each in commands if each.top == top)
    return lines(*rows)


def _command_line(command: Listed) -> str:
    does = command.description.removeprefix(GM_MARK)
    return f"`/{command.name}` {does[0].upper()}{does[1:]}"


def _pages(text: str) -> list[str]:
    """Cut a topic into pages between its lines. A title starts a page, and none ends just after a heading."""
    pages = [""]
    for line in text.splitlines():
        is_heading = line.startswith("#")
        is_full = len(pages[-1]) + len(line) + (ROOM_UNDER_A_HEADING if is_heading else 0) > PAGE_LENGTH
        if is_full or (pages[-1] and line.startswith("# ")):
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
