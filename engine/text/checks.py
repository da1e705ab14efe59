"""Read a check, such as `ballistics`, `quick + ballistics` or `6d8`."""

import re
from collections.abc import Sequence

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.checks import FEAR, INITIATIVE, Check, dice_count, skill_check
from engine.rules.dice import SIDES
from engine.rules.sheets.skills import Attribute, Skill
from engine.text.lookup import Lookup
from engine.text.tidy import plain_signs, whole_number

SKILL_SPELLINGS = {"Labour": Skill.LABOR}

CheckWord = Attribute | Skill | Check
CHECK_WORDS: Lookup[CheckWord] = Lookup(
    "skill or attribute",
    [
        *((name, name) for name in (*Skill, *Attribute)),
        *SKILL_SPELLINGS.items(),
        ("willpower", Skill.FOCUS),
        ("fear", FEAR),
        ("initiative", INITIATIVE),
    ],
    lambda word: word.name if isinstance(word, Check) else word,
    "Pick one from the list, or give a number of dice, such as 6.",
)
_DICE = re.compile(r"(?P<count>-?\d+)? ?(?:d ?(?P<sides>\d+)s?|d|dice|die)?", re.IGNORECASE)
POOL_LABEL = re.compile(r"\(\d+ (?:die|dice)(?:, unskilled)?\)", re.IGNORECASE)


def pool_size(dice: int, *, unskilled: bool) -> str:
    """Write the `(6 dice)` that a suggestion adds to a check. It is only for show, and is skipped when read back."""
    return f"({dice_count(dice)}{', unskilled' if unskilled else ''})"


def pool_label(check: Check, dice: int, *, unskilled: bool) -> str:
    """A suggestion that shows the pool, and that `parse_check` reads back."""
    return f"{check.name} {pool_size(dice, unskilled=unskilled)}"


def parse_dice(text: str) -> int | None:
    """Read a bare number of dice. Returns None if the text is something else."""
    match = _DICE.fullmatch(plain_signs(text))
    if not match or not (match["count"] or match["sides"]):
        return None
    if match["sides"] and whole_number(match["sides"]) != SIDES:
        raise Refusal(
            f"This game rolls d8s for a check, so {quoted(text)} won't do. Give just the number of dice, such as 6. "
            "For other dice, use /dice."
        )
    count = whole_number(match["count"] or "1")
    if not 1 <= count <= limits.DICE:
        raise Refusal(f"A roll takes 1 to {limits.DICE} dice, not {quoted(text)}.")
    return count


def parse_check(text: str) -> Check:
    """Read a check and nothing else. `roll_line.parse_line` reads one with its TN and modifiers."""
    text = POOL_LABEL.sub("", plain_signs(text)).strip()
    if dice := parse_dice(text):
        return Check(dice=dice)
    if re.search(r"\d", text):
        raise Refusal(
            f"{quoted(text)} mixes a check with a number. Give a skill (ballistics) or a number of dice (6); "
            "bonuses go in mods, and the difficulty in tn."
        )
    whole = CHECK_WORDS.exact(text)
    words = [whole] if whole else [CHECK_WORDS.find(word) for word in re.findall(r"[^\s+,&/()-]+", text)]
    return check_of(words, text)


def check_of(words: Sequence[CheckWord], text: str) -> Check:
    """Combine an attribute, a skill or both into a check. `text` is what a refusal quotes."""
    match words:
        case [Check() as named]:
            return named
        case [Skill() as skill]:
            return skill_check(skill)
        case [Attribute() as attribute]:
            return Check(attribute)
        case [Attribute() as attribute, Skill() as skill] | [Skill() as skill, Attribute() as attribute]:
            return Check(attribute, skill)
    raise Refusal(f"{quoted(text)} is not a check. Give one skill, with at most one attribute: quick + ballistics.")
