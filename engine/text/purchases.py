"""Read what someone wants to buy with XP: `QUICK`, `Dead Eye`, `Ballistics (Revolvers)`, `Harden Scar`."""

import re

from engine import limits
from engine.answers import NO_ANSWERS, Answers
from engine.content.talents import TALENTS
from engine.errors import Question, Refusal
from engine.rules.combat.channeling import RANKS
from engine.rules.sheets.advancement import Purchase, Specialization
from engine.rules.sheets.memories import Pillar
from engine.rules.sheets.sheet import Figure
from engine.rules.sheets.skills import Attribute, Skill
from engine.rules.sheets.talents import Talent, own_talent
from engine.rules.sheets.tracks import Track
from engine.text.lookup import Lookup
from engine.text.tidy import free_text, plain_signs

OWN_TALENT = "For a Talent of your table's own, type Name (Talent), or Name (Rank 2) if it is psionic."
_NAMED: dict[str, Purchase] = {
    **{each.value: each for each in (*Attribute, *Skill, Figure.METTLE)},
    Track.EROSION.label: Track.EROSION,
    **{f"Harden {each}": each for each in Pillar},
    **TALENTS,
}
LISTED = tuple(_NAMED.values())
_NAMES = Lookup("advance", [*((name, name) for name in _NAMED), *((each, f"Harden {each}") for each in Pillar)], str)
_SKILLS = Lookup("skill", ((each, each) for each in Skill), str, OWN_TALENT)
_TALENTS = Lookup("Talent", TALENTS.items(), lambda each: each.name)


def parse_purchase(typed: str, answers: Answers = NO_ANSWERS) -> tuple[Purchase, int | None]:
    """Return the purchase, and the rank that was asked for if one was, as in `QUICK 4`."""
    text = re.sub(r" · \d+ XP$", "", plain_signs(free_text(typed, "What to buy", 2 * limits.NAME)))
    if bracketed := re.fullmatch(r"(.+?) ?\((.*)\)", text):
        return _with_detail(bracketed[1], bracketed[2].strip(), answers), None
    ranked = re.fullmatch(r"(.+?) ?(?:[+-]1|(\d+))", text)
    name, rank = ranked.groups() if ranked else (text, None)
    try:
        return _NAMED[_NAMES.whole(name, answers)], int(rank) if rank else None
    except Question:
        raise
    except Refusal as unknown:
        raise Refusal(f"{unknown} {OWN_TALENT}") from None


def matching(typed: str) -> list[Purchase]:
    """Suggest purchases for a half-typed name."""
    return [_NAMED[name] for name in _NAMES.suggest(typed)]


def _with_detail(name: str, detail: str, answers: Answers) -> Specialization | Talent:
    """Read a name with brackets: a Specialization, or a Talent such as `Grave Whisper (Rank 2)`."""
    if as_talent := re.fullmatch(r"talent|rank ?(\d+)", detail, re.IGNORECASE):
        rank = int(as_talent[1]) if as_talent[1] else 0
        if as_talent[1] and rank not in RANKS:
            raise Refusal(f"A Talent's Rank runs from {min(RANKS)} to {max(RANKS)}.")
        return _TALENTS.exact(name) or own_talent(free_text(name, "A Talent's name", limits.NAME), rank)
    skill = _SKILLS.whole(name, answers)
    if not detail:
        raise Refusal(f"Name the specialization between the brackets: {skill} (…).")
    return Specialization(skill, free_text(detail, "A specialization", limits.NAME))
