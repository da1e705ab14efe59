"""Options that several commands share: one description and one autocomplete for each name."""

import asyncio
import inspect
import logging
from collections.abc import Callable, Coroutine, Iterable
from enum import StrEnum
from typing import Any, TypeVar

from discord import app_commands

from bot.answering import Interaction
from bot.answering.delivery import PATIENCE_SECONDS
from bot.answering.host import Host, actor_of
from engine.actions.attacks import modifier_suggestions
from engine.actions.rolls import check_suggestions
from engine.actions.turns import name_suggestions
from engine.errors import Refusal, Unavailable
from engine.rules.declaration import MAX_BLEED
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.mettle import DESPERATION_COST
from engine.rules.sheets.tracks import SHEET_TRACKS, Track
from engine.table.table import Table

F = TypeVar("F", bound=Callable[..., Any])
Choices = list[app_commands.Choice[str]]
Suggester = Callable[[Table, str, app_commands.Namespace], list[str]]
"""Given the table, the text so far and the command's other options, what to offer."""

Bleed = app_commands.Range[int, 0, MAX_BLEED]
MOST_CHOICES, CHOICE_LENGTH = 25, 100

WHOLE_ROLL = "A skill or a number of dice, or the whole roll: ballistics aim 2 tn 15 # note"
DESCRIPTIONS = {
    "check": "A skill, attribute + skill, or a number of dice",
    "tn": "The target number, or a difficulty such as Hard (default 13)",
    "mods": "Modifiers, such as: aim 2, hard cover, -1 die",
    "bleed": "Bleed Dice to add; their 1s bring Backlash",
    "desperation": f"Spend {DESPERATION_COST} Mettle so that 8s explode",
    "blaze": "Spark this Memory to strengthen the roll",
    "pillar": "Which Memory",
    "who": "Names, with commas between (default: those who are here)",
    "note": "What this is for",
    "character": "Who, if not your active character",
    "reason": "Why, for the card and the log",
}
SUGGESTERS: dict[str, Suggester] = {
    "check": lambda table, typed, others: check_suggestions.checks(table, typed, others.character),
    "who": lambda table, typed, _: name_suggestions.several(table, typed),
    "tn": lambda _, typed, __: check_suggestions.tns(typed),
    "mods": lambda table, typed, others: modifier_suggestions.modifiers(
        table, typed, others.character, others.check, attacking=bool(others.target), weapon=others.weapon
    ),
    "character": lambda table, typed, _: name_suggestions.playable(table, typed),
}

log = logging.getLogger(__name__)


def own_roll(table: Table, typed: str, others: app_commands.Namespace) -> list[str]:
    """Suggest whole roll lines and saved rolls, from the roller's sheet."""
    return check_suggestions.rolls(table, typed, others.character)


def any_check(table: Table, typed: str, others: app_commands.Namespace) -> list[str]:
    """Suggest checks without looking at anyone's sheet."""
    return check_suggestions.any_checks(typed)


def any_line(table: Table, typed: str, others: app_commands.Namespace) -> list[str]:
    """Suggest whole roll lines without looking at anyone's sheet."""
    return check_suggestions.any_lines(table.edition, typed)


class OneOf(app_commands.Transformer[Host]):
    """An option whose choices are members of an enum, in lower case."""

    def __init__(self, members: Iterable[StrEnum]) -> None:
        self._members = {member.lower(): member for member in members}

    @property
    def choices(self) -> list[app_commands.Choice[int | float | str]]:
        return [app_commands.Choice(name=name, value=name) for name in self._members]

    async def transform(self, interaction: Interaction, value: str, /) -> StrEnum:
        return self._members[value]


PillarChoice = app_commands.Transform[Pillar, OneOf(Pillar)]
TrackChoice = app_commands.Transform[Track, OneOf(SHEET_TRACKS)]


def options(**own: str | tuple[str, Suggester | None]) -> Callable[[F], F]:
    """Describe a command's options. Shared ones need no mention; give others a description, and maybe a suggester."""

    def decorate(command: F) -> F:
        for name in list(inspect.signature(command).parameters)[1:]:
            given = own.get(name) or DESCRIPTIONS[name]
            description, suggester = (given, SUGGESTERS.get(name)) if isinstance(given, str) else given
            app_commands.describe(**{name: description})(command)
            if suggester:
                app_commands.autocomplete(**{name: _completer(suggester)})(command)
        return command

    return decorate


def _completer(suggester: Suggester) -> Callable[[Interaction, str], Coroutine[Any, Any, Choices]]:
    """Wrap a suggester as discord.py's autocomplete callback, which offers nothing on any failure."""

    async def complete(interaction: Interaction, typed: str) -> Choices:
        if not interaction.client.typing_gate.admits(interaction.user.id):
            return []
        if len(typed) > 2 * CHOICE_LENGTH:  # A suggestion for only its start would drop the rest.
            return []
        others = interaction.namespace
        query = interaction.client.game.look(actor_of(interaction), lambda table: suggester(table, typed, others))
        try:
            # Autocomplete cannot be deferred: a slow database gets an empty list.
            labels = (await asyncio.wait_for(query, PATIENCE_SECONDS)).result
        except (Refusal, Unavailable, TimeoutError):
            return []
        except Exception:
            log.exception("Autocomplete failed")
            return []
        fitting = [str(label) for label in labels if len(label) <= CHOICE_LENGTH]
        return [app_commands.Choice(name=label, value=label) for label in fitting[:MOST_CHOICES]]

    return complete
