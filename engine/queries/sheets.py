"""Look at sheets and the roster."""

from dataclasses import dataclass

from engine.errors import Refusal
from engine.records.character import Character, Listing
from engine.table import access
from engine.table.access import Named
from engine.table.permissions import ANYONE, query
from engine.table.table import Table


@dataclass(frozen=True)
class SheetView:
    character: Character
    with_memories: bool


@query(ANYONE)
def sheet(table: Table, named: Named, *, public: bool = False) -> SheetView:
    character = access.required(access.chosen(table, named))
    if character.npc:
        table.require_gm("see an NPC's sheet")
        if public:
            raise Refusal("An NPC's sheet is never posted in the open. Leave out public to see it yourself.")
    return SheetView(character, with_memories=not public and access.may_play(table, character))


@dataclass(frozen=True)
class Roster:
    listings: list[Listing]
    active: int | None


@query(ANYONE)
def roster(table: Table) -> Roster:
    mine, active = table.actor.user_id, access.active(table)
    ordered = sorted(access.known(table), key=lambda each: (each.owner_id != mine, each.npc, each.name.casefold()))
    return Roster(ordered, active.number if active else None)
