"""A character's recent rolls, beside their exact expectation."""

from typing import NamedTuple

from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.odds import Headline, headline
from engine.rules.resolve import resolve
from engine.store.log import history
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import ANYONE, query
from engine.table.table import Table

STATS_ROLLS = 200


@query(ANYONE)
def recent_rolls(table: Table, named: Named = None) -> tuple[Character, list[Roll]]:
    """Return a character and those of their latest rolls that the actor may see."""
    character = access.required(access.chosen(table, named))
    if character.npc:
        table.require_gm("see an NPC's statistics")
    rolls = history.recent_rolls(table.rows, table.viewer, character.number, STATS_ROLLS)
    return character, [each for each in rolls if not each.hidden]


class Luck(NamedTuple):
    """How often something happened, and how often the odds expected it."""

    happened: int
    expected: float


def luck(rolls: list[Roll]) -> dict[str, Luck]:
    """Count each headline outcome of these rolls against its expectation. Run it off the event loop.

    Only first dice count: Pushes are chosen, so they would skew the figures.
    """
    outcomes = [resolve(roll.declaration, roll.first_dice or roll.dice) for roll in rolls]
    chances = [headline(roll.declaration) for roll in rolls]
    return {
        name: Luck(sum(bool(getattr(each, name)) for each in outcomes), sum(getattr(each, name) for each in chances))
        for name in Headline._fields
    }
