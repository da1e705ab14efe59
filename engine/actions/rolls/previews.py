"""Size a roll up before making it: `/odds`, and the roll panel."""

from contextlib import suppress
from dataclasses import dataclass, replace

from engine import limits
from engine.actions.characters import costs
from engine.actions.rolls import check_suggestions, saved_lines
from engine.actions.rolls.declaring import PreparedRoll, RollInput, declare
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.checks import Check
from engine.rules.declaration import MAX_BLEED, Declaration
from engine.rules.odds import Odds, odds
from engine.rules.stakes import Stakes
from engine.table import access
from engine.table.permissions import OWNER, query
from engine.table.table import Table
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text


@dataclass(frozen=True)
class Obstacles:
    """Why the character cannot put up each stake now. It is None for one that they can."""

    bleed: str | None = None
    desperation: str | None = None
    blaze: str | None = None  # only of the Blaze that was asked for

    def to(self, bleed: int, desperation: bool) -> list[str]:
        """List the reasons that a roll with these stakes cannot be made."""
        reasons = (self.bleed if bleed else None, self.desperation if desperation else None, self.blaze)
        return list(dict.fromkeys(filter(None, reasons)))


@dataclass(frozen=True)
class RollPreview:
    character: Character | None
    declared: PreparedRoll | None  # None until a check is picked
    tn: int
    checks: list[tuple[Check, str]]  # to pick from, each with its label
    obstacles: Obstacles = Obstacles()


@query(OWNER)
def preview(table: Table, typed: RollInput) -> RollPreview:
    """Work out a typed roll without making it, with the checks to pick from and the stakes that are barred."""
    character = access.playable_if_any(table, typed.character)
    if typed.check:
        intent, _ = saved_lines.read(table, character, typed)
        declared, tn = declare(table, character, intent), intent.tn
    else:
        # The panel keeps these for later, so a mistake in them is refused now.
        parse_mods(typed.mods, table.edition, table.book)
        free_text(typed.note, "A note", limits.NOTE)
        declared, tn = None, parse_tn(typed.tn)
    obstacles = Obstacles(
        bleed=costs.why_unaffordable(character, Stakes(bleed=1)),
        desperation=costs.why_unaffordable(character, Stakes(desperation=True)),
        blaze=costs.why_unaffordable(character, Stakes(blaze=typed.stakes.blaze)),
    )
    checks = [
        (check, check_suggestions.check_label(table, character, check))
        for check in check_suggestions.likely_checks(character)
    ]
    return RollPreview(character, declared, tn, checks, obstacles)


Comparison = dict[tuple[int, bool], Odds]
"""By the number of Bleed Dice, and whether with Desperation."""


def compare(declaration: Declaration) -> Comparison:
    """Work out a roll's odds for each number of Bleed Dice, with and without Desperation.

    It takes a noticeable moment for a large pool, so run it off the event loop.
    """
    comparison = {}
    for bleed in range(MAX_BLEED + 1):
        for desperation in (False, True):
            with suppress(Refusal):  # More Bleed Dice may pass the limit on dice.
                comparison[bleed, desperation] = odds(replace(declaration, bleed=bleed, desperation=desperation))
    return comparison
