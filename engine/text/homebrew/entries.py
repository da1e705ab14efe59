"""Read one entry of a campaign's own, and check all that can be checked without the others."""

import re
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import Any, NamedTuple, get_args

from pydantic import ValidationError

from engine import limits
from engine.content.beginnings import CALLINGS
from engine.content.book import BOOK
from engine.content.conditions import CONDITIONS
from engine.content.foes import FOES, FoeRow, Tier
from engine.content.gear import GearRow
from engine.content.kinds import KINDS, EntryKind
from engine.content.qualities import QUALITIES
from engine.content.tables import Row, text_of_table
from engine.content.talents import INNATE, TalentRow
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.errors import Refusal, quoted
from engine.records.homebrew import OwnEntry
from engine.rules.combat.weapons import Grade
from engine.rules.effects.amounts import RESULTS, Amount
from engine.rules.effects.moments import Special
from engine.rules.effects.rule import Does
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.talents import GENERAL_LISTS, SKILL_GROUPS
from engine.text.amounts import is_a_sum
from engine.text.checks import CHECK_WORDS
from engine.text.gear.weapons import as_weapon, weapon_text
from engine.text.homebrew import packs
from engine.text.homebrew.faults import Path, first_fault, refused, suggesting
from engine.text.modifiers import is_a_free_name
from engine.text.numbers import RUNGS
from engine.text.tidy import free_text, key, one_line, plain_signs

_DEEPEST = 16
_LISTS = (*GENERAL_LISTS, *CALLINGS)
_FIGURES = {key(each): str(each) for each in (*Attribute, *Skill, *SKILL_GROUPS, "Bulwark", *RESULTS)}
_AMOUNTS = {
    "of",
    "targets",
    "picks",
    *(name for name, field in Does.model_fields.items() if Amount in get_args(field.annotation)),
}
_IN_LOWER_CASE = (
    "kind",
    "on",
    "to",
    "until",
    "ends",
    "per",
    "timing",
    "reroll",
    "counts_as",
    "step",
    "shape",
    "catches",
)
_SPELLINGS = {
    "list": {key(each): each for each in _LISTS},
    "casts": {key(each): each for each in _LISTS},
    "tier": {key(each): each.value for each in Tier},
    "grade": {key(each): each.value for each in Grade},
    "tags": {key(tag): tag for foe in FOES.values() for tag in foe.tags},
    "talents": {key(spelling): each for each in BOOK.talents for spelling in (each.removeprefix("The "), each)},
    **{field: {key(each): each for each in WEAPONS_BY_ANY_NAME} for field in ("attacks", "name")},
    "attribute": _FIGURES,
    "qualities": {key(each): each for each in QUALITIES},
    "special": {key(each): each.value for each in Special},
    "condition": {key(each): each for each in CONDITIONS},
}


class Read(NamedTuple):
    """An entry, as it was understood."""

    entry: OwnEntry
    kind: EntryKind
    row: Row
    is_public: bool

    @property
    def is_a_house_rule(self) -> bool:
        return self.entry.name in self.kind.names


def read_pack(text: str) -> list[Read]:
    """Read every entry of a pack, or refuse it by its first fault."""
    found: dict[str, Read] = {}
    for written in packs.entries_in(text):
        if len(found) == limits.HOMEBREW_ENTRIES:
            raise Refusal(f"A campaign can have {limits.HOMEBREW_ENTRIES} entries, and that holds more.")
        read = _read(written)
        if found.setdefault(key(read.entry.name), read) is not read:
            raise refused(read.entry.name, (), "two entries have this name. Keep one, or rename one.")
    return list(found.values())


@lru_cache(maxsize=2 * limits.HOMEBREW_ENTRIES)
def read_stored(entry: OwnEntry) -> Read:
    """Read an entry that was saved, under the kind that it had then."""
    written, *others = packs.entries_in(entry.toml)
    read = _read(written, entry.kind)
    if others or read.entry.kind != entry.kind or read.entry.name != entry.name:
        raise refused(entry.name, (), "its text is another entry's.")
    return read


def in_the_book(typed: str, kind: EntryKind | None = None) -> tuple[EntryKind, str] | None:
    """The kind and the usual spelling of the book's entry with this name."""
    found = ((each, _book_names(each.name).get(key(typed))) for each in ([kind] if kind else KINDS.values()))
    return next(((each, name) for each, name in found if name), None)


@cache
def _book_names(kind: str) -> dict[str, str]:
    names = KINDS[kind].names
    return {key(spelling): names[name] for name in names for spelling in (name.removeprefix("The "), name)}


def book_text(kind: EntryKind, name: str) -> str:
    """The TOML of one of the book's entries, from its heading on."""
    return re.sub(r"\A(#.*\n)+", "", _book_texts(kind.name)[name])


@cache
def _book_texts(kind: str) -> dict[str, str]:
    texts = (text for file in KINDS[kind].files if "\n[" in (text := "\n" + text_of_table(file)))
    return {each.name: each.text for text in texts for each in packs.entries_in(text)}


