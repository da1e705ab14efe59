"""What a fight's copies are made from: an NPC or a foe of the bestiary, one at a time or as a Horde."""

from dataclasses import replace

from engine.actions.turns import hordes
from engine.content.book import Book
from engine.content.foes import Foe, Tier
from engine.errors import Refusal
from engine.records.character import Character
from engine.rules.combat.hordes import SIZES
from engine.rules.sheets.sheet import Sheet
from engine.text.foes import sheet_of


def name_and_sheet(pattern: Character | Foe, horde: int = 0) -> tuple[str, Sheet]:
    """Return what a copy is called, before any number, and its sheet. With a Size in `horde`, it is a Horde of them."""
    sheet = pattern.sheet if isinstance(pattern, Character) else sheet_of(pattern)
    return (hordes.name_for(pattern.name), replace(sheet, horde=horde)) if horde else (pattern.name, sheet)


def require_a_hordes_size(size: int) -> None:
    """Refuse a Size that no Horde can have."""
    if size not in SIZES:
        way_out = "For more, add several Hordes." if size > SIZES[-1] else "For fewer, add ordinary copies."
        raise Refusal(f"A Horde is {SIZES[0]} to {SIZES[-1]} alike. {way_out}")


def why_no_horde_of(book: Book, pattern: Character | Foe) -> str | None:
    """Return why this character or foe cannot be a Horde's member, or None if it can."""
    if isinstance(pattern, Character) and not pattern.npc:
        return f"{pattern.name} is a player's character, and a Horde is made of NPCs"
    foe = book.foes.get(pattern.sheet.foe) if isinstance(pattern, Character) else pattern
    return f"{pattern.name} is a Boss, who is one of a kind" if foe and foe.tier is Tier.BOSS else None


def require_a_horde_of(book: Book, pattern: Character | Foe, size: int) -> None:
    """Refuse a Horde that is too large or too small, or of a player's character or a Boss."""
    require_a_hordes_size(size)
    if reason := why_no_horde_of(book, pattern):
        raise Refusal(f"{reason}. Add {pattern.name} alone, and make the Horde of a lesser foe.")
