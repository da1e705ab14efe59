"""Add a character to a campaign, if its name is free and there is room."""

import re

from engine import limits
from engine.actions.characters import secret_entries
from engine.errors import Refusal, quoted
from engine.records.character import Character
from engine.rules.sheets.sheet import Sheet
from engine.store import roster
from engine.store.mapping import CHARACTERS
from engine.table.table import Table
from engine.text.groups import GROUP_WORDS, Group
from engine.text.homebrew.outfitting import as_the_campaign_has_it
from engine.text.tidy import free_text, key


def clashing(table: Table, name: str, *, npc: bool, apart_from: Character | None = None) -> Character | None:
    """Return the character who already has this name, if any.

    A player's character may take the name of an unrevealed NPC, because a refusal would give that NPC away.
    """
    others = (each for each in table.people(table.ledger.census.named(name)).values() if each is not apart_from)
    return next((each for each in others if npc or table.everyone.has_met(each)), None)


def checked_name(table: Table, typed: str, *, npc: bool, apart_from: Character | None = None) -> str:
    """Return the typed name, tidied. Refuses one that is empty, reserved or taken."""
    name = free_text(typed, "A name", limits.NAME)
    if not name:
        raise Refusal("A character needs a name.")
    if key(name) in GROUP_WORDS.keys() - {key(Group.EVERYONE)} or re.search(r"\(npc\)$", name, re.IGNORECASE):
        raise Refusal(f"{quoted(name)} already means something in commands. Pick another name.")
    if taken := clashing(table, name, npc=npc, apart_from=apart_from):
        raise Refusal(f"There is already a character called {taken.name}. Pick another name, or use /character edit.")
    return name


def require_room(table: Table, owner_id: int | None, apart_from: Character | None = None) -> None:
    """Refuse if the campaign or this owner has no room for one more character.

    `apart_from` is that character, if it exists already.
    """
    census = table.ledger.census
    itself = census.listings.get(apart_from.number) if apart_from else None
    in_campaign, owned = len(census.listings), census.owned[owner_id]
    if itself:
        in_campaign -= 1
    if itself and itself.owner_id == owner_id:
        owned -= 1
    if in_campaign >= limits.CHARACTERS_PER_SERVER:
        raise Refusal(f"A campaign can have {limits.CHARACTERS_PER_SERVER} characters. Delete one first.")
    if owner_id and owned >= limits.CHARACTERS_PER_PLAYER:
        raise Refusal(f"A player can have {limits.CHARACTERS_PER_PLAYER} characters in a campaign. Delete one first.")


def check_new(table: Table, name: str, *, npc: bool) -> str:
    """Refuse unless the actor may create a character with this name. Returns the name, tidied."""
    if npc:
        table.require_gm("make NPCs")
    require_room(table, None if npc else table.actor.user_id)
    return checked_name(table, name, npc=npc)


def admit(table: Table, name: str, sheet: Sheet, *, npc: bool) -> Character:
    """Create a character, and make it the actor's active one unless it is an NPC. The caller logs it."""
    name = check_new(table, name, npc=npc)
    if not npc:
        secret_entries.require_none_gained(table, Sheet(), sheet)
    return _create(table, name, sheet, npc=npc)


def admit_a_copy(table: Table, name: str, sheet: Sheet, copied_for: int | None) -> Character:
    """Create an NPC for a fight. It asks for no GM, since a player's action can be what brings one in."""
    require_room(table, None)
    return _create(table, checked_name(table, name, npc=True), sheet, npc=True, copied_for=copied_for)


def _create(table: Table, name: str, sheet: Sheet, *, npc: bool, copied_for: int | None = None) -> Character:
    sheet = as_the_campaign_has_it(table.book, sheet, Sheet())
    table.campaign.last_character += 1
    character = Character.fresh(table.campaign.last_character, name, sheet, None if npc else table.actor.user_id)
    character.copied_for = copied_for
    # It is added as deleted and then restored, so that undoing the entry deletes it again.
    character.deleted = True
    table.ledger.set_field(table.rows.add(CHARACTERS, character), "deleted", False)
    if not npc:
        roster.seat(table.rows, table.actor.user_id, character.number)
    return character
