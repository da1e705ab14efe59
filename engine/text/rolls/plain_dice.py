"""Read plain dice, such as `2d6`, `1d3+1` or `d100`."""

import re
from typing import Literal, NamedTuple

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.plain_dice import Handful
from engine.text.tidy import free_text, plain_signs, whole_number

_TERM = re.compile(r"(?P<sign>[-+]) ?(?:(?P<dice>\d+)? ?d ?(?P<sides>\d+|%)|(?P<number>\d+)) ?")
_LARGEST_BONUS = 9999
_A_DIE = re.compile(r"(?<![a-z])d ?[\d%]|\dd(?![a-z])")
_SIGNS: dict[str, Literal["+", "-", "="]] = {"+": "+", "-": "-", "=": "="}


def parse_plain_dice(typed: str) -> tuple[list[Handful], int]:
    """Return the dice to roll, and the number that is added to them."""
    text = plain_signs(free_text(typed, "A roll", limits.TYPED_LIST)).lower()
    text = text if text.startswith(("+", "-")) else f"+{text}"
    handfuls, bonus, position = [], 0, 0
    while term := _TERM.match(text, position):
        if term["number"]:
            bonus += whole_number(term["sign"] + term["number"])
        else:
            sides = 100 if term["sides"] == "%" else whole_number(term["sides"])
            handfuls.append(Handful(whole_number(term["dice"] or "1"), sides, subtracted=term["sign"] == "-"))
        position = term.end()
    if position < len(text) or not handfuls:
        raise Refusal(f"I can't read {quoted(typed)} as dice. Try 2d6, 1d3+1 or d100; a check goes in /roll.")
    if not all(each.dice for each in handfuls) or sum(each.dice for each in handfuls) > limits.PLAIN_DICE:
        raise Refusal(f"Roll 1 to {limits.PLAIN_DICE} dice at a time.")
    if not all(2 <= each.sides <= limits.PLAIN_SIDES for each in handfuls):
        raise Refusal(f"A die has 2 to {limits.PLAIN_SIDES} sides.")
    if abs(bonus) > _LARGEST_BONUS:
        raise Refusal(f"Add or take away at most {_LARGEST_BONUS}.")
    return handfuls, bonus


class DiceChange(NamedTuple):
    """A change to a track by an amount that is still to be rolled."""

    sign: Literal["+", "-", "="] | None  # None: it was typed with none
    handfuls: list[Handful]
    bonus: int


def parse_dice_change(typed: str) -> DiceChange | None:
    """Read `1d3`, `-2d6+1` or `=1d10`. Returns None for text with no dice in it.

    The first sign is the direction of the whole amount, so `-2d6+1` takes away 2d6+1.
    """
    text = plain_signs(free_text(typed, "A change", limits.TYPED_LIST)).lower()
    if not _A_DIE.search(text):
        return None
    sign = _SIGNS.get(text[0])
    amount = text[1:].strip() if sign else text
    if amount.startswith("(") and amount.endswith(")"):
        amount = amount[1:-1].strip()
    if amount.startswith(tuple(_SIGNS)):
        raise Refusal(f"{quoted(typed)} has two signs. Use +1d6 to add, -1d6 to take away, or =1d6 to set.")
    return DiceChange(sign, *parse_plain_dice(amount))
