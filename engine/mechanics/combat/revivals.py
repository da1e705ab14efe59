"""Undoing the end of something brings it back, which is wrong if its beginning has been undone meanwhile."""

from dataclasses import replace

from frozendict import frozendict

from engine.mechanics.combat.fights import ActiveFight
from engine.records.board import Fight
from engine.records.changes import BoardChange, Change, ConditionChange, FieldChange
from engine.store import history
from engine.store.mapping import ENTRIES
from engine.table.table import Table

LOOK_BACK = 50  # entries about one character


def put_down(fight: ActiveFight) -> None:
    """Of what this undo has brought back: waiting attacks, spent rounds, conditions and used Reactions."""
    table, ledger = fight.table, fight.table.ledger
    for change in list(ledger.changes):
        who = ledger.subject(change)
        match change:
            case BoardChange(after=True) if _is_undone(table, change.board):
                ledger.apply(replace(change, before=True, after=False))
            case BoardChange(before=Fight() as before, after=Fight() as after):
                _unfire(fight, before, after)
            case ConditionChange(before=None) if who and _was_given_in_vain(table, change):
                ledger.set_condition(who, change.name, None)
            case FieldChange(field="reacted", before=False) if _was_given_in_vain(table, change):
                ledger.set_field(who, "reacted", False)


def _unfire(fight: ActiveFight, before: Fight, after: Fight) -> None:
    for character in fight.table.people(after.fighters.keys() & fight.state.fighters.keys()).values():
        was, shots = before.fighters.get(character.number), fight.fighter(character).shots
        if was is None or was.shots != after.fighters[character.number].shots:
            fired = {entry: gun for entry, gun in shots.items() if not _is_undone(fight.table, entry)}
            fight.change(character, shots=frozendict(fired))


def _is_undone(table: Table, number: int) -> bool:
    entry = table.rows.get(ENTRIES, number)
    return bool(entry and entry.undone_by)


def _was_given_in_vain(table: Table, revived: ConditionChange | FieldChange) -> bool:
    """An undone entry gave it, and going by those that stand, its bearer would not have it."""
    recent = history.page(table.rows, None, revived.character, table.ledger.entry_number, LOOK_BACK, older=True)
    by_the_undone, by_the_standing = False, False
    for entry in reversed(recent):
        is_given = [state for each in entry.standing if (state := _leaves(each, revived)) is not None]
        if entry.undone_by:
            by_the_undone |= any(is_given)
        elif is_given and entry.kind in ("roll", "change"):
            by_the_standing = is_given[-1]
    return by_the_undone and not by_the_standing


def _leaves(change: Change, revived: ConditionChange | FieldChange) -> bool | None:
    """Whether it leaves the character with that; None if it is about something else."""
    match change, revived:
        case ConditionChange(name=name, after=condition), ConditionChange() if name == revived.name:
            is_given = condition is not None
        case FieldChange(field="reacted", after=reacted), FieldChange():
            is_given = bool(reacted)
        case _:
            return None
    return is_given if change.character == revived.character else None
