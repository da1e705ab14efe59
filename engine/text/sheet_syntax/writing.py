"""Write a sheet's entries so that they read back the same."""

import re
from collections.abc import Iterable, Iterator, Mapping

from engine.content.talents import TALENTS as BOOK_TALENTS
from engine.errors import Refusal
from engine.rules.sheets.sheet import Sheet
from engine.rules.sheets.skills import Attribute
from engine.text.gear.item_counts import counted
from engine.text.gear.weapons import as_weapon
from engine.text.sheet_syntax import book_names, lists
from engine.text.sheet_syntax.fields import (
    ARMOR,
    BESTIARY,
    CALLING,
    GEAR,
    METTLE_BOUGHT,
    NAME,
    ORIGIN,
    SECTIONS,
    TALENTS,
    TRAGEDY,
    WEAPON,
    WEAPONS,
    field_like,
)
from engine.text.sheet_syntax.holdings import lists_of
from engine.text.sheet_syntax.lines import Line
from engine.text.sheet_syntax.reading import Reading


def sheet_lines(
    name: str, sheet: Sheet, private: Mapping[str, str], tracks: Mapping[str, int], leave_out: Iterable[str]
) -> Iterator[str]:
    """Yield a sheet's lines, some of which are empty. `leave_out` names lists and private texts to skip."""
    hidden = set(leave_out)
    held = {label: items for label, items in lists_of(sheet).items() if items and label not in hidden}
    beginnings = {ORIGIN: sheet.origin, TRAGEDY: sheet.tragedy, CALLING: sheet.calling, BESTIARY: sheet.foe}
    bought = {METTLE_BOUGHT: sheet.extra_mettle} if sheet.extra_mettle else {}
    yield f"{NAME}: {_text(NAME, name)}"
    yield ", ".join(f"{label}: {_text(label, text)}" for label, text in beginnings.items() if text)
    yield ", ".join(f"{attribute} {sheet.attribute(attribute)}" for attribute in Attribute)
    yield ", ".join(
        f"{skill} {rank}"
        + (f" ({_text(skill, sheet.specializations[skill])})" if skill in sheet.specializations else "")
        for skill, rank in sheet.skills.items()
    )
    yield ", ".join(f"{figure} {value}" for figure, value in [*sheet.overrides.items(), *bought.items()])
    yield _in_hand(sheet.weapon, list(held.get(WEAPONS, ())))
    for label in (TALENTS, WEAPONS, ARMOR, GEAR):
        if label in held:
            yield f"{label}: {', '.join(_item(label, *each) for each in held[label].items())}"
    yield ", ".join(f"{label} {value}" for label, value in tracks.items() if value)
    yield from (f"{label}: {_text(label, text)}" for label, text in private.items() if text and label not in hidden)


def _in_hand(weapon: str, listed: list[str]) -> str:
    """Write the `Weapon:` line. It is empty if the weapon is first in the Weapons list, which says as much."""
    if weapon == next(iter(listed), ""):
        return ""
    if not weapon:
        return f"{WEAPON}: none"
    could_mean_a_listed_one = listed and not as_weapon(weapon)
    return f"{WEAPON}: {in_quotes(weapon) if could_mean_a_listed_one else _text(WEAPON, weapon)}"


def _item(label: str, name: str, number: int) -> str:
    if label == TALENTS:
        usual_rank = BOOK_TALENTS[name].rank if name in BOOK_TALENTS else 0
        rank = "" if number == usual_rank else f" (Rank {number})"
        overrules_the_book = name in BOOK_TALENTS and rank
        return (name if not overrules_the_book and _reads_as(label, name + rank, name) else in_quotes(name)) + rank
    plain = (each for each in _with_count(label, name, number) if _reads_as(label, each, name))
    return next(plain, None) or _with_count(label, in_quotes(name), number)[0]


def _with_count(label: str, written: str, count: int) -> list[str]:
    """The ways to write an item with its count, best first. A count after a times sign is never asked about."""
    if count == 1:
        return [written]
    marked = f"{written} x{count}"
    return [marked] if label == ARMOR else [f"{count} {written}", marked]  # `Armor: 2` is the figure


def _reads_as(label: str, written: str, name: str) -> bool:
    """Whether the written item would be read back as `name`, with no question."""
    if book_names.in_the_book(label, name) == name:
        return label == TALENTS or not counted(written, lists.known).or_one
    if not _is_plain(re.sub(r" \([\w, -]+\)$", "", name)):
        return False
    try:
        return [each.name for each in lists.items(Line(written), 0, label, Reading())] == [name]
    except Refusal:  # A `Question` is a `Refusal` too.
        return False


def _text(label: str, text: str) -> str:
    """Write a field's text, in quotes unless it would read back the same without them."""
    return text if _is_plain(text) and book_names.reads_back(label, text) else in_quotes(text)


def _is_plain(text: str) -> bool:
    """Whether the text is only words, none of which means anything to the reader."""
    return all(
        re.fullmatch(r"[^\W\d_]+(?:['’][^\W\d_]+)?", word) and not field_like(word) and word.lower() not in SECTIONS
        for word in re.split(r"[ -]", text.removesuffix("."))
    )


def in_quotes(text: str) -> str:
    """Put text in quotes, doubling any that it holds."""
    return '"{}"'.format(text.replace('"', '""'))
