"""What `/help` opens with: the few things that its reader needs, and buttons that do them."""

from bot.features.characters.ids import BackToSheet, CatchUp, OpenPanel
from bot.features.overview.ids import OpenGmForm, ShowScreen, ShowSettings, SubmitFight, SubmitRequest, TurnHelp
from bot.kit.parts import Block, Button, Field, Form
from bot.kit.reports import build_button
from bot.kit.text import lines, name_of, small
from engine import limits
from engine.actions.overview.standing import Standing
from engine.records.character import Character

_HEADING = "## Getting started"
_LOOKUP = "- `/lookup` explains any Talent, condition, item or term."
_FAN_TOOL = small("An unofficial fan tool. You need the game's own rules to play.")
_HOW_TO_PLAY = Button("How to play", TurnHelp("playing", 0))


def first_steps(reader: Standing | None) -> list[Block]:
    """Draw the opening for a GM, a player or a newcomer. With no `reader`, it is one that holds for anyone."""
    if reader is None:
        return _for_anyone()
    if reader.is_gm:
        return _for_a_gm(reader.character)
    return _for_a_player(reader.character) if reader.character else _for_a_newcomer()


def _for_anyone() -> list[Block]:
    text = lines(
        _HEADING,
        "I run *The Veil & Lead* in a server's channels.",
        "- A player starts with `/sheet`, which builds a character and then plays it.",
        "- A GM starts with `/gm setup`, and then `/gm screen`.",
        _LOOKUP,
    )
    return [text, _FAN_TOOL, [_HOW_TO_PLAY]]


def _for_a_newcomer() -> list[Block]:
    text = lines(
        _HEADING,
        "First you need a character.",
        "- Build one by taps, or let **Surprise me** pick. If you have one, type it into `/character create`.",
        "- After that, `/sheet` is the only command that you need.",
        _LOOKUP,
    )
    return [text, _FAN_TOOL, [build_button(), _HOW_TO_PLAY]]


def _for_a_player(character: Character) -> list[Block]:
    text = lines(
        _HEADING,
        f"You play {name_of(character)}.",
        "- `/sheet` is the only command that you need. It rolls, attacks, buys, and shows what waits on you.",
        "- When the GM asks for a roll or starts a fight, tap the button on that card.",
        _LOOKUP,
    )
    number = character.number
    doing = [
        Button("My sheet", BackToSheet(number), "primary"),
        Button("Roll", OpenPanel(number)),
        Button("Catch up", CatchUp(number)),
    ]
    return [text, _FAN_TOOL, doing, [_HOW_TO_PLAY]]


def _for_a_gm(character: Character | None) -> list[Block]:
    text = lines(
        _HEADING,
        "You are a GM here. Your players need only `/sheet`, which offers them the builder.",
        "- `/gm screen` shows everyone, and what waits on you.",
        "- `/gm ask` calls for a roll.",
        "- `/count start` and `/count add` set up a fight. **Play foes** takes their turns for you.",
        "- `/gm undo` mends a mistake.",
        _LOOKUP,
    )
    own = [Button("My sheet", BackToSheet(character.number))] if character else []
    return [
        text,
        _FAN_TOOL,
        [Button("Ask for a roll", OpenGmForm("ask"), "primary"), Button("Start a fight", OpenGmForm("fight"))],
        [Button("GM screen", ShowScreen(0)), Button("Settings", ShowSettings()), *own],
    ]


def request_form() -> Form:
    """The form that does the usual `/gm ask`."""
    check = Field("check", "What to roll", "Everyone here is asked.", placeholder="Awareness TN 11", required=True)
    note = Field("note", "What for", placeholder="Something moves in the dark", max_length=limits.NOTE)
    return Form("Ask for a roll", SubmitRequest(), [check, note])


def fight_form() -> Form:
    """The form that does `/count start` and a first `/count add`."""
    hint = "One of your NPCs, or a foe from the bestiary. /count add lists them, and adds more."
    foe = Field("foe", "Against whom", hint, placeholder="Consortium Rail-Guard", required=True)
    return Form("Start a fight", SubmitFight(), [foe])
