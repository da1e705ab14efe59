"""The tags that a rule's `if` is made of, and how they are judged.

Every item of the list must hold. An item is a tag, `not` and a tag, or a list of those, of which any one will do.
"""

from collections.abc import Callable, Iterable
from difflib import get_close_matches
from functools import lru_cache
from typing import Annotated, get_args

from annotated_types import Len, MaxLen
from pydantic import AfterValidator

from engine import limits
from engine.rules.combat.count import EXPOSING_TEMPO
from engine.rules.combat.guns import is_a_gun
from engine.rules.combat.ranges import Band
from engine.rules.combat.weapons import BREAKER, Quality, Weapon, WeaponKind, qualities_of
from engine.rules.effects.kinds import OF_DAMAGE
from engine.rules.sheets.skills import Attribute, Skill

MORALE, INTIMIDATION, FACING_PSIONICS = "morale", "intimidation", "facing psionics"
ROLLS = {
    "attack": "attacks",
    "ranged": "shots",
    "melee attack": "melee",
    "initiative": "initiative",
    "fear": "fear checks",
    "psionic": "psionics",
    "greater talent": "other Talents of Rank 2 or more",
    "intrusion": "psionic intrusion",
    MORALE: "morale checks",
    INTIMIDATION: "intimidation",
    "contest": "contests",
    "extended": "extended checks",
    "fewer dice": "rolls that have lost dice",
    "treatment": "treatments",
    "stabilizing": "rolls to Stabilize",
}
"""The kinds of roll, besides attributes and skills, each with the words for such rolls."""

OPENING = "opening"
FACTS = {
    OPENING: "at an enemy beside them who has just shot or moved away",
    FACING_PSIONICS: "against an enemy who has a psionic Talent",
    "distant": "past Close range",
    "failed": "if it failed",
    "at them": "if it is aimed at the user",
    "intercepting": "when Intercepting",
    **{kind: f"against {kind}" for kind in ("poison", *OF_DAMAGE)},
}
"""What holds only where the bot says that it does, each with its words."""

STATES = {
    "fighting": "in the Count",
    "on a line": "in a fight on a line",
    "wounded": "Wounded",
    "hurt": "short of full Vitality",
    "with a part": "left with a part standing",
    "downed": "Downed",
    "dead": "dead",
    "npc": "an NPC",
    "foe": "a foe of the party",
    "horde": "a Horde",
    "fatigued": "Fatigued",
    "exposed": "Exposed",
    "surprised": "Surprised",
    "fresh": "yet to act",
    "chosen": "the chosen one",
    "source": "the one who gave it",
    "armoured": "in armour",
    "well armoured": "in armour of AR 2 or more",
    "holding a gun": "holding a gun",
    "oneself": "oneself",
    "puny": "of IRON 1",
}
"""What `self:` and `other:` take besides a condition's name. `other` is whoever the rule's bearer is dealing with.

`ally:` takes the same, and is the other, or with none the bearer.
"""

WEAPONS = (
    *get_args(WeaponKind),
    *Quality,
    "quick",
    "unarmed",
    "gun",
    BREAKER,
    "revolver",
    "double-barreled",
)
"""What `weapon:` and `holding:` take. A quick one has a Tempo of 3 or less."""

IMPROVISED = "weapon:improvised"  # a melee weapon that the book does not list

NAMING = ("self", "other", "ally", "has", "action", "resisting", "with")
"""The tags that take any name: a condition's; a Talent's or an item's on the sheet; an action's; a weapon's."""

_FIXED = {
    each.lower(): each
    for each in (
        *Attribute,
        *Skill,
        *ROLLS,
        *FACTS,
        IMPROVISED,
        *(f"{side}:{each}" for side in ("weapon", "holding") for each in WEAPONS),
        *(f"against:{each}" for each in Skill),
        *(f"range:{each}" for each in Band),
        *(f"{side}:{state}" for side in ("self", "other", "ally") for state in STATES),
    )
}

Judge = Callable[[str], bool | None]
"""Given a tag in lower case, whether it holds. None means that the bot cannot know."""


def split(tag: str) -> tuple[bool, str]:
    """Whether a tag is denied with `not`, and the tag itself."""
    return (True, tag[4:]) if tag.lower().startswith("not ") else (False, tag)


def _spelt(text: str) -> str:
    """Return a tag in its usual spelling, or raise with the nearest one."""
    is_denied, tag = split(" ".join(text.split()))
    side, colon, name = (each.strip() for each in tag.partition(":"))
    found = _FIXED.get(f"{side}{colon}{name}".lower())
    if found is None and side.lower() in NAMING and name:
        found = f"{side.lower()}:{name}"
    if found is None:
        near = get_close_matches(tag.lower(), _FIXED, n=1)
        raise ValueError(f'"{tag}" is not a tag' + (f'; did you mean "{_FIXED[near[0]]}"?' if near else ""))
    return f"not {found}" if is_denied else str(found)


Tag = Annotated[str, MaxLen(limits.NAME + 10), AfterValidator(_spelt)]
Test = Tag | Annotated[tuple[Tag, ...], Len(1, len(Skill))]
Tests = Annotated[tuple[Test, ...], MaxLen(limits.TAGS)]


def is_such_a_weapon(weapon: Weapon, name: str) -> bool:
    """Whether a weapon is of the kind that one of `WEAPONS` names, in lower case."""
    if name == "quick":
        return weapon.tempo <= EXPOSING_TEMPO
    if name in ("unarmed", "gun"):
        return weapon.skill is Skill.BRAWL if name == "unarmed" else is_a_gun(weapon)
    if name == "melee":
        return weapon.skill is Skill.MELEE or weapon.kind == "melee"
    if name == "double-barreled":
        return weapon.kind == "shotgun" and weapon.capacity == 2
    if name == "revolver":  # The book's other pistols are the two-shot Derringer and the lever-action Volcanic.
        return weapon.kind == "pistol" and weapon.capacity != 2 and Quality.RAPID_CYCLE not in weapon.qualities
    return name == str(weapon.kind).lower() or any(each.lower() == name for each in qualities_of(weapon))


def any_of(tags: Iterable[str]) -> tuple[Test, ...]:
    """The tests for any one of these tags. With no tags, there is nothing to test."""
    listed = tuple(map(str, tags))
    return listed if len(listed) < 2 else (listed,)


def choices(test: Test) -> tuple[str, ...]:
    """The tags that each satisfy this test."""
    return (test,) if isinstance(test, str) else test


def hold(tests: Tests, judge: Judge) -> bool | None:
    """Whether all these tests hold, or None if that rests on something that the bot cannot know."""
    verdict: bool | None = True
    for test in _prepared(tests):
        answer: bool | None = False
        for is_denied, tag in test:
            if (holds := judge(tag)) is None:
                answer = None
            elif holds != is_denied:
                break
        else:
            if answer is False:
                return False
            verdict = None
    return verdict


@lru_cache(maxsize=4096)
def _prepared(tests: Tests) -> list[list[tuple[bool, str]]]:
    return [[split(tag.lower()) for tag in choices(test)] for test in tests]
