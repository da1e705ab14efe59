"""A TN, a change to a track, and dice read off a real table."""

import re
from typing import NamedTuple

from engine import limits
from engine.errors import Refusal, quoted
from engine.rules.checks import dice_count
from engine.rules.declaration import DEFAULT_TN, LADDER, Terms
from engine.rules.dice import SIDES, Dice, Die
from engine.text.lookup import Lookup
from engine.text.tidy import plain_signs, whole_number

RUNGS = Lookup(
    "difficulty", ((name, name) for name in LADDER), str, "Give a number, such as 13, or a name, such as Hard."
)


def parse_tn(text: str | None, default: int = DEFAULT_TN) -> int:
    typed = plain_signs(text or "")
    if not typed:
        return default
    bare = re.sub(r"(?<![a-z])tn(?![a-z])|[():=]", " ", typed.lower())
    if re.search(r"[-+] *\d", bare):
        raise Refusal(f"{quoted(typed)} is a change, not a TN. Give the TN itself, and put changes in mods: tn +2.")
    numbers = re.findall(r"\d+", bare)
    name = re.sub(r"\d+", "", bare).strip()
    if len(numbers) > 1 or not (numbers or name):
        raise Refusal(f"{quoted(typed)} is not a TN. Give one whole number, such as 13, or a name, such as Hard.")
    rung = RUNGS.find(name) if name else None
    tn = LADDER[rung] if rung else whole_number(numbers[0])
    if numbers and whole_number(numbers[0]) != tn:
        raise Refusal(f"{rung} is TN {tn}, not {numbers[0][:9]}. Give just the name or just the number.")
    if not 1 <= tn <= limits.TN:
        raise Refusal(f"A TN runs from 1 to {limits.TN}, not {quoted(typed)}.")
    return tn


class Adjustment(NamedTuple):
    amount: int
    absolute: bool


def parse_adjustment(text: str, most: int = limits.FIGURE) -> Adjustment:
    match = re.fullmatch(r"(=)? ?([-+]? ?\d+)", plain_signs(text))
    if not match:
        raise Refusal(f"{quoted(text)} is not a change. Use +2 to add, -1 to take away, or =3 to set.")
    amount = whole_number(match[2])
    if abs(amount) > most:
        raise Refusal(f"A track moves by at most {most} at a time.")
    if not match[1] and match[2][0] not in "+-":
        raise Refusal(
            f"Does {amount} mean +{amount} (add), -{amount} (take away) or ={amount} (set)? Include the sign."
        )
    return Adjustment(amount, bool(match[1]))


def parse_faces(text: str, terms: Terms) -> Dice:
    """`8+5,7,2,1`: ordinary dice first, Bleed Dice last."""
    chains = re.findall(r"[^,; ]+", re.sub(r" ?\+ ?", "+", plain_signs(text)))
    dice = tuple(_parse_die(chain, explode=terms.explode) for chain in chains)
    if len(dice) != terms.dice:
        raise Refusal(f"This roll has {dice_count(terms.dice)}, but the faces list {len(dice)}.")
    return dice


def _parse_die(chain: str, *, explode: bool) -> Die:
    if not re.fullmatch(r"(8\+)*[1-8]", chain):
        raise Refusal(f"{quoted(chain)} is not a d8. Write a face from 1 to 8, or an exploded 8 as 8+5.")
    die = tuple(map(int, chain.split("+")))
    if len(die) > 1 and not explode:
        raise Refusal(f"{quoted(chain)} exploded, and dice explode only with Desperation.")
    if explode and die[-1] == SIDES:
        raise Refusal(f"With Desperation every 8 is rolled again. Add its next face to {quoted(chain)}, as in 8+5.")
    return die
