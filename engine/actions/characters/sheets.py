"""Look at sheets and the roster."""

from dataclasses import dataclass, replace

from engine.content.book import Book
from engine.errors import Refusal
from engine.records.character import Character, Listing
from engine.rules.sheets.tracks import Health
from engine.store.roster import party, seating
from engine.table import access
from engine.table.access import Named
from engine.table.inbox import Inbox
from engine.table.permissions import ANYONE, OWNER, query
from engine.table.table import Table


@dataclass(frozen=True)
class SheetView:
    character: Character
    with_memories: bool  # its reader may play it, and nobody else sees the card
    is_private: bool = False
    book: Book | None = None  # for an NPC, to say what it is and what its abilities do
    inbox: Inbox | None = None  # what waits on its reader, if it is their own character's and nobody else sees it
    can_treat: bool = False  # Like the next, it is worked out only with the inbox.
    can_switch: bool = False  # its reader has another character who is alive


@query(ANYONE)
def sheet(table: Table, named: Named, *, public: bool = False) -> SheetView:
    """Look at a character's sheet. An NPC's is for GMs only, and is never `public`."""
    character = access.required(access.chosen(table, named))
    if character.npc:
        table.require_gm("see an NPC's sheet")
        if public:
            raise Refusal("An NPC's sheet is never posted in the open. Leave out public to see it yourself.")
    may_play = not public and access.may_play(table, character)
    view = SheetView(character, may_play, is_private=not public, book=table.book if character.npc else None)
    if not may_play or character.owner_id != table.actor.user_id:
        return view
    everyone = party(table.rows)  # This one statement serves all three.
    own = [each for each in everyone if each.owner_id == table.actor.user_id]
    return replace(
        view,
        inbox=table.hooks.waiting_on_the_actor(table, own),
        can_treat=table.hooks.has_a_patient(table, character, everyone),
        can_switch=any(each.number != character.number and each.health is not Health.DEAD for each in own),
    )


@query(ANYONE)
def sheet_of(table: Table, user_id: int) -> SheetView:
    """Look at the sheet of the character that a person is playing."""
    theirs = [each.number for each in access.known(table) if each.owner_id == user_id]
    if not theirs:
        if user_id == table.actor.user_id:
            return sheet(table, None)
        raise Refusal("They have no character here. /character build makes one.")
    seated = seating(table.rows).get(user_id)
    return sheet(table, seated if seated in theirs else theirs[-1])


@query(OWNER)
def own(table: Table, number: int) -> Character:
    """Return the character with this number, or refuse unless the actor is its owner or a GM."""
    return access.require_editable(table, number)


@dataclass(frozen=True)
class Roster:
    listings: list[Listing]
    active: int | None
    own: list[Listing]


@query(ANYONE)
def roster(table: Table) -> Roster:
    """List the characters that the actor knows: their own, then other players', then NPCs."""
    mine, active = table.actor.user_id, access.active(table)
    ordered = sorted(access.known(table), key=lambda each: (each.owner_id != mine, each.npc, each.name.casefold()))
    return Roster(ordered, active.number if active else None, [each for each in ordered if each.owner_id == mine])
