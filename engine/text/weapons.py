"""`peacemaker`, or `WR 3 Tempo 4 melee`."""

import re
from dataclasses import replace

from engine import limits
from engine.content.weapons import WEAPONS_BY_ANY_NAME
from engine.errors import Refusal, quoted
from engine.rules.combat.count import LOOP
from engine.rules.combat.weapons import Weapon
from engine.rules.sheets.sheet import Skill
from engine.text.lookup import Lookup
from engine.text.tidy import free_text, plain_signs, whole_number

_HOW = "Pick one from the list, or give its figures: WR 3 Tempo 4 (add melee, brawl or breaker if so)."
TABLE = Lookup("weapon", WEAPONS_BY_ANY_NAME.items(), lambda each: each.name, _HOW, by_start_only=True)
_RATING, _TEMPO = (re.compile(rf"\b{name} ?[:=]? ?(-?\d+)\b(?![.,]\d)", re.IGNORECASE) for name in ("wr", "t(?:empo)?"))
_QUALITY = re.compile(r"\b(melee|brawl|ballistics|ranged|breaker)\b", re.IGNORECASE)


def weapon_label(weapon: Weapon) -> str:
    return f"{weapon.name} (WR {weapon.rating}, Tempo {weapon.tempo})"


def parse_weapon(typed: str) -> Weapon:
    text = re.sub(r"^(\d+) ?[/, ] ?(\d+)\b", r"WR \1 Tempo \2", plain_signs(typed))
    ratings, tempos = ([whole_number(each) for each in figure.findall(text)] for figure in (_RATING, _TEMPO))
    if not ratings and not tempos:
        return TABLE.find(text)
    name = " ".join(re.sub(r"[(),;/]", " ", _QUALITY.sub("", _TEMPO.sub("", _RATING.sub("", text)))).split())
    known = TABLE.exact(name) if name else None
    ratings, tempos = ratings or ([known.rating] if known else []), tempos or ([known.tempo] if known else [])
    if len(ratings) != 1 or len(tempos) != 1:
        raise Refusal(f"{quoted(typed)} needs one WR and one Tempo. {_HOW}")
    if not (0 <= ratings[0] < LOOP and 0 < tempos[0] < LOOP):
        raise Refusal(f"A WR runs from 0 to {LOOP - 1}, and a Tempo from 1 to {LOOP - 1}.")
    base = known or Weapon(free_text(name, "A weapon's name", limits.NAME) or "Weapon", 0, 0)
    qualities = {word.lower() for word in _QUALITY.findall(text)}
    skill = Skill.MELEE if "melee" in qualities else Skill.BRAWL if "brawl" in qualities else base.skill
    return replace(
        base, rating=ratings[0], tempo=tempos[0], skill=skill, breaker=base.breaker or "breaker" in qualities
    )
