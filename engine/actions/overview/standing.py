"""Where someone stands at this table, so that help can start from there."""

from dataclasses import dataclass

from engine.records.character import Character
from engine.table import access
from engine.table.permissions import ANYONE, query
from engine.table.table import Table


@dataclass(frozen=True)
class Standing:
    is_gm: bool
    character: Character | None  # their own, which they are playing


@query(ANYONE)
def standing(table: Table) -> Standing:
    """Look at whether the actor is a GM, and whom they play."""
    active = access.active(table)
    return Standing(table.is_gm, active if active and active.owner_id == table.actor.user_id else None)
