"""Make a roll: pay for it, throw the dice and apply what follows."""

from dataclasses import dataclass

from engine import limits
from engine.actions import cast, costs, effects
from engine.actions.cast import Named
from engine.actions.declaring import Intent, Stakes, declare
from engine.actions.table import Report, Table
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.consequences import consequences
from engine.rules.resolve import resolve, throw
from engine.text.checks import parse_check
from engine.text.modifiers import parse_mods
from engine.text.numbers import parse_tn
from engine.text.tidy import free_text


@dataclass(frozen=True, kw_only=True)
class Typed:
    """A roll as it is typed into a command."""

    check: str
    tn: str | None = None
    mods: str | None = None
    stakes: Stakes = Stakes()
    note: str | None = None
    character: Named = None


def read(table: Table, typed: Typed) -> Intent:
    return Intent(parse_check(typed.check), parse_tn(typed.tn), parse_mods(typed.mods, table.edition), typed.stakes)


def roll(table: Table, typed: Typed) -> Report:
    character = cast.played_if_any(table, typed.character)
    return make(table, character, read(table, typed), free_text(typed.note, "A note", limits.NOTE))


def make(table: Table, character: Character | None, intent: Intent, note: str) -> Report:
    declared = declare(table.edition, character, intent)
    costs.require_affordable(character, intent.stakes)
    dice = throw(declared.declaration, table.roller)
    if character:
        costs.pay_stakes(table, character, intent.stakes)
        character.revealed = True
    for track, points in consequences(resolve(declared.declaration, dice)).items():
        effects.add(table, character, track, points)
    made = Roll(**vars(declared), dice=dice, standing=tuple(table.ledger.changes))
    return table.report(table.log("Roll", character, kind="roll", detail=made, note=note))
