"""A foe from the bestiary, by its name and as a sheet, and its abilities in a line each."""

from frozendict import frozendict

from engine.content.book import Book, foes_by_any_name, once_for_each_book
from engine.content.foes import Foe
from engine.rules.sheets.sheet import Figure, Sheet
from engine.rules.sheets.skills import Attribute
from engine.rules.sheets.talents import Talent
from engine.text.gear import equipment
from engine.text.gear.weapons import weapon_text
from engine.text.lookup import Lookup
from engine.text.rule_words import areas, effects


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


def in_a_line(ability: Talent) -> str:
    """Say what an ability costs, does and leaves to the GM. It is empty for one that has only a name."""
    terms = (
        f"Rank {ability.rank}" if ability.rank else "",
        f"Tempo {ability.tempo}" if ability.tempo else "",
        f"{ability.mettle} Mettle" if ability.mettle else "",
        f"{ability.limit} a {ability.per}" if ability.limit else "",
    )
    does = "" if ability.story else "; ".join(effects.of_rules(ability.rules))
    parts = (does or ability.gist, *areas.of_an_entry(ability), ability.left and f"left to the GM: {ability.left}")
    told = " ".join(f"{each[0].upper()}{each[1:].removesuffix('.')}." for each in parts if each)
    return " · ".join(filter(None, (*terms, told)))
