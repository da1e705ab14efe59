"""Make the sheets and the pool match a roll's dice, by applying only what differs from before."""

from collections.abc import Callable
from dataclasses import replace
from functools import partial

from engine.actions import effects
from engine.actions.reversal import take_back
from engine.actions.table import Table
from engine.records.changes import Change
from engine.records.character import Character
from engine.records.roll import Roll
from engine.rules.consequences import consequences

Effects = dict[str, Callable[[], None]]
"""Each single point of a roll's consequences, by a name that is the same whenever the roll has that point."""


def settle(table: Table, who: Character | None, before: Roll | None, after: Roll) -> tuple[Roll, list[Change]]:
    """Returns the roll with all that now stands because of it, and what could not be taken back."""
    ledger = table.ledger
    had, has = _effects(table, who, before) if before else {}, _effects(table, who, after)
    lapsed = had.keys() - has.keys()
    standing = [*(before.standing if before else ()), *ledger.changes]
    missed = take_back(ledger, [change for change in standing if change.cause in lapsed])
    start = len(ledger.changes)
    for name, effect in has.items():
        if name not in had:
            with ledger.because(name):
                effect()
    kept = [change for change in standing if change.cause not in lapsed]
    return replace(after, standing=(*kept, *ledger.changes[start:])), missed


def _effects(table: Table, who: Character | None, roll: Roll) -> Effects:
    return {
        f"{track}:{point}": partial(effects.add, table, who, track, 1)
        for track, points in consequences(roll.outcome).items()
        for point in range(points)
    }
