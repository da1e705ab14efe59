"""Read a TN, a change to a track, metres, or the faces of dice rolled on a real table."""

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


_AROUND_A_TN = re.compile(r"(?<![a-z])(?:tn|dc|vs\.?|versus|against)(?![a-z])|>=|[():=≥]|(?:\+|or more|or higher)$")
_SHIFT = re.compile(r"((?:[-+] *)+)(\d*)")


def signed_number(text: str) -> int:
    """The value of matched signs and digits. `+-2` is how other dice bots add a penalty, but `--2` may be a slip."""
    digits = text.lstrip("+- ")
    size, minuses = whole_number(digits), text.count("-")
    if minuses > 1:
        raise Refusal(f"Does {quoted(text)} mean -{size} or +{size}? Give it one sign.")
    return -size if minuses else size


def parse_tn(text: str | None, default: int = DEFAULT_TN) -> int:
    """Read a TN: `15`, `hard`, `Hard (15)`, `vs 15`, `15+` or `13+2`. Blank text gives the default."""
    typed = plain_signs(text or "")
    if not typed:
        return default
    base, *shifts = _SHIFT.split(_AROUND_A_TN.sub(" ", typed.lower()))
    if shifts and not base.strip():
        raise Refusal(f"{quoted(typed)} is a change, not a TN. Give the TN itself, and put changes in mods: tn +2.")
    tn = _base_tn(base, typed)
    for signs, digits, rest in zip(shifts[::3], shifts[1::3], shifts[2::3], strict=True):
        if not digits or rest.strip():
            raise Refusal(f"{quoted(typed)} is not a TN. Give just the TN here, and put modifiers in mods.")
        tn += signed_number(signs + digits)
    if not 1 <= tn <= limits.TN:
        raise Refusal(f"A TN runs from 1 to {limits.TN}, not {quoted(typed)}.")
    return tn


def _base_tn(bare: str, typed: str) -> int:
    numbers = re.findall(r"\d+", bare)
    name = re.sub(r"\d+", "", bare).strip()
    if len(numbers) > 1 or not (numbers or name):
        raise Refusal(f"{quoted(typed)} is not a TN. Give one whole number, such as 13, or a name, such as Hard.")
    rung = RUNGS.find(name) if name else None
    tn = LADDER[rung] if rung else whole_number(numbers[0])
    if numbers and whole_number(numbers[0]) != tn:
        raise Refusal(f"{rung} is TN {tn}, not {numbers[0][:9]}. Give just the name or just the number.")
    return tn


class Adjustment(NamedTuple):
    """A change to a track. With `absolute` it sets the value, and otherwise it adds to it."""

    amount: int
    absolute: bool


_CHANGE = re.compile(r"(?P<set>=)? ?(?P<number>(?:[-+] ?)*\d+)(?: ?/ ?(?P<out_of>\d+))?")
_TO_THE_TOP = ("max", "maximum", "full")


def parse_adjustment(text: str, most: int = limits.FIGURE, top: int | None = None) -> Adjustment:
    """Read a change: `+2`, `-1` or `=3`. Given the track's `top`, it also reads `max`, `full` and `3/6`."""
    typed = plain_signs(text)
    if top is not None and typed.lower().lstrip("= ") in _TO_THE_TOP:
        return Adjustment(top, True)
    match = _CHANGE.fullmatch(typed)
    if not match or (match["out_of"] and top is None):
        raise Refusal(f"{quoted(text)} is not a change. Use +2 to add, -1 to take away, or =3 to set.")
    amount, has_sign = signed_number(match["number"]), match["number"][0] in "+-"
    if abs(amount) > most:
        raise Refusal(f"A track moves by at most {most} at a time.")
    if match["out_of"]:
        if whole_number(match["out_of"]) != top:
            raise Refusal(
                f"That track's maximum is {top}, not {whole_number(match['out_of'])}. "
                f"Use ={amount} to set it, or edit the sheet to change the maximum."
            )
        if has_sign and not match["set"]:
            raise Refusal(f"Does {quoted(text)} mean {amount:+} (change) or ={amount} (set)? Give one of those.")
        return Adjustment(amount, True)
    if not match["set"] and not has_sign:
        raise Refusal(
            f"Does {amount} mean +{amount} (add), -{amount} (take away) or ={amount} (set)? Include the sign."
        )
    return Adjustment(amount, bool(match["set"]))


def parse_faces(text: str, terms: Terms) -> Dice:
    """Read the faces of a whole roll, such as `8+5,7,2,1`: ordinary dice first, Bleed Dice last."""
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


def parse_metres(text: str) -> int | None:
    """Read how far to move: `6`, `6 m` or `6 metres`. Blank text gives None."""
    typed = plain_signs(text).lower()
    if found := re.fullmatch(r"(\d+) ?(?:m\.?|met(?:re|er)s?)?", typed):
        return whole_number(found[1])
    if typed:
        raise Refusal(
            f"{quoted(typed)} is not a distance. Give whole metres, such as 6, and pick the way on the panel."
        )
    return None