def _read(written: packs.Written, stored_kind: str | None = None) -> Read:
    name = free_text(written.name, f"The name {quoted(written.name)}", limits.NAME)
    if not any(map(str.isalnum, name)):
        raise refused(name, (), "an entry needs a name with a letter in it.")
    fields = _respelt(name, written.fields, ())
    kind = _kind_of(name, fields.pop("kind", stored_kind))
    _, name = in_the_book(name, kind) or (kind, name)
    is_for_the_table = name in kind.names and name not in kind.secrets
    is_public = fields.pop("public", is_for_the_table or bool(fields.get(kind.offered_by)))
    if not isinstance(is_public, bool):
        raise refused(name, ("public",), "it takes true or false.")
    if is_public and not kind.can_be_public:
        raise refused(name, ("public",), f"a {kind.label} is always the GMs' secret. Take that line out.")
    if is_for_the_table and not is_public:
        raise refused(name, ("public",), "a house rule is for the whole table. For a secret, pick another name.")
    try:
        row = kind.row.model_validate(fields)
    except ValidationError as error:
        raise first_fault(name, kind, fields, error) from None
    if fault := next(_faults(name, kind, row), None):
        raise refused(name, *fault)
    return Read(OwnEntry(name=name, kind=kind.name, toml=written.text), kind, row, is_public)


def _kind_of(name: str, typed: object) -> EntryKind:
    if typed is None:
        listed = in_the_book(name)
        return listed[0] if listed else next(iter(KINDS.values()))
    if not isinstance(typed, str) or typed not in KINDS:
        raise refused(name, ("kind",), f"{quoted(str(typed))} is not a kind of entry. {suggesting(typed, list(KINDS))}")
    return KINDS[typed]


def _respelt(name: str, value: Any, path: Path) -> Any:
    """Put keys and fixed words in their usual case, and every text on one line."""
    if len(path) > _DEEPEST:
        raise refused(name, path[:2], "its brackets go deeper than any entry's.")
    field = next((part for part in reversed(path) if isinstance(part, str)), "")
    if isinstance(value, list):
        return [_respelt(name, each, (*path, position)) for position, each in enumerate(value)]
    if isinstance(value, dict):
        parts = {}
        for typed, each in value.items():
            part = _FIGURES.get(key(typed), str(typed)) if field == "needs" else one_line(typed).lower()
            if part in parts:
                raise refused(name, (*path, part), "this field is given twice. Keep one.")
            parts[part] = _respelt(name, each, (*path, part))
        return parts
    if not isinstance(value, str):
        return value
    text = one_line(value)
    if len(text) > limits.NOTE:
        raise refused(name, path, f"it has {len(text)} characters, and {limits.NOTE} is the most.")
    if field in _AMOUNTS:
        return _as_an_amount(plain_signs(text))
    return text.lower() if field in _IN_LOWER_CASE else _SPELLINGS.get(field, {}).get(key(text), text)


def _as_an_amount(text: str) -> str | int:
    """Read `"+2"` as 2, `"D6"` as `"1d6"` and `"-grit"` as `"-GRIT"`."""
    sign, term = "-" if text.startswith("-") else "", text.lstrip("+-").strip()
    if term.isascii() and term.isdigit():
        return int(sign + term)
    if term[:1] in "dD" and term[1:].isdigit():
        term = f"1{term}"
    return sign + (term.lower() if term[:1].isdigit() else _FIGURES.get(key(term), term))


def _faults(name: str, kind: EntryKind, row: Row) -> Iterator[tuple[Path, str]]:
    """Yield what is wrong with an entry whose every field is right by itself."""
    if isinstance(row, TalentRow) and row.list not in ("", *_LISTS) and name not in INNATE:
        yield ("list",), f"{quoted(row.list)} is not a list. {suggesting(row.list, _LISTS)}"
    if isinstance(row, FoeRow):
        yield from _faults_of_a_foe(name, row)
    if name in kind.names:
        return
    is_named_in_rolls = isinstance(row, TalentRow) and row.named(name).is_a_boost
    if isinstance(row, GearRow):
        is_named_in_rolls = row.named(name).is_nameable
        if as_weapon(name):
            yield (), "that is a weapon. Give a weapon its own figures on the sheet: Saber (WR 4, Tempo 5)."
        if is_a_sum(name) or "×" in name:
            yield (), "that name would be read as a sum or a count. Pick another."
    if is_named_in_rolls and (not is_a_free_name(name) or CHECK_WORDS.exact(name) or RUNGS.exact(name)):
        how = "Give it a name of up to five words, with no number, comma or “and”, that is no skill or modifier."
        yield (), f"players name this {kind.label} in a roll, where that would mean something else. {how}"


def _faults_of_a_foe(name: str, row: FoeRow) -> Iterator[tuple[Path, str]]:
    """Yield what would keep a foe off a sheet, or out of an encounter's list."""
    if re.search(r"[,;:×*()]|^\W*\d|\d\W*$", name):
        yield (), "a list of foes would read that as a count or as several. Use no comma, and no number at either end."
    if row.casts not in ("", *_LISTS):
        yield ("casts",), f"{quoted(row.casts)} is not a list. {suggesting(row.casts, _LISTS)}"
    for position, weapon in enumerate(each.weapon() for each in row.attacks):
        carried = weapon_text(weapon, weapon.name)
        if len(carried) > limits.NAME:
            how = f"which is over {limits.NAME} characters. Shorten its name, or drop a quality."
            yield ("attacks", position), f"a sheet would carry it as “{carried}”, {how}"
        elif as_weapon(carried) != weapon:
            yield ("attacks", position, "name"), "a sheet would misread it. Use plain words, with no figure or bracket."
