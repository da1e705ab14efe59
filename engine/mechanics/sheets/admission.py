"""What a new character needs: a free name, and room."""

import re

from engine import limits
from engine.errors import Refusal, quoted
from engine.mechanics.sheets.whole_party import PARTY_WORDS
from engine.records.character import Character, Listing
from engine.rules.sheets.sheet import Sheet
from engine.store import roster
from engine.store.mapping import CHARACTERS
from engine.table.table import Table
from engine.text.tidy import free_text, key


def clashing(listings: list[Listing], name: str, *, npc: bool) -> Listing | None:
    """Refusing a player the name of an unrevealed NPC would give that NPC away, so it is no clash."""
    wanted = key(name)
    visible = (each for each in listings if npc or each.revealed or not each.npc)
    return next((each for each in visible if wanted in (key(each.name), key(each.label))), None)


def checked_name(listings: list[Listing], typed: str, *, npc: bool) -> str:
    name = free_text(typed, "A name", limits.NAME)
    if not name:
        raise Refusal("A character needs a name.")
    if key(name) in PARTY_WORDS or re.search(r"\(npc\)$", name, re.IGNORECASE):
        raise Refusal(f"{quoted(name)} already means something in commands. Pick another name.")
    if taken := clashing(listings, name, npc=npc):
        raise Refusal(f"There is already a character called {taken.name}. Pick another name, or use /character edit.")
    return name


def require_room(listings: list[Listing], owner_id: int | None) -> None:
    if len(listings) >= limits.CHARACTERS_PER_SERVER:
        raise Refusal(f"A campaign can have {limits.CHARACTERS_PER_SERVER} characters. Delete one first.")
    if owner_id and sum(each.owner_id == owner_id for each in listings) >= limits.CHARACTERS_PER_PLAYER:
        raise Refusal(f"A player can have {limits.CHARACTERS_PER_PLAYER} characters in a campaign. Delete one first.")


def check_new(table: Table, name: str, *, npc: bool) -> str:
    """The tidied name, if the actor may create this character."""
    if npc:
        table.require_gm("make NPCs")
    listings = roster.listings(table.rows)
    require_room(listings, None if npc else table.actor.user_id)
    return checked_name(listings, name, npc=npc)


def admit(table: Table, name: str, sheet: Sheet, *, npc: bool, copied_for: int | None = None) -> Character:
    name = check_new(table, name, npc=npc)
    table.campaign.last_character += 1
    character = Character.fresh(table.campaign.last_character, name, sheet, None if npc else table.actor.user_id)
    character.copied_for = copied_for
    # Born deleted and then restored, so that undoing the entry deletes it again.
    character.deleted = True
    table.ledger.set_field(table.rows.add(CHARACTERS, character), "deleted", False)
    if not npc:
        roster.seat(table.rows, table.actor.user_id, character.number)
    return character
