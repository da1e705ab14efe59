"""The upgrade step that types a sheet's gear, which versions 1 and 2 stored as text.

The tables and the grammar here are what that text meant. They are frozen, and do not follow the game's own.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Any

from engine.records.upgrades.abilities import talents_to_3

_Json = dict[str, Any]
_FIGURES = ("rating", "tempo", "skill", "breaker", "kind", "capacity", "qualities")
_WEAPONS: dict[str, tuple[Any, ...]] = {
    "Derringer": (2, 3, "Ballistics", False, "pistol", 2, ["Concealable"]),
    "Peacemaker": (3, 4, "Ballistics", False, "pistol", 6, ["Reliable"]),
    "Volcanic": (3, 4, "Ballistics", False, "pistol", 8, ["Rapid Cycle"]),
    "LeMat": (3, 5, "Ballistics", False, "pistol", 9, []),
    "Dragoon": (4, 5, "Ballistics", True, "pistol", 6, []),
    "Rune-Etched Revolver": (3, 4, "Ballistics", False, "pistol", 6, ["Reliable", "Focus"]),
    "Carbine": (3, 5, "Ballistics", False, "rifle", 7, ["Light"]),
    "Repeater": (4, 5, "Ballistics", False, "rifle", 12, ["Rapid Cycle"]),
    "Buffalo Rifle": (5, 6, "Ballistics", True, "rifle", 1, ["Slow Reload"]),
    "Sniper Rifle": (5, 6, "Ballistics", False, "scoped", 5, ["Scope"]),
    "Sawed-Off": (4, 3, "Ballistics", False, "shotgun", 2, ["Concealable", "Scatter"]),
    "Coach Gun": (4, 4, "Ballistics", False, "shotgun", 2, ["Scatter"]),
    "Pump-Action": (4, 5, "Ballistics", False, "shotgun", 5, ["Scatter", "Intimidating"]),
    "Gatling": (5, 7, "Ballistics", False, "heavy", None, ["Area Attack", "Volatile"]),
    "Unarmed": (1, 3, "Brawl", False, "melee", None, []),
    "Brass Knuckles": (1, 2, "Brawl", False, "melee", None, ["Stun", "Concealable"]),
    "Bowie Knife": (2, 3, "Melee", False, "melee", None, ["Bleed"]),
    "Concealed Knife": (2, 3, "Melee", False, "melee", None, []),
    "Hatchet": (2, 4, "Melee", False, "melee", None, []),
    "Saber": (3, 5, "Melee", False, "melee", None, ["Parry"]),
    "Pickaxe": (3, 5, "Melee", False, "melee", None, ["Two-Handed"]),
    "Sledgehammer": (4, 6, "Melee", True, "melee", None, ["Two-Handed", "Stun"]),
    "Cavalry Lance": (4, 5, "Melee", False, "melee", None, ["Reach", "Mounted Only"]),
}
_OTHER_NAMES = {
    "Peacemaker Revolver": "Peacemaker",
    "Volcanic Pistol": "Volcanic",
    "LeMat Revolver": "LeMat",
    "Dragoon Revolver": "Dragoon",
    "Repeating Rifle": "Repeater",
    "Sawed-Off Shotgun": "Sawed-Off",
    "Pump-Action Shotgun": "Pump-Action",
    "Gatling Gun": "Gatling",
    "Fists": "Unarmed",
    "Bare Hands": "Unarmed",
    "Knuckles": "Brass Knuckles",
    "Knife": "Bowie Knife",
    "Sabre": "Saber",
    "Lance": "Cavalry Lance",
}
_RANGES = {"Derringer": [-2, 0, 0], "Sawed-Off": [-2, 4]}
_ARMOR = {
    "duster": {"rating": 1},
    "boilerplate": {"rating": 1, "hardened": True},
    "consortiumvest": {"rating": 2},
    "ironbrandhardsuit": {"rating": 3, "defense": -1, "hardened": True},
    "shield": {"defense": 1},
    "ironshield": {"defense": 1},
    "ironbracers": {"defense": 1},
}
_QUALITIES = (
    "Area Attack|Bleed|Concealable|Focus|Intimidating|Knockdown|Light|Mounted Only|Parry|Rapid Cycle|Reach|Reliable|"
    "Scatter|Scope|Slow Reload|Stun|Two-Handed|Volatile"
)
_QUALITY = re.compile(rf"\b(?:{re.sub('[- ]', '.', _QUALITIES)})\b", re.IGNORECASE)
_RATING, _TEMPO, _POOL = (
    re.compile(rf"\b{name} ?[:=]? ?(-?\d+)\b(?![.,]\d)", re.IGNORECASE) for name in ("wr", "t(?:empo)?", "pool")
)
_ROUNDS = re.compile(r"\b(\d+) (?:rounds?|shots?)\b", re.IGNORECASE)
_HANDLING = re.compile(r"\b(melee|brawl|ballistics|ranged|breaker)\b", re.IGNORECASE)
_GRADE = re.compile(r"\b(poor|superior|masterwork)(?: quality)?\b", re.IGNORECASE)
_LOOKALIKES = str.maketrans("’‘ʼ´`“”„➕、−➖˗⁃", "'''''\"\"\"+,----", "\u200c\u200d")
_LONGEST_NAME = 60


def sheet_to_3(sheet: Any) -> Any:
    """Upgrade a sheet to version 3.

    `weapon` becomes `held`, and `gear` becomes `items`. What has the wrong shape is left for validation to name.
    """
    if not isinstance(sheet, dict):
        return sheet
    sheet = dict(sheet)
    if isinstance(name := sheet.get("weapon"), str):
        del sheet["weapon"]
        sheet["held"] = {"name": name, "weapon": _weapon(name)} if name else None
    if isinstance(sheet.get("talents"), dict):
        sheet["talents"] = talents_to_3(sheet["talents"])
    if isinstance(sheet.get("gear"), dict):
        sheet["items"] = {name: _item(name, count) for name, count in sheet.pop("gear").items()}
    return sheet


def _item(name: str, count: Any) -> _Json:
    """Type one carried item. Only a whole name from the table, or a WR, made it a weapon."""
    is_a_weapon = _RATING.search(name) or _key(_GRADE.sub("", name.partition("(")[0])) in _listed()
    weapon, armor = _weapon(name) if is_a_weapon else None, _ARMOR.get(_key(name))
    if weapon or armor or type(count) is not int:
        return {"count": count, "weapon": weapon, "armor": armor}
    return _plain_gear(count)


@lru_cache(maxsize=1024)
def _plain_gear(count: int) -> _Json:
    """An item with no figures. Equal counts share one object, since a log entry can hold millions of items."""
    return {"count": count}


@lru_cache(maxsize=1024)
def _weapon(stored: str) -> _Json | None:
    """Read `superior saber` or `Old Betsy (WR 4, Tempo 5, 2 rounds, Stun)`. None if it was no weapon."""
    if len(stored) > _LONGEST_NAME:
        return None
    text = re.sub(r"^(\d+) ?[/, ] ?(\d+)\b", r"WR \1 Tempo \2", _plain(stored))
    figures = re.search(r"\(|\b(?:wr|t|tempo) ?[:=]? ?-?\d", text, re.IGNORECASE)
    name, details = (text[: figures.start()], text[figures.start() :]) if figures else (text, "")
    grades = [each.capitalize() for each in _GRADE.findall(details)]
    if (graded := _GRADE.match(name)) and _starting(rest := name[graded.end() :].strip()):
        name, grades = rest, [graded[1].capitalize(), *grades]
    base = _base(f"{name} {_ROUNDS.sub('', _QUALITY.sub('', _GRADE.sub('', _POOL.sub('', details))))}")
    rounds, pools = ([int(each) for each in figure.findall(details)] for figure in (_ROUNDS, _POOL))
    if base is None or len(set(grades)) > 1 or len(pools) > 1:
        return None
    if (rounds and not 1 <= rounds[0] <= 99) or (pools and not 1 <= pools[0] <= 40):
        return None
    qualities = [
        each for found in _QUALITY.findall(details) for each in _QUALITIES.split("|") if _key(each) == _key(found)
    ]
    weapon = base | {
        "capacity": rounds[0] if rounds else base["capacity"],
        "qualities": list(dict.fromkeys([*base["qualities"], *qualities])),
        "grade": grades[0] if grades else None,
        "pool": pools[0] if pools else None,
    }
    return weapon | _ranges(weapon)


def weapon_to_3(weapon: Any) -> Any:
    """Upgrade the weapon of an attack, which now holds the ranges that its name or Reach gave it."""
    return weapon | _ranges(weapon) if isinstance(weapon, dict) else weapon


def _ranges(weapon: _Json) -> _Json:
    if weapon.get("skill", "Ballistics") == "Ballistics":
        ranges = _RANGES.get(str(weapon.get("name")))
    else:
        ranges = [0, 0] if isinstance(weapon.get("qualities"), list) and "Reach" in weapon["qualities"] else None
    return {"ranges": ranges} if ranges else {}


def _base(text: str) -> _Json | None:
    """The table's weapon, with any WR, Tempo and skill that were given; or one made from those alone."""
    ratings, tempos = ([int(each) for each in figure.findall(text)] for figure in (_RATING, _TEMPO))
    if not ratings and not tempos:
        fitting = _starting(text)
        return _listed().get(_key(text)) or (fitting[0] if len(fitting) == 1 else None)
    name = " ".join(re.sub(r"[(),;/]", " ", _HANDLING.sub("", _TEMPO.sub("", _RATING.sub("", text)))).split())
    if known := _listed().get(_key(name)):
        ratings, tempos = ratings or [known["rating"]], tempos or [known["tempo"]]
    if len(ratings) != 1 or len(tempos) != 1 or not (0 <= ratings[0] < 20 and 0 < tempos[0] < 20):
        return None
    base = known or {"name": name or "Weapon", "breaker": False, "capacity": None, "qualities": []}
    handling = {word.lower() for word in _HANDLING.findall(text)}
    if handling & {"melee", "brawl"}:
        base = base | {"skill": "Melee" if "melee" in handling else "Brawl", "kind": "melee"}
    return base | {"rating": ratings[0], "tempo": tempos[0], "breaker": base["breaker"] or "breaker" in handling}


@lru_cache(maxsize=1)
def _listed() -> dict[str, _Json]:
    """The table's weapons, by the key of each name that finds one."""
    names = {name: name for name in _WEAPONS} | _OTHER_NAMES
    return {
        _key(any_name): dict(zip(_FIGURES, _WEAPONS[name], strict=True), name=name) for any_name, name in names.items()
    }


def _starting(text: str) -> list[_Json]:
    wanted = _key(text)
    return list({each["name"]: each for name, each in _listed().items() if wanted and name.startswith(wanted)}.values())


def _plain(text: str) -> str:
    normal = unicodedata.normalize("NFKC", " ".join(text.split()).translate(_LOOKALIKES))
    return "".join("-" if unicodedata.category(each) == "Pd" else each for each in normal)


def _key(text: str) -> str:
    """A name without its case, accents, spaces or punctuation."""
    return "".join(each for each in unicodedata.normalize("NFKD", _plain(text).casefold()) if each.isalnum())
