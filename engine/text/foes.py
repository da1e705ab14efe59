"""A foe from the bestiary, by its name and as a sheet."""

from frozendict import frozendict

from engine.content.book import Book, foes_by_any_name, once_for_each_book
from engine.content.foes import Foe
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute
from engine.text import equipment
from engine.text.lookup import Lookup
from engine.text.weapons import weapon_text


@once_for_each_book
def bestiary(book: Book) -> Lookup[Foe]:
    """The look-up of a campaign's foes: the book's and its own."""
    hint = "Pick one from the list, or make your own with /character create or /homebrew."
    return Lookup("foe", foes_by_any_name(book).items(), lambda each: each.name, hint)


def sheet_of(foe: Foe) -> Sheet:
    """Make a foe's sheet, with its first attack in hand and the others carried."""
    in_hand, *carried = [weapon_text(each, each.name) for each in foe.attacks] or [""]
    figures = {
        Figure.METTLE: foe.mettle,
        Figure.VITALITY: foe.vitality,
        Figure.DEFENSE: foe.defense,
        Figure.ARMOR: foe.armor,
        Figure.POOL: foe.pool,
        Figure.SPEED: foe.speed,
    }
    sheet = Sheet(
        # Its other attributes are 1, as on a stat block that was typed.
        attributes=frozendict(dict.fromkeys(Attribute, 1) | {Attribute.ECHO: foe.its_echo}),
        overrides=frozendict({figure: value for figure, value in figures.items() if value is not None}),
        talents=foe.ranks,
        foe=foe.name,
    )
    return equipment.outfitted(sheet, dict.fromkeys(carried, 1), in_hand)
