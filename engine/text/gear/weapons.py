"""Read and write weapons: `peacemaker`, `superior saber`, or `Old Betsy (WR 4, Tempo 5, 2 rounds, Stun)`."""

import re
from dataclasses import replace
from functools import lru_cache

from engine import limits
from engine.content.qualities import with_its_ranges
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.errors import Refusal, quoted
from engine.rules.combat.count import LOOP
from engine.rules.combat.weapons import Grade, Quality, Weapon
from engine.rules.sheets.skills import Skill
from engine.text.lookup import Lookup
from engine.text.tidy import free_text, key, plain_signs, whole_number

_HOW = "Pick one from the list, or give its figures: WR 3 Tempo 4 (add melee, brawl or breaker if so)."
TABLE = Lookup("weapon", WEAPONS_BY_ANY_NAME.items(), lambda each: each.name, _HOW, by_start_only=True)
_RATING, _TEMPO = (re.compile(rf"\b{name} ?[:=]? ?(-?\d+)\b(?![.,]\d)", re.IGNORECASE) for name in ("wr", "t(?:empo)?"))
_POOL = re.compile(r"\bpool ?[:=]? ?(-?\d+)\b(?![.,]\d)", re.IGNORECASE)
_ROUNDS = re.compile(r"\b(\d+) (?:rounds?|shots?)\b", re.IGNORECASE)
_HANDLING = re.compile(r"\b(melee|brawl|ballistics|ranged|breaker)\b", re.IGNORECASE)
_GRADE = re.compile(r"\b(poor|superior|masterwork)(?: quality)?\b", re.IGNORECASE)
_QUALITIES = {key(each): each for each in Quality}
_ANY_QUALITY = re.compile(
    rf"\b(?:{'|'.join(each.replace('-', '.').replace(' ', '.') for each in Quality)})\b", re.IGNORECASE
)


def weapon_label(weapon: Weapon) -> str:
    """A weapon's name with its main figures, as in `Saber (WR 3, Tempo 5)`."""
    return f"{weapon.name} ({', '.join(_figures(weapon))})"


def _figures(weapon: Weapon) -> list[str]:
    return [f"WR {weapon.rating}", f"Tempo {weapon.tempo}", *([f"Pool {weapon.pool}"] if weapon.pool else [])]


@lru_cache(maxsize=1024)
def parse_weapon(typed: str) -> Weapon:
    """Read a weapon from the table, or one with figures of its own. Raises `Refusal` for anything else."""
    text = re.sub(r"^(\d+) ?[/, ] ?(\d+)\b", r"WR \1 Tempo \2", plain_signs(typed))
    figures = re.search(r"\(|\b(?:wr|t|tempo) ?[:=]? ?-?\d", text, re.IGNORECASE)
    # Only a word among the figures is a quality or a grade: `Poor Tom` and `Long Reach` may be names.
    name, details = (text[: figures.start()], text[figures.start() :]) if figures else (text, "")
    grades = _GRADE.findall(details)
    if (graded := _GRADE.match(name)) and TABLE.starting(rest := name[graded.end() :].strip()) and rest:
        name, grades = rest, [graded[1], *grades]
    if len({each.lower() for each in grades}) > 1:
        raise Refusal(f"{quoted(typed)} has two grades. Keep one.")
    qualities = [_QUALITIES[key(each)] for each in _ANY_QUALITY.findall(details)]
    base = _base(typed, f"{name} {_ROUNDS.sub('', _ANY_QUALITY.sub('', _GRADE.sub('', _POOL.sub('', details))))}")
    capacity = next(map(whole_number, _ROUNDS.findall(details)), base.capacity)
    if capacity is not None and not 1 <= capacity <= limits.FIGURE:
        raise Refusal(f"A gun holds 1 to {limits.FIGURE} rounds.")
    weapon = replace(
        base,
        capacity=capacity,
        qualities=tuple(dict.fromkeys([*base.qualities, *qualities])),
        grade=Grade(grades[0].capitalize()) if grades else None,
        pool=_pool(typed, details),
    )
    return with_its_ranges(weapon)


