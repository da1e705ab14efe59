"""Articles on weapons, armour, other items and their qualities, written from the rules that play them."""

from collections.abc import Iterator
from functools import partial

from engine.actions.lookup.articles import Article, Heading, Scope, facts_of, how_often, sentence
from engine.content.book import Book
from engine.errors import listed
from engine.rules.combat.ranges import Band, band_modifiers, bands_of
from engine.rules.combat.weapons import Weapon, qualities_of
from engine.rules.effects.targets import ALL
from engine.rules.sheets.goods import Gear, Trait
from engine.text.modifier_syntax.names import effect, signed
from engine.text.rule_words import amounts, areas, effects

_CHAPTER = 3


def gear(scope: Scope) -> Iterator[Heading]:
    for item in _all_gear(scope.book):
        write = scope.as_played("item", item.name, partial(_gear, scope.book, item))
        yield Heading(item.name, write, item.other_names)


def qualities(scope: Scope) -> Iterator[Heading]:
    return (Heading(each.name, partial(_quality, scope.book, each)) for each in scope.book.qualities.values())


def _all_gear(book: Book) -> list[Gear]:
    return [*book.weapons.values(), *book.items.values()]


def _qualities(item: Gear) -> list[str]:
    return [*item.qualities, *(qualities_of(item.weapon) if item.weapon else ())]


def _left(entry: Gear | Trait) -> str:
    return entry.left or ("what it does" if entry.story else "")


def _gear(book: Book, item: Gear) -> Article:
    weapon = item.weapon
    return Article(
        kind=f"Weapon ({weapon.kind})" if weapon else "Armour" if item.protects else "Item",
        gist=item.gist,
        figures=tuple(_figures(item)),
        facts=(
            f"Roll {weapon.skill}. It reaches {_ranges(weapon)}." if weapon else "",
            f"Each one more that is thrown with it adds WR {item.bundle}." if item.bundle else "",
            *facts_of(item.rules),
            *areas.of_an_entry(item.effect),
            "" if item.area and item.effect.targets == ALL else sentence(amounts.of_targets(item.effect.targets)),
            f"Among a roll's modifiers it is called {item.in_a_roll}." if item.in_a_roll else "",
            *(_in_brief(book.qualities[each]) for each in _qualities(item)),
        ),
        left=_left(item),
        ruling=item.ruling,
        chapter=_CHAPTER,
    )


def _figures(item: Gear) -> Iterator[str]:
    if weapon := item.weapon:
        yield from (f"WR {weapon.rating}", f"Tempo {weapon.tempo}")
        if weapon.capacity:
            yield f"{weapon.capacity} round{'s' * (weapon.capacity > 1)}"
    elif item.uses:
        yield f"{item.uses} {'round' if item.rounds else 'use'}{'s' * (item.uses > 1)}"
    if item.armor:
        yield f"Armor {item.armor}"
    if item.defense:
        yield f"Defense {signed(item.defense)}"
    if item.tempo:
        yield f"Tempo {item.tempo}"
    if item.limit:
        yield how_often(item.limit, item.per)
    yield f"{item.price} Scrip" if item.price else "No listed price"


def _ranges(weapon: Weapon) -> str:
    shifts = {band: "".join(f" ({effect(each)})" for each in band_modifiers(weapon, band)) for band in bands_of(weapon)}
    return listed((band + shift for band, shift in shifts.items()), "and")


def _in_brief(quality: Trait) -> str:
    """Say what a quality does, on the card of something that has it."""
    does = sentence("; ".join(effects.of_rules(quality.rules)) or quality.gist)
    return f"{quality.name}: {does}" + (f" Left to the GM: {_left(quality)}." if _left(quality) else "")


def _quality(book: Book, quality: Trait) -> Article:
    bearers = [each.name for each in _all_gear(book) if quality.name in _qualities(each)]
    return Article(
        kind=f"{quality.of.title()} quality",
        gist=quality.gist,
        facts=(
            *facts_of(quality.rules),
            f"A melee weapon with it reaches {list(Band)[len(quality.ranges) - 1]}." if quality.ranges else "",
            f"Found on: {listed(bearers, 'and')}." if bearers else "",
        ),
        left=_left(quality),
        ruling=quality.ruling,
        chapter=_CHAPTER,
    )
