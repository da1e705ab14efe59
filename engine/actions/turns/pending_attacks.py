"""Find and call off the attacks that wait for a Reaction."""

from collections.abc import Collection
from typing import NamedTuple

from engine.actions.turns import fights
from engine.actions.turns.deaths import is_gone
from engine.records.board import PendingAttack
from engine.records.changes import BoardChange, Change, ConditionChange, FieldChange, TrackChange
from engine.records.character import Character
from engine.rules.effects.conditions import Condition
from engine.rules.effects.moments import Special
from engine.rules.sheets.tracks import Health, Track
from engine.table import boards
from engine.table.table import Table


class Waiting(NamedTuple):
    """An attack that waits for a Reaction, with the number of its board."""

    number: int
    state: PendingAttack


def waiting(table: Table) -> list[Waiting]:
    """List the campaign's attacks that wait for a Reaction."""
    found = table.rows.open_boards("standoff")
    return [Waiting(each.number, each.state) for each in found if each.open and isinstance(each.state, PendingAttack)]


def call_off_the_stranded(table: Table) -> None:
    """Upkeep: call off each waiting attack whose attacker or target has fallen or left."""
    if any(_may_strand_an_attack(table, change) for change in table.ledger.changes):
        call_off_attacks(table)


def _may_strand_an_attack(table: Table, change: Change) -> bool:
    """Whether a change could leave a waiting attack with a fallen or missing attacker or target."""
    match change:
        case FieldChange(field="deleted", after=True) | BoardChange(after=True):
            return True
        case ConditionChange(after=Condition() as given):
            return given.has(Special.OUT_OF_THE_FIGHT)
        case TrackChange(track=Track.VITALITY):
            who = table.person(change.character)
            return who is None or who.vitality <= 0
    return False


def call_off_attacks_by(table: Table, attacker: Character) -> None:
    """Close any waiting attack that this character has declared."""
    for number, attack in waiting(table):
        if attack.attacker == attacker.number:
            boards.close_board(table, number)


def call_off_attacks(table: Table, leaving: Collection[int] = ()) -> None:
    """Close each waiting attack whose attacker or target has fallen, is gone, or is in `leaving`."""
    for number, attack in waiting(table):
        has_left = any(each in leaving or is_gone(table.person(each)) for each in attack.characters)
        must_stand = attack.waits_for if attack.by_the_downed else (attack.attacker, *attack.waits_for)
        if has_left or any(
            each.health is Health.DOWNED or fights.has_fled(each) for each in table.people(must_stand).values()
        ):
            boards.close_board(table, number)
