"""A character's Speed in play."""

from engine.actions.effects import rule_sources
from engine.actions.effects.situations import Situation
from engine.records.character import Character
from engine.rules.effects.conditions import Condition
from engine.rules.effects.moments import Moment
from engine.table.table import Table
from engine.text import figures


def of(table: Table, character: Character) -> int:
    """Return a character's Speed, as their conditions, passives and gear leave it."""
    return figures.speed(character.sheet, rule_sources.at(Situation(table, character), Moment.ALWAYS))


def what_stops(table: Table, character: Character) -> str:
    """Name what by itself leaves a character no Speed. It is empty if nothing does."""
    standing = rule_sources.at(Situation(table, character), Moment.ALWAYS)
    stopping = (each.source for each in standing if not figures.speed(character.sheet, [each]))
    return next(stopping, "") if character.sheet.speed else ""


def free_move(character: Character) -> Condition | None:
    """Return the condition that lets a character move at once and in no time, if they have one."""
    return next((each for each in character.conditions if each.standing("free_move") > 0), None)
