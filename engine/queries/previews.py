"""Size a roll up before making it: `/odds`, and the roll panel."""

from contextlib import suppress
from dataclasses import dataclass, replace

from engine import limits
from engine.errors import Refusal
from engine.mechanics.rolls import declaring
from engine.mechanics.rolls.declaring import PreparedRoll, RollInput, declare
from engine.queries import suggest
from engine.records.character import Character
from engine.rules.checks import Check
from engine.rules.declaration import MAX_BLEED, Declaration
from engine.rules.odds import Odds, odds
from engine.table import access
from engine.table.permissions import OWNER, query
from engine.table.table import Table
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text


@dataclass(frozen=True)
class RollPreview:
    character: Character | None
    declared: PreparedRoll | None  # None until a check is picked
    tn: int
    checks: list[tuple[Check, str]]  # to pick from, each with its label


@query(OWNER)
def preview(table: Table, typed: RollInput) -> RollPreview:
    character = access.playable_if_any(table, typed.character)
    parse_mods(typed.mods, table.edition)
    free_text(typed.note, "A note", limits.NOTE)
    declared = declare(table.edition, character, declaring.read(table, typed)) if typed.check else None
    checks = [(check, suggest.check_label(table, character, check)) for check in suggest.likely_checks(character)]
    return RollPreview(character, declared, parse_tn(typed.tn), checks)


Comparison = dict[tuple[int, bool], Odds]
"""By the number of Bleed Dice, and whether with Desperation."""


def compare(declaration: Declaration) -> Comparison:
    """Takes a noticeable moment for a large pool: run it off the event loop."""
    comparison = {}
    for bleed in range(MAX_BLEED + 1):
        for desperation in (False, True):
            with suppress(Refusal):  # more Bleed Dice would pass the limit
                comparison[bleed, desperation] = odds(replace(declaration, bleed=bleed, desperation=desperation))
    return comparison
