"""Read a table of attacks: `Attack  Pool  WR  Tempo  Notes`, with tabs, bars or only spaces between its cells."""

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import NamedTuple

from engine.content.foes import FOES
from engine.errors import Refusal, listed, quoted
from engine.rules.combat.weapons import BREAKER, Quality
from engine.rules.sheets.skills import Skill
from engine.text.gear.weapons import as_weapon, parse_weapon, weapon_text
from engine.text.sheet_syntax.fields import field_named
from engine.text.sheet_syntax.tokens import MARKUP
from engine.text.tidy import key, one_line

ATTACK, POOL, RATING, TEMPO, NOTES = "attack", "pool", "wr", "tempo", "notes"
_COLUMNS = {name: name for name in (ATTACK, POOL, RATING, TEMPO, NOTES, "cap", "price", "range")} | {
    "attacks": ATTACK,
    "weapon": ATTACK,
    "qualities": NOTES,
    "special": NOTES,
}
_MOST_COLUMNS = 20
_NO_FIGURE = ("", "-", "–", "—", "n/a", "varies")
_FIGURE_CELL = r"(\d+|[-–—]|(?i:n/a|varies))"
_RANGED = re.compile(
    r"\b(?:ranged?|cone|thrown|throwing|(?:all|in|within) near)\b|(?:gun|rifle|pistol|revolver|carbine|bow)s?\b", re.I
)
_IN_THE_BESTIARY = {key(attack.name): attack for foe in FOES.values() for attack in foe.attacks}


class Attack(NamedTuple):
    """What one row of the table gives."""

    name: str
    weapon: str  # as a sheet carries it; empty for an attack with no WR or no Tempo
    aside: str  # what its row says beyond that
    is_guessed_melee: bool = False


def columns_in(text: str) -> list[str] | None:
    """The columns that a line names, if it is the header of an attack table."""
    in_cells = re.search(r"[\t|]", text) is not None
    headings = re.split(r"[\t|]", text, maxsplit=_MOST_COLUMNS) if in_cells else text.split(maxsplit=_MOST_COLUMNS)
    named = [each.strip(f" {MARKUP}") for each in headings if key(each)]
    columns = [_COLUMNS.get(key(each), each) for each in named]
    own = [each for each in named if key(each) not in _COLUMNS]
    # A table's own columns are kept as notes, but one such as Name or HP makes it a roster of characters.
    if own and (not in_cells or any(field_named(word) for each in own for word in each.split())):
        return None
    return columns if columns[:1] == [ATTACK] and RATING in columns else None


def row_in(text: str, columns: list[str]) -> dict[str, str] | None:
    """A line's cells by their columns, or None if the table has ended."""
    tidy = text.translate(dict.fromkeys(map(ord, MARKUP))).strip(" ")
    cells = [one_line(cell) for cell in re.split(r"[\t|]", tidy.removeprefix("|"))]
    figures = len(columns) - 1 - (columns[-1] == NOTES)
    if len(cells) <= figures or not any(cells[1:]):
        spaced = re.fullmatch(rf"(\D.{{0,80}}?){f' {_FIGURE_CELL}' * figures}(?: (.*))?", one_line(tidy))
        cells = [cell or "" for cell in spaced.groups()] if spaced else []
    if not cells or not any(map(str.isalpha, cells[0])) or ":" in cells[0]:
        return None
    cells[len(columns) - 1 :] = ["; ".join(filter(None, cells[len(columns) - 1 :]))]
    return dict(zip(columns, cells, strict=False))


def attack_from(cells: dict[str, str], usual_pool: int | None) -> Attack:
    """The weapon that a row gives. Its Pool is kept only where it is not the stat block's."""
    given = {column: _whole(cell) for column, cell in cells.items() if cell.lower() not in _NO_FIGURE}
    title, notes = cells[ATTACK], given.get(NOTES, "")
    name = re.sub(r'\(.*|["“”]', "", title).strip()
    for column in (POOL, RATING, TEMPO):
        if not given.get(column, "0").isdecimal():
            shown = "WR" if column == RATING else column.capitalize()
            raise Refusal(f"The {shown} of {quoted(name)} is {quoted(given[column])}. Give a whole number or a dash.")
    is_a_weapon = RATING in given and TEMPO in given
    taken = (ATTACK, NOTES, *((POOL, RATING, TEMPO, "cap") if is_a_weapon else ()))
    rest = [f"{'WR' if each == RATING else each.capitalize()} {given[each]}" for each in given if each not in taken]
    told = "; ".join(filter(None, [*rest, notes])).removesuffix(".")
    aside = f"{title}: {told}." if told else ""
    if not is_a_weapon:
        return Attack(name, "", aside or f"{title}.")
    weapon = parse_weapon(f"{name} ({', '.join(_details(given, usual_pool))})")
    a_foes = _IN_THE_BESTIARY.get(key(name))
    if a_foes and POOL in given and key(weapon.name) != key(name):  # A stat block's Knife is no Bowie Knife.
        weapon = parse_weapon(f"{name} ({', '.join(_details(given, usual_pool))}, {a_foes.skill})")
    known = as_weapon(name) or a_foes
    says_melee = re.search(r"\bmelee\b", f"{title} {told}", re.IGNORECASE) is not None
    is_guessed = not (known or says_melee or "cap" in given or _RANGED.search(f"{title} {told}"))
    if known:
        weapon = replace(weapon, skill=known.skill, kind=known.kind)
    elif says_melee or is_guessed:
        weapon = replace(weapon, skill=Skill.MELEE, kind="melee")
    return Attack(name, weapon_text(weapon, name), aside, is_guessed)


def _whole(cell: str) -> str:
    """Drop the `.0` that a spreadsheet may add to a whole number."""
    return found[1] if (found := re.fullmatch(r"(\d+)[.,]0{1,2}", cell)) else cell


def is_cut_short(text: str) -> bool:
    """Whether a line that is no whole row begins as one, with a name and then a number in the next cell."""
    return re.match(r"\|?[^\t|:\d]+[\t|] *\d+ *(?:[\t|]|$)", text) is not None


def has_only_figures(cells: dict[str, str]) -> bool:
    """Whether a row could be nothing else: its Pool, WR and Tempo are each a number or a dash."""
    return all(re.fullmatch(_FIGURE_CELL, _whole(cells[each])) for each in (POOL, RATING, TEMPO) if each in cells)


def remarks_on(attacks: list[Attack]) -> Iterator[str]:
    """Name the attacks whose rows do not say whether they are ranged, and those that could not become weapons."""
    if names := listed((each.name for each in attacks if each.is_guessed_melee), "and", most=5):
        yield f"Taken as melee: {names}. For a ranged one, delete “melee” in /character edit."
    if names := listed((each.name for each in attacks if not each.weapon), "and", most=5):
        yield f"Only in the Notes, since a weapon needs both a WR and a Tempo: {names}."


def _details(given: dict[str, str], usual_pool: int | None) -> list[str]:
    details = [f"WR {given[RATING]}", f"Tempo {given[TEMPO]}"]
    if POOL in given and given[POOL] != str(usual_pool):
        details.append(f"Pool {given[POOL]}")
    if given.get("cap", "").isdecimal():
        details.append(f"{given['cap']} rounds")
    # A quality opens its phrase: `Stun on Crit` has one, and `immune to Stun` has none.
    phrases = re.split(r"[;,] ?", re.sub(r"\([^()]*\)", "", given.get(NOTES, "")))
    return details + [
        each for each in (*Quality, BREAKER) if any(re.match(rf"(?i){each}\b", phrase) for phrase in phrases)
    ]