def _pool(typed: str, details: str) -> int | None:
    pools = [whole_number(each) for each in _POOL.findall(details)]
    if len(pools) > 1:
        raise Refusal(f"{quoted(typed)} has two Pools. Keep one.")
    if pools and not 1 <= pools[0] <= limits.DICE:
        raise Refusal(f"A weapon's Pool runs from 1 to {limits.DICE}.")
    return pools[0] if pools else None


def _base(typed: str, text: str) -> Weapon:
    """The table's weapon, with any WR, Tempo and skill that were given; or one made from those alone."""
    ratings, tempos = ([whole_number(each) for each in figure.findall(text)] for figure in (_RATING, _TEMPO))
    if not ratings and not tempos:
        return TABLE.find(text.strip(" (),"))
    name = " ".join(re.sub(r"[(),;/]", " ", _HANDLING.sub("", _TEMPO.sub("", _RATING.sub("", text)))).split())
    handling = {word.lower() for word in _HANDLING.findall(text)}
    known = TABLE.exact(name) if name else None
    if known and key(known.name) != key(name) and ratings and tempos and handling - {"breaker"}:
        known = None  # Described in full, a `Knife` is a weapon of its own, and no Bowie Knife.
    ratings, tempos = ratings or ([known.rating] if known else []), tempos or ([known.tempo] if known else [])
    if len(ratings) != 1 or len(tempos) != 1:
        raise Refusal(f"{quoted(typed)} needs one WR and one Tempo. {_HOW}")
    if not (0 <= ratings[0] < LOOP and 0 < tempos[0] < LOOP):
        raise Refusal(f"A WR runs from 0 to {LOOP - 1}, and a Tempo from 1 to {LOOP - 1}.")
    base = known or Weapon(free_text(name, "A weapon's name", limits.NAME) or "Weapon", 0, 0)
    if handling & {"melee", "brawl"}:
        base = replace(base, skill=Skill.MELEE if "melee" in handling else Skill.BRAWL, kind="melee", ranges=())
    return replace(base, rating=ratings[0], tempo=tempos[0], breaker=base.breaker or "breaker" in handling)


@lru_cache(maxsize=1024)
def as_weapon(item: str) -> Weapon | None:
    """The weapon that a carried item is: one from the table by its whole name, or one with figures of its own."""
    if not has_figures(item) and not TABLE.exact(_GRADE.sub("", item.partition("(")[0])):
        return None
    try:
        return parse_weapon(item)
    except Refusal:
        return None


def has_figures(text: str) -> bool:
    """Whether the text gives a WR."""
    return _RATING.search(text) is not None


@lru_cache(maxsize=256)  # Each attack asks for the same few many times.
def weapon_text(weapon: Weapon, typed: str) -> str:
    """The name to carry a weapon under, which `as_weapon` reads back. `typed` is how it was given."""
    listed = TABLE.exact(weapon.name)
    if listed == replace(weapon, grade=None):
        return f"{weapon.grade} {weapon.name}" if weapon.grade else weapon.name
    if as_weapon(typed) == weapon:
        return typed
    only_sounds_listed = listed is not None and key(listed.name) != key(weapon.name)
    plain = listed if listed and not only_sounds_listed else Weapon(weapon.name, 0, 0)
    details = _figures(weapon)
    if weapon.skill is not plain.skill or only_sounds_listed:
        details.append(weapon.skill.lower())
    if weapon.breaker and not plain.breaker:
        details.append("breaker")
    if weapon.capacity != plain.capacity:
        details.append(f"{weapon.capacity} rounds")
    details += [each for each in (*weapon.qualities, weapon.grade) if each and each not in plain.qualities]
    return f"{weapon.name} ({', '.join(details)})"
