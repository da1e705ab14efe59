"""What a character may buy, and paying for it."""

from dataclasses import replace

from frozendict import frozendict

from engine import limits
from engine.content.beginnings import CALLINGS
from engine.content.book import Book
from engine.errors import Refusal, listed
from engine.records.character import Character
from engine.rules.sheets import advancement
from engine.rules.sheets.advancement import RANK_TO_SPECIALIZE, Purchase, Specialization
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import MAX_ATTRIBUTE, MAX_SKILL, MOST_EXTRA_METTLE, Figure, Sheet
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.talents import GENERAL_LISTS, Talent
from engine.rules.sheets.tracks import Track
from engine.table.table import Table
from engine.text.gear import equipment
from engine.text.tidy import key


def pay(table: Table, character: Character, track: Track, price: int, what: str) -> None:
    """Take a price in XP or Scrip from a character, or refuse if they have too little."""
    if (has := character.value(track)) < price:
        way_out = "Add more with /track" if character.npc else "A GM gives more with /gm award"
        raise Refusal(f"{what} costs {price} {track.label}, and {character.name} has {has}. {way_out}.")
    table.ledger.shift(character, track, -price)


def require_as_shown(character: Character, track: Track, shown: int | None) -> None:
    """Refuse if the XP or Scrip differs from what a menu showed, so that a second tap buys nothing."""
    if shown is not None and character.value(track) != shown:
        raise Refusal(
            f"{character.name}'s {track.label} has changed since that menu was drawn, so nothing more was bought. "
            "Use a newer one."
        )


def fixed_figures(before: Sheet, after: Sheet) -> list[str]:
    """Say which figures a change would have raised, if the sheet did not fix them."""
    old, new = (_figures(replace(each, overrides=frozendict())) for each in (before, after))
    was, now = _figures(before), _figures(after)
    return [
        f"The sheet fixes {figure} at {after.overrides[figure]}, so this does not raise it. "
        "To free it, delete that figure in /character edit."
        for figure in new
        if figure in after.overrides and new[figure] > old[figure] and now[figure] == was[figure]
    ]


def _figures(sheet: Sheet) -> dict[Figure, int]:
    """Return each of a sheet's derived figures."""
    return {
        Figure.METTLE: sheet.mettle,
        Figure.STRAIN_CAP: sheet.strain_cap,
        Figure.EROSION_CAP: sheet.erosion_cap,
        Figure.VITALITY: sheet.vitality,
        Figure.DEFENSE: equipment.defense_of(sheet),
        Figure.ARMOR: equipment.armor_of(sheet),
    }


def confirm_despite_fixed_figures(table: Table, before: Sheet, after: Sheet, what: str) -> None:
    """Ask before a purchase that would raise a figure, if the sheet did not fix that figure."""
    if fixed := fixed_figures(before, after):
        table.confirm(f"{' '.join(fixed)} Buy {what} anyway?")


def obstacle(book: Book, character: Character, purchase: Purchase) -> str | None:
    """Return why a character cannot buy this at any price, or None if they can."""
    name, sheet = character.name, character.sheet
    match purchase:
        case Attribute() if sheet.attribute(purchase) >= MAX_ATTRIBUTE:
            return f"{name} has {purchase} {MAX_ATTRIBUTE}, which is the most."
        case Skill() if sheet.skill(purchase) >= MAX_SKILL:
            return f"{name} has {purchase} {MAX_SKILL}, which is the most."
        case Specialization(skill) if skill in sheet.specializations:
            return f"A skill has one specialization, and {name} has {skill} ({sheet.specializations[skill]})."
        case Specialization(skill) if sheet.skill(skill) < RANK_TO_SPECIALIZE:
            return f"A specialization needs {skill} {RANK_TO_SPECIALIZE}, and {name} has {sheet.skill(skill)}."
        case Talent():
            return _talent_obstacle(book, character, purchase)
        case Pillar() if not character.memory(purchase).burnt:
            return f"{name}'s {purchase} is not burnt. Hardening refills a burnt Pillar."
        case Figure.METTLE if sheet.extra_mettle >= MOST_EXTRA_METTLE:
            return f"{name} has bought Mettle {MOST_EXTRA_METTLE} times, which is the most."
        case Figure.METTLE if Figure.METTLE in sheet.overrides:
            return f"{name}'s sheet sets Mettle outright, so buying more would change nothing. Edit the sheet."
        case Track.EROSION if not character.erosion:
            return f"{name} has no Erosion to clear."
    return None


def _talent_obstacle(book: Book, character: Character, talent: Talent) -> str | None:
    """Return why a character cannot buy this Talent, or None if they can."""
    name, sheet = character.name, character.sheet
    if key(talent.name) in map(key, sheet.talents):
        return f"{name} already has {talent.name}."
    calling = next((each for each in CALLINGS if key(each) == key(sheet.calling)), None)
    if calling and talent.list not in ("", calling, *GENERAL_LISTS):
        return f"{talent.name} is on the {talent.list} list, and {name}'s Calling is {calling}."
    if unmet := advancement.unmet_needs(talent, sheet, book.talents_of(sheet)):
        return f"{talent.name} needs {listed(unmet, 'and')}, which {name} lacks."
    if len(sheet.talents) >= limits.TALENTS:
        return f"{name} has {limits.TALENTS} Talents, which is the most. Take one off the sheet first."
    return None
