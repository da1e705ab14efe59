"""The book's conditions."""

from engine.content.tables import Row, read_table
from engine.rules.catalog import CATALOG
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.effects import EVERY_ROLL, Checks, Condition, Until


class _ConditionRow(Row):
    modifiers: tuple[str, ...] = ()
    dice: int = 0
    applies: Checks = EVERY_ROLL
    ends: Until = Until.REMOVED


def _condition(name: str, row: _ConditionRow) -> Condition:
    modifiers = [CATALOG[each] for each in row.modifiers]
    if row.dice:
        modifiers.append(Modifier(name, ModifierTrack.POOL, row.dice, name.lower()))
    return Condition(name, tuple(modifiers), row.applies, row.ends)


CONDITIONS = {name: _condition(name, row) for name, row in read_table("conditions", _ConditionRow).items()}
BOOK_CONDITIONS = tuple(CONDITIONS.values())
SUPPRESSED, BLINDED, SHIVER = CONDITIONS["Suppressed"], CONDITIONS["Blinded"], CONDITIONS["Shiver"]
CHILLED = SHIVER.applies.attributes
