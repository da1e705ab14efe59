"""The book's conditions."""

from engine.content.tables import Row, read_table
from engine.rules.catalog import CATALOG
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.rules.sheets.effects import EVERY_ROLL, MELEE, RANGED, Checks, Condition, EachTurn, Effect, Until


class _ConditionRow(Row):
    modifiers: tuple[str, ...] = ()
    dice: int = 0
    applies: Checks = EVERY_ROLL
    ends: Until = Until.REMOVED
    against: tuple[str, ...] = ()
    against_ranged: tuple[str, ...] = ()
    against_melee: tuple[str, ...] = ()
    ended_by: tuple[str, ...] = ()
    each_turn: EachTurn | None = None
    cure: int | None = None


def _condition(name: str, row: _ConditionRow) -> Condition:
    modifiers = [CATALOG[each] for each in row.modifiers]
    if row.dice:
        modifiers.append(Modifier(name, ModifierTrack.POOL, row.dice, name.lower()))
    scopes = ((row.against, EVERY_ROLL), (row.against_ranged, RANGED), (row.against_melee, MELEE))
    against = tuple(Effect(CATALOG[each], scope) for names, scope in scopes for each in names)
    return Condition(name, tuple(modifiers), row.applies, row.ends, against, row.ended_by, row.each_turn)


_ROWS = read_table("conditions", _ConditionRow)
CONDITIONS = {name: _condition(name, row) for name, row in _ROWS.items()}
CURE_TNS = {name: row.cure for name, row in _ROWS.items() if row.cure}
BOOK_CONDITIONS = tuple(CONDITIONS.values())
SUPPRESSED, SHIVER = CONDITIONS["Suppressed"], CONDITIONS["Shiver"]
