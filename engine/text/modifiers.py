"""`aim 2, hard cover, -1 die, without wounded`."""

import re
from dataclasses import dataclass
from typing import NamedTuple

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.catalog import AIM, AIM_BONUSES, COUNTED, counted, priced
from engine.rules.editions import Edition
from engine.rules.modifiers import Modifier, ModifierTrack
from engine.text.modifier_names import MODIFIER_NAMES, effect, signed
from engine.text.numbers import RUNGS
from engine.text.tidy import free_text, key, plain_signs, whole_number

_WORD = r"[^\W\d_]+"
_AMOUNT = re.compile(
    r"""(?P<tn>tn\ ?)? (?P<number>[-+]?\ ?\d+)
        (?: \ ?(?P<dice>dice|die|d8s?|d)\b | \ ?(?P<tn_after>tn)\b(?!\ ?[-+]\ ?\d) | \+?\ actions?\b | \+(?!\ ?\d) )?
        (?![.\d]|d\d)\ ?""",
    re.VERBOSE,
)
_WORDS = re.compile(rf"(?:(?!(?:tn|without|unskilled)(?![a-z])){_WORD} ?)+")
_SHORTEST_PREFIX = 3


@dataclass(frozen=True)
class Mods:
    modifiers: tuple[Modifier, ...] = ()
    unskilled: bool = False
    without: tuple[str, ...] = ()  # names of automatic modifiers to leave out


class _Amount(NamedTuple):
    value: int
    signed: bool
    track: ModifierTrack | None  # None: no unit was given
    rest: str


def parse_mods(text: str | None, edition: Edition) -> Mods:
    modifiers: list[Modifier] = []
    without: list[str] = []
    unskilled = False
    for rest in _phrases(free_text(text, "A list of modifiers", limits.TYPED_LIST)):
        while rest and rest != "none":
            if match := re.match(r"unskilled\b ?", rest):
                unskilled, rest = True, rest[match.end() :]
            elif match := re.match(r"without\b ?", rest):
                name, rest = _read_left_out(rest[match.end() :])
                without.append(name)
            else:
                modifier, rest = _read_modifier(rest, edition)
                modifiers.append(modifier)
    if len(modifiers) + len(without) > limits.MODIFIERS:
        raise Refusal(f"A roll takes at most {limits.MODIFIERS} modifiers.")
    return Mods(tuple(modifiers), unskilled, tuple(without))


def _phrases(text: str) -> list[str]:
    text = re.sub(r"(?<=\d),(?=\d)", ".", plain_signs(text).lower())  # +1,5 is a fraction, not two modifiers
    text = re.sub(r"[()\[\]:/_]|[-+](?= ?[^\W\d])|-(?= ?[^\w ])|\.(?!\d)", " ", text)
    return [" ".join(phrase.split()) for phrase in re.split(r"[,;&·]|\band\b", text)]


def _read_amount(text: str) -> _Amount | None:
    match = _AMOUNT.match(text)
    if not match:
        return None
    value = whole_number(match["number"])
    if abs(value) > limits.MODIFIER_SIZE:
        raise Refusal(f"A modifier can be at most {limits.MODIFIER_SIZE} either way.")
    track = ModifierTrack.TN if match["tn"] or match["tn_after"] else ModifierTrack.POOL if match["dice"] else None
    return _Amount(value, match["number"][0] in "+-", track, text[match.end() :])


def _read_modifier(text: str, edition: Edition) -> tuple[Modifier, str]:
    if amount := _read_amount(text):
        if not amount.signed:
            raise Refusal(f"{quoted(text)} needs a sign: +1 for the roll, -2 dice for the pool, tn +2 for the TN.")
        return Modifier("", amount.track or ModifierTrack.ROLL, amount.value), amount.rest
    modifier, rest = _read_name(text)
    modifier = priced(modifier, edition)
    amount = _read_amount(rest)
    if modifier.name in COUNTED and amount and amount.track in (None, modifier.track):
        modifier, rest = _with_count(modifier, amount), amount.rest
        amount = _read_amount(rest)
    if amount is None or amount.track not in (None, modifier.track):
        return modifier, rest
    if amount.value != (modifier.value if amount.signed else abs(modifier.value)):
        raise _other_value(modifier, amount)
    return modifier, amount.rest


def _known_name(words: list[str]) -> tuple[Modifier, int] | None:
    """The longest name that these words start with, and how many of them it takes."""
    for count in range(min(len(words), 5), 0, -1):
        if modifier := MODIFIER_NAMES.by_key.get(key("".join(words[:count]))):
            return modifier, count
    return None


def _read_name(text: str) -> tuple[Modifier, str]:
    match = _WORDS.match(text)
    if not match:
        raise Refusal(f"I can't read {quoted(text)} as a modifier. Try a name (hard cover), +1, -2 dice or tn +2.")
    words, rest = match[0].split(), text[match.end() :]
    if known := _known_name(words):
        return known[0], " ".join([*words[known[1] :], rest]).strip()
    typed = " ".join(words)
    if RUNGS.exact(typed):
        raise Refusal(f"{quoted(typed)} is a difficulty: put it in tn. For a modifier, type its whole name.")
    modifier = MODIFIER_NAMES.find(typed)
    if len(typed) < _SHORTEST_PREFIX:
        raise Refusal(f"{quoted(typed)} is too short to be sure of. Did you mean {modifier.name}?")
    return modifier, rest


def _read_left_out(text: str) -> tuple[str, str]:
    """A condition can have any name, so this one runs to the next modifier or the end of the phrase."""
    match = re.match(rf"(?:{_WORDS.pattern}|\d+ ?|['’])+", text)
    if not match:
        raise Refusal("Say what to leave out, as in: without wounded.")
    words = match[0].split()
    count = next((n for n in range(1, len(words)) if _known_name(words[n:])), len(words))
    return " ".join(words[:count]), " ".join([*words[count:], text[match.end() :]]).strip()


def _with_count(modifier: Modifier, amount: _Amount) -> Modifier:
    """An unsigned number counts actions, helpers or wounds; a signed one names the effect."""
    count = amount.value
    if amount.signed and modifier.source == AIM:
        count = AIM_BONUSES.index(count) + 1 if count in AIM_BONUSES else 0
    elif amount.signed:
        count *= modifier.value
    if count < 1:
        raise _other_value(modifier, amount)
    return counted(modifier.name, count)


def _other_value(modifier: Modifier, amount: _Amount) -> Refusal:
    return Refusal(
        f"{modifier.name} is {effect(modifier)}, not {signed(amount.value)}. Did you mean just {modifier.name}, "
        f"or a second modifier as well? For both, put a comma between them."
    )
