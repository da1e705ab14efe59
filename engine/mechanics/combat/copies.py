"""NPCs that are made for one fight, from a pattern or from the bestiary."""

import itertools
import re

from engine import limits
from engine.mechanics.combat import fights
from engine.mechanics.combat.fights import ActiveFight
from engine.mechanics.sheets import admission
from engine.records.character import Character, Listing
from engine.rules.sheets.sheet import Sheet
from engine.store import roster
from engine.table.table import Table

# A hidden copy takes its number when it is seen, or the gaps would count them.
_UNNUMBERED = re.compile(r"(?P<pattern>.+) \(hidden \d+\)")
_PATTERN_LENGTH = limits.NAME - len(" (hidden 999)")


def make(fight: ActiveFight, pattern: str, sheet: Sheet, *, alone: bool, hidden: bool) -> Character:
    """One that comes `alone` needs no number, if its name is free."""
    table = fight.table
    if alone and not admission.clashing(roster.listings(table.rows), pattern, npc=True):
        name = pattern
    else:
        name = _lowest_free(table, pattern, "(hidden {})" if hidden else "{}")
    return admission.admit(table, name, sheet, npc=True, copied_for=fight.board.number)


def is_unnumbered(character: Character) -> bool:
    return bool(character.copied_for and _UNNUMBERED.fullmatch(character.name))


def give_a_number(table: Table, character: Character) -> None:
    if character.copied_for and (found := _UNNUMBERED.fullmatch(character.name)):
        table.ledger.set_field(character, "name", _lowest_free(table, found["pattern"], "{}"))


def _lowest_free(table: Table, pattern: str, suffix: str) -> str:
    taken = roster.listings(table.rows)
    names = (f"{pattern[:_PATTERN_LENGTH]} {suffix.format(number)}" for number in itertools.count(1))
    return next(each for each in names if not admission.clashing(taken, each, npc=True))


def left_over(table: Table, fight: int) -> list[Listing]:
    """That fight's copies, but for any that fight again."""
    return [each for each in _idle(table, roster.listings(table.rows)) if each.copied_for == fight]


def worth_suggesting(table: Table, listings: list[Listing]) -> list[Listing]:
    idle = set(_idle(table, listings))
    return [each for each in listings if each not in idle]


def _idle(table: Table, listings: list[Listing]) -> list[Listing]:
    made = [each for each in listings if each.copied_for and each.npc]
    fighting = {number for fight in fights.running(table) for number in fight.known} if made else set()
    return [each for each in made if each.number not in fighting]
