"""Read plain dice, such as `2d6`, `1d3+1` or `d100`."""

import re

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.plain_dice import Handful
from engine.text.tidy import free_text, plain_signs, whole_number

_TERM = re.compile(r"(?P<sign>[-+]) ?(?:(?P<dice>\d+)? ?d ?(?P<sides>\d+|%)|(?P<number>\d+)) ?")
_LARGEST_BONUS = 9999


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
