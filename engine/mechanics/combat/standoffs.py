"""An attack that waits for its target's Reaction."""

from dataclasses import dataclass

from engine.mechanics import boards
from engine.mechanics.combat import reactions
from engine.records.board import Standoff
from engine.records.character import People
from engine.records.entry import Entry
from engine.rules.sheets.mettle import Reaction, defense_bonus
from engine.table.table import Table


@dataclass(frozen=True)
class StandoffView:
    entry: Entry
    open: bool
    state: Standoff
    people: People
    guards: tuple[tuple[Reaction, int], ...] = ()  # what the target may do, and the Defense that each adds


def standoff_view(table: Table, number: int) -> StandoffView:
    board, entry = boards.stored_board(table, number)
    state = board.state
    assert isinstance(state, Standoff)
    target = table.person(state.target)
    guards: tuple[tuple[Reaction, int], ...] = ()
    if target and reactions.can_react(table, target):
        guards = tuple((each, defense_bonus(each, target.sheet)) for each in state.weapon.reactions)
    return StandoffView(entry, board.open, state, table.people(state.characters), guards)
