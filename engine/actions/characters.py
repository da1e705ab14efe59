"""Create, edit, choose and delete characters."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from engine import limits
from engine.actions import cast, turns
from engine.actions.cast import Named
from engine.actions.table import Report, Table, sheet_audience
from engine.errors import Refusal, listed, quoted
from engine.records.changes import SheetChange
from engine.records.character import Character, Listing
from engine.rules import tracks
from engine.rules.sheet import Sheet
from engine.rules.tracks import SHEET_TRACKS, Track
from engine.store import roster
from engine.store.mapping import CHARACTERS
from engine.text.sheet_draft import SheetDraft, sheet_text
from engine.text.sheets import parse_sheet
from engine.text.tidy import free_text, key

PARTY_WORDS = ("party", "wholeparty", "thewholeparty")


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
        raise Refusal(f"A server can have {limits.CHARACTERS_PER_SERVER} characters. Delete one first.")
    if owner_id and sum(each.owner_id == owner_id for each in listings) >= limits.CHARACTERS_PER_PLAYER:
        raise Refusal(f"A player can have {limits.CHARACTERS_PER_PLAYER} characters in a server. Delete one first.")


def check_new(table: Table, name: str, *, npc: bool) -> str:
    """The tidied name, if the actor may create this character."""
    if npc:
        table.require_gm("make NPCs")
    listings = roster.listings(table.rows)
    require_room(listings, None if npc else table.actor.user_id)
    return checked_name(listings, name, npc=npc)


def admit(table: Table, name: str, sheet: Sheet, *, npc: bool) -> Character:
    name = check_new(table, name, npc=npc)
    table.campaign.last_character += 1
    character = Character.fresh(table.campaign.last_character, name, sheet, None if npc else table.actor.user_id)
    # Born deleted and then restored, so that undoing the entry deletes it again.
    character.deleted = True
    table.ledger.set_field(table.rows.add(CHARACTERS, character), "deleted", False)
    if not npc:
        roster.seat(table.rows, table.actor.user_id, character.number)
    return character


def create(table: Table, name: str, text: str, *, npc: bool = False) -> Report:
    check_new(table, name, npc=npc)
    draft = parse_sheet(text)
    character = admit(table, name, draft.laid_over(Sheet()), npc=npc)
    write_memories(table, character, draft)
    remarks = list(reading_remarks(draft, whole=True))
    if draft.name and draft.name != character.name:
        remarks.append(f"The sheet says {quoted(draft.name)}, but I used the name you gave the command.")
    return table.report(table.log("New character", character, audience=sheet_audience(character)), remarks)


def edit(table: Table, named: Named, text: str, *, from_form: bool = False) -> Report:
    """Text changes only what it names. A form that comes back with a whole sheet replaces the old one."""
    character, draft = cast.owned(table, named), parse_sheet(text)
    if draft.name and draft.name != character.name:
        others = [each for each in roster.listings(table.rows) if each.number != character.number]
        table.ledger.set_field(character, "name", checked_name(others, draft.name, npc=character.npc))
    whole = from_form and not draft.missing_attributes
    refit(table, character, draft.laid_over(Sheet() if whole else character.sheet))
    write_memories(table, character, draft)
    if not table.ledger.changes:
        raise Refusal(f"That is what {character.name}'s sheet already says, so nothing changed.")
    turns.keep_up(table)
    entry = table.log("Sheet edited", character, audience=sheet_audience(character))
    return table.report(entry, reading_remarks(draft, whole=False))


def refit(table: Table, character: Character, sheet: Sheet) -> None:
    """Tracks keep their values within the new bounds; full Mettle or Vitality stays full."""
    old = character.sheet
    for track in SHEET_TRACKS:
        value, maximum = character.value(track), tracks.maximum(track, sheet)
        if track in (Track.METTLE, Track.VITALITY) and value == tracks.maximum(track, old):
            value = maximum
        table.ledger.move(character, track, tracks.within_bounds(track, value, sheet), maximum=maximum)
    # Last, so that an undo restores the old bounds before the old values.
    table.ledger.apply(SheetChange(character=character.number, before=old, after=sheet))


def write_memories(table: Table, character: Character, draft: SheetDraft) -> None:
    for pillar, text in draft.memories.items():
        table.ledger.set_memory(character, pillar, text=text)


def reading_remarks(draft: SheetDraft, *, whole: bool) -> Iterator[str]:
    if whole and draft.missing_attributes:
        yield f"Left out, so set to 1: {listed(draft.missing_attributes, 'and')}."
    if draft.ignored:
        yield f"Skipped as a heading: {listed(map(quoted, draft.ignored), 'and')}."


class Editable(NamedTuple):
    number: int
    text: str


def editable(table: Table, named: Named) -> Editable:
    character = cast.owned(table, named)
    memories = {pillar: memory.text for pillar, memory in character.memories.items()}
    return Editable(character.number, sheet_text(character.name, character.sheet, memories))


def use(table: Table, named: Named) -> Character:
    character = cast.owned(table, named)
    roster.seat(table.rows, table.actor.user_id, character.number)
    return character


def delete(table: Table, number: int) -> Report:
    character = cast.owned(table, number)
    table.ledger.set_field(character, "deleted", True)
    turns.keep_up(table)
    return table.report(table.log("Character deleted", character, audience=sheet_audience(character)))
