"""Cut a typed roll, or a list of modifiers, into words, amounts and commas, in one pass."""

import re
from dataclasses import dataclass
from enum import Enum, auto

from engine.rules.declaration import LADDER
from engine.text.numbers import signed_number
from engine.text.tidy import plain_signs


class Unit(Enum):
    DICE = auto()
    TN = auto()
    BLEED = auto()


@dataclass(frozen=True)
class Word:
    text: str
    bracketed: bool = False  # it opens a bracket


@dataclass(frozen=True)
class Amount:
    """A number with its sign and unit: `2`, `+2`, `-2 dice`, `tn +2`, `vs 11`, `2 bleed`."""

    text: str
    value: int
    signed: bool
    unit: Unit | None
    like_a_sum: bool  # spaced as in `13+2` or `13 + 2`, not as in `13 +2`

    @property
    def bare(self) -> bool:
        """Whether it has neither a sign nor a unit."""
        return not self.signed and self.unit is None


@dataclass(frozen=True)
class Comma:
    text: str = ","


@dataclass(frozen=True)
class Stray:
    """Something that means nothing in a roll, such as `1.5` or `%`."""

    text: str


Token = Word | Amount | Comma | Stray

_AS_SPACES = str.maketrans(dict.fromkeys('()[]:/_"', " "))
_RUNG = "|".join(LADDER)
# A unit between two numbers belongs to the one after it: `+2 tn 15` is +2, and then TN 15.
_TOKEN = re.compile(
    rf"""
      (?P<fraction> (?:[-+]\ *)* \d* (?:\.|(?<=\d),) \d+ )
    | (?P<other_die> (?:[-+]\ *)* \d* d (?!8(?!\d)) \d+ )
    | (?P<amount>
        (?: (?P<tn> (?:vs\.?\ *)? (?:tn|dc) [ =]* | (?:vs\.?|versus|against|>=|≥) \ * (?=\d) )
          | (?P<bleed> bleed (?:\ dice)? [ =]* ) )?
        (?P<number> (?:[-+]\ *)* \d++ ) (?![.,]\d)
        (?(tn) | (?(bleed) |
          (?: \ * (?P<bleed_after> bleed (?:\ dice|\ die)? ) \b (?![ =]*\d)
            | \ * (?P<dice> dice|die|d8s?|d ) \b
            | \ * (?P<tn_after> tn ) \b
              (?! [-+ =]* \d++ (?!\ *(?:tn|dice|die|d8?)\b) | \ * (?:{_RUNG}) \b (?!\W*cover) )
            | \+? \ * actions? \b )? )) )
    | (?P<comma> [,;&·] | and\b )
    | (?P<word> [^\W\d_]+ (?:'[^\W\d_]+)* )
    | (?P<joiner> (?:[-+]\ *)+ | [.'] )
    | (?P<stray> \S )
    """,
    re.VERBOSE | re.IGNORECASE,
)


def tokenize(typed: str) -> list[Token]:
    """Cut the text into tokens.

    A sign that is not part of a number only joins words (`off-hand`, `quick + ride`), and is dropped.
    """
    text = plain_signs(typed)
    tokens: list[Token] = []
    for match in _TOKEN.finditer(text.translate(_AS_SPACES)):
        before = text[match.start() - 1] if match.start() else " "
        if match["amount"]:
            tokens.append(_amount(match, before))
        elif match["word"]:
            tokens.append(Word(match[0], bracketed=before in "(["))
        elif match["comma"]:
            tokens.append(Comma(match[0]))
        elif not match["joiner"]:
            tokens.append(Stray(match[0]))
    return tokens


def _amount(match: re.Match[str], before: str) -> Amount:
    unit = None
    if match["tn"] or match["tn_after"]:
        unit = Unit.TN
    elif match["bleed"] or match["bleed_after"]:
        unit = Unit.BLEED
    elif match["dice"]:
        unit = Unit.DICE
    number = match["number"]
    signed = number[0] in "+-"
    like_a_sum = signed and unit is None and (before != " " or " " in number)
    return Amount(" ".join(match[0].split()), signed_number(number), signed, unit, like_a_sum)
