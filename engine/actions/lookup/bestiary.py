"""Articles on foes, which are for GMs."""

from collections.abc import Iterator
from functools import partial

from engine.actions.lookup.articles import Article, Heading, Scope
from engine.content.book import Book
from engine.content.foes import Foe
from engine.errors import listed
from engine.rules.combat.weapons import Weapon, qualities_of
from engine.rules.sheets.talents import Talent
from engine.text.foes import in_a_line, sheet_of
from engine.text.gear.weapons import weapon_label

CHAPTER = 10


def foes(scope: Scope) -> Iterator[Heading]:
    for name, foe in scope.book.foes.items():
        yield Heading(name, scope.as_played("foe", name, partial(_foe, scope.book, foe)), foe.other_names, for_gms=True)


def _foe(book: Book, foe: Foe) -> Article:
    sheet = sheet_of(foe)
    figures = {"Pool": foe.pool, "Defense": sheet.defense, "Vitality": sheet.vitality, "Armor": foe.armor}
    figures |= {"Mettle": foe.mettle, "Speed": sheet.speed} | ({"ECHO": foe.its_echo} if foe.its_echo > 1 else {})
    talents = book.talents_of(sheet)
    cast = [each.name for each in talents if each.list and each.rank]
    return Article(
        kind=" · ".join((f"Foe ({foe.tier})" if foe.tier else "Foe", *foe.tags)),
        gist=foe.gist,
        figures=tuple(f"{name} {value}" for name, value in figures.items()),
        facts=(
            *map(_attack, foe.attacks),
            *(_ability(book, each) for each in talents if each.name not in cast),
            f"It casts {listed(cast, 'and', most=len(cast))}." if cast else "",
            f"It adds {foe.points} to an encounter's budget.",
        ),
        ruling=foe.ruling,
        chapter=CHAPTER,
    )


def _attack(weapon: Weapon) -> str:
    return f"{weapon_label(weapon)}: {', '.join(filter(None, (weapon.skill, weapon.grade, *qualities_of(weapon))))}."


def _ability(book: Book, talent: Talent) -> str:
    if talent.name not in book.talents:
        return f"{talent.name}: no entry has this name, so it is the GM's to play."
    return f"{talent.name}: {told}" if (told := in_a_line(talent)) else f"{talent.name}."


def who_has(book: Book, talent: Talent) -> str:
    """Say which of a book's foes have an ability. A player's book has no foes, so they are told nothing."""
    having = [name for name, foe in book.foes.items() if talent.name in foe.ranks]
    return f"{listed(having, 'and', most=12)} {'has' if len(having) == 1 else 'have'} it." if having else ""
