"""Write a sheet's entries so that they read back the same."""

import re
from collections.abc import Iterable, Iterator, Mapping

from engine.content.talents import TALENTS as BOOK_TALENTS
from engine.errors import Refusal
from engine.rules.sheets.sheet import Attribute, Sheet
from engine.text.sheet_syntax import book_names, lists
from engine.text.sheet_syntax.fields import (
    ARMOR,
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
from engine.text.weapons import as_weapon


def sheet_lines(
    name: str, sheet: Sheet, private: Mapping[str, str], tracks: Mapping[str, int], leave_out: Iterable[str]
) -> Iterator[str]:
    """Some lines are empty. `leave_out` names lists and private texts."""
    hidden = set(leave_out)
    held = {label: items for label, items in lists_of(sheet).items() if items and label not in hidden}
    beginnings = {ORIGIN: sheet.origin, TRAGEDY: sheet.tragedy, CALLING: sheet.calling}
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
    if weapon == next(iter(listed), ""):
        return ""
    if not weapon:
        return f"{WEAPON}: none"
    could_mean_a_listed_one = listed and not as_weapon(weapon)
    return f"{WEAPON}: {in_quotes(weapon) if could_mean_a_listed_one else _text(WEAPON, weapon)}"


def _item(label: str, name: str, number: int) -> str:
    plain = _with_number(label, name, name, number)
    overrules_the_book = label == TALENTS and name in BOOK_TALENTS and number != BOOK_TALENTS[name].rank
    if not overrules_the_book and _reads_as(label, plain, name):
        return plain
    return _with_number(label, name, in_quotes(name), number)


def _with_number(label: str, name: str, written: str, number: int) -> str:
    if label == TALENTS:
        usual_rank = BOOK_TALENTS[name].rank if name in BOOK_TALENTS else 0
        return written if number == usual_rank else f"{written} (Rank {number})"
    if number == 1:
        return written
    return f"{written} x{number}" if label == ARMOR else f"{number} {written}"  # `Armor: 2` is the figure


def _reads_as(label: str, written: str, name: str) -> bool:
    if book_names.in_the_book(label, name) == name:
        return True
    if not _is_plain(re.sub(r" \([\w, -]+\)$", "", name)):
        return False
    try:
        return [each.name for each in lists.items(Line(written), 0, label)] == [name]
    except Refusal:
        return False


def _text(label: str, text: str) -> str:
    return text if _is_plain(text) and book_names.reads_back(label, text) else in_quotes(text)


def _is_plain(text: str) -> bool:
    """Words of which none means anything to the reader."""
    return all(
        re.fullmatch(r"[^\W\d_]+(?:['’][^\W\d_]+)?", word) and not field_like(word) and word.lower() not in SECTIONS
        for word in re.split(r"[ -]", text.removesuffix("."))
    )


def in_quotes(text: str) -> str:
    return '"{}"'.format(text.replace('"', '""'))
