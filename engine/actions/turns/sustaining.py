"""End the conditions that last only while whoever gave them stands, or keeps still."""

from collections.abc import Collection, Iterable

from engine.actions.characters import conditions
from engine.actions.turns import fights
from engine.records.changes import Change, FieldChange, TrackChange
from engine.records.character import Character
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.rules.sheets.tracks import Track
from engine.store import roster
from engine.table.table import Table

_KEPT_UP = (Until.UNDISTURBED, Until.STANDING)


def end_with_their_source(table: Table) -> None:
    """Upkeep: end what a character was keeping up, if they have just fallen or been deleted."""
    givers: set[int | None] | None = None  # They are found once, since one undo can delete hundreds.
    for change in list(table.ledger.changes):
        if _is_a_fall(change) and (source := table.person(change.character)):
            if not fights.fight_of(table, source):
                if givers is None:
                    givers = {each.by for bearer in _around(table, source) for each in bearer.conditions}
                if source.number not in givers:
                    continue
            with table.ledger.because(change.cause):  # A Push that takes the harm back then restores the condition.
                let_lapse(table, source, _KEPT_UP)


def _is_a_fall(change: Change) -> bool:
    if isinstance(change, TrackChange):
        return change.track is Track.VITALITY and change.before > 0 >= change.after
    return isinstance(change, FieldChange) and change.field == "deleted" and change.after is True


def disturb(table: Table, source: Character) -> None:
    """End what a fighter was keeping up by keeping still."""
    if fight := fights.fight_of(table, source):
        _let_lapse_among(table, fight.people.values(), source, [Until.UNDISTURBED])


def let_lapse(table: Table, source: Character, ends: Collection[Until]) -> None:
    """End each condition with one of these ends that this character gave."""
    _let_lapse_among(table, _around(table, source), source, ends)


def kept_up_by(table: Table, source: Character) -> list[tuple[Character, Condition]]:
    """List the conditions that last only while this character stands or keeps still, each with its bearer."""
    given = ((bearer, each) for bearer in _around(table, source) for each in bearer.conditions)
    return [(bearer, each) for bearer, each in given if each.by == source.number and each.ends in _KEPT_UP]


def _around(table: Table, source: Character) -> Iterable[Character]:
    fight = fights.fight_of(table, source)
    return fight.people.values() if fight else (*roster.party(table.rows), *roster.npcs(table.rows))


def _let_lapse_among(table: Table, around: Iterable[Character], source: Character, ends: Collection[Until]) -> None:
    for bearer in around:
        for condition in bearer.conditions:
            if condition.by == source.number and condition.ends in ends:
                conditions.run_out(table, bearer, condition)
