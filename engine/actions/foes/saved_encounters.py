"""A campaign's saved encounters."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

from engine.actions.foes.lineups import Foes
from engine.actions.scenes import presence
from engine.errors import Refusal
from engine.records.board import Board, Encounter, Squad
from engine.records.entry import Audience
from engine.rules.combat.budgets import Budget
from engine.table.table import Table
from engine.text.lookup import Lookup
from engine.text.tidy import key

MOST_ENCOUNTERS = 100


class Saved(NamedTuple):
    """A saved encounter, with its board's number and the label that finds it."""

    number: int
    label: str
    state: Encounter


@dataclass(frozen=True)
class EncounterView:
    number: int
    label: str
    foes: Sequence[Squad]
    budget: Budget
    obstacles: Sequence[str]  # to starting it
    with_no_tier: Sequence[str]
    distance: int | None = None
    audience: Audience = "gm"


def boards_of(table: Table) -> list[Board]:
    """List the boards that hold the saved encounters, oldest first."""
    return table.rows.open_boards("encounter")[::-1]


def every(table: Table) -> list[Saved]:
    """List the saved encounters in order of name.

    If an undo has brought back a name that is in use, the older one is labelled with its number.
    """
    found, uses = [], Counter[str]()
    for board in reversed(boards_of(table)):
        if isinstance(board.state, Encounter):
            name = board.state.name
            found.append(Saved(board.number, f"{name} (#{board.number})" if uses[key(name)] else name, board.state))
            uses[key(name)] += 1
    return sorted(found, key=lambda each: key(each.label))


def by_name(table: Table) -> Lookup[Saved]:
    """Build a look-up of the saved encounters."""
    names = ((each.label, each) for each in every(table))
    return Lookup("encounter", names, lambda each: each.label, "/encounter list shows those that are saved.")


def find(table: Table, named: str | int) -> Saved:
    """Return the encounter with a typed name, or with the number on a control."""
    if isinstance(named, str):
        return by_name(table).find(named)
    found = next((each for each in every(table) if each.number == named), None)
    if found is None:
        raise Refusal("That encounter has been deleted. /encounter list shows those that are saved.")
    return found


def party_size(table: Table) -> int:
    """Count the players' characters that an encounter is measured against."""
    return len(presence.players_here(table))


def view(saved: Saved, foes: Foes, party: int) -> EncounterView:
    """Measure an encounter against a party of this size, and list what would stop it from starting."""
    squads = saved.state.foes
    obstacles = list(filter(None, map(foes.obstacle, squads)))
    budget = Budget(foes.points(squads), party)
    return EncounterView(
        saved.number, saved.label, squads, budget, obstacles, foes.with_no_tier(squads), saved.state.distance
    )
