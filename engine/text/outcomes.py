"""Read what a GM says is to happen to someone: `1d3 Strain, Suppressed`, `Dazed: -1 die for 10 Ticks`."""

import re
from collections.abc import Iterator
from dataclasses import replace

from engine import limits
from engine.answers import Answers
from engine.content.book import Book
from engine.errors import Refusal, quoted
from engine.rules.editions import Edition
from engine.rules.effects.amounts import Amount, plainly
from engine.rules.effects.conditions import Condition
from engine.rules.effects.durations import Until
from engine.rules.effects.rule import Does
from engine.text.conditions import condition_names, parse_condition
from engine.text.number_words import in_digits
from engine.text.rolls.plain_dice import parse_plain_dice
from engine.text.tidy import free_text, plain_signs

MOST_OUTCOMES, MOST_DICE, ROUND = 10, 20, 10
_FIELDS = {
    **dict.fromkeys(("damage", "dmg"), "damage"),
    **dict.fromkeys(("heal", "heals", "healing", "vitality", "hp"), "heal"),
    **{name: name for name in ("strain", "erosion", "mettle", "tension")},
}
_GOES_EITHER_WAY = ("vitality", "hp", "mettle")
_GAINS, _LOSES = ("take", "gain", "add", "suffer"), ("lose", "clear", "spend")
_VERB = rf"(?:(?P<verb>{'|'.join((*_GAINS, *_LOSES))})s? )?"
_TRACK, _SIZE = rf"(?P<track>{'|'.join(_FIELDS)})", r"(?P<sign>[-+])? ?(?P<size>d?\d[\dd +-]*?)"
_MOVES = (re.compile(rf"{_VERB}{_SIZE} ?{_TRACK}"), re.compile(rf"{_VERB}{_TRACK}:? ?{_SIZE}"))
_JOINT = re.compile(r"\s*[,;\n&]\s*(?:and\s+)?|\s+and\s+", re.IGNORECASE)
_ENDS = {
    **dict.fromkeys(("roll", "1 roll"), Until.ROLL),
    **{each.value: each for each in (Until.ACTION, Until.TURN, Until.FIGHT, Until.SCENE, Until.CAMP, Until.SESSION)},
    "removed": Until.REMOVED,
}
_FILLER = re.compile(r"\b(for|until|till|through|the|this|their|next|rest of|end of|a)\b")
_AN_END = re.compile(r" \(?(?P<end>(?:for|until|till) [^:]*?)\)?$", re.IGNORECASE)
_EXAMPLE = "Give amounts and conditions with commas between, as in: 1d3 Strain, Suppressed."


def parse_outcomes(typed: str | None, edition: Edition, book: Book, answers: Answers) -> list[Does]:
    """Read a list of amounts and conditions. A condition may have modifiers after a colon, and an end."""
    return [_move(each) or _condition(each, edition, book, answers) for each in _items(typed)]


def parse_moves(typed: str | None) -> list[Does]:
    """Read a list of amounts only, such as `2d6 damage, -1 Strain`."""
    found = []
    for item in _items(typed):
        if (move := _move(item)) is None:
            raise Refusal(f"I can't read {quoted(item)} as an amount. Try 4 damage, heal 1d6 or -1 Strain.")
        found.append(move)
    return found


def parse_conditions(
    typed: str, against: str, ends: str, edition: Edition, book: Book, answers: Answers
) -> list[Condition]:
    """Read a list of conditions only, such as `Prone, Dazed: -2 dice for 10 Ticks`.

    All that follows a colon is the last one's. `ends` is for those that give no end of their own.
    """
    names, colon, mods = typed.partition(":")
    items, listed = list(_items(names)), condition_names(book).exact
    if listed(names) or not (re.search("[,;]", names) or all(listed(_less_its_end(each)[0]) for each in items)):
        items = [names]  # It is one name, such as `Bound and gagged`.
    items = [*items[:-1], "".join([*items[-1:], colon, mods])]
    if against.strip() and len(items) > 1:
        raise Refusal("Against describes one condition. Apply that one by itself.")
    found, shared_end = [], parse_end(ends) if ends.strip() else None
    for item in items:
        text, end = (item, None) if listed(item) else _less_its_end(item.strip())
        name, _, own = text.partition(":")
        if not listed(name) and any(form.fullmatch(in_digits(plain_signs(text).lower())) for form in _MOVES):
            raise Refusal(f"{quoted(text)} is an amount, so it goes in Amounts.")
        condition = parse_condition(name, own.strip(), against.strip(), edition, book, answers)
        if end := end or shared_end:
            condition = replace(condition, ends=end[0] or condition.ends, ticks=end[1])
        found.append(condition)
    return found


def _less_its_end(item: str) -> tuple[str, tuple[Until | None, int] | None]:
    """Split a condition from the end that follows it, if one does. `Marked for death` has none."""
    ending = _AN_END.search(item)
    end = _end(ending["end"]) if ending else None
    return (item[: ending.start()] if ending and end else item), end


def parse_end(typed: str) -> tuple[Until | None, int]:
    """Read when a condition ends, as a moment or else a number of Ticks: `scene`, `until camp`, `2 rounds`."""
    end = _end(typed)
    if end is None:
        ends = "roll, action, turn, fight, scene, camp, session or removed"
        raise Refusal(f"{quoted(typed)} is not an end. Give 1 to {limits.FIGURE} Ticks, or one of: {ends}.")
    return end


def _end(typed: str) -> tuple[Until | None, int] | None:
    text = " ".join(_FILLER.sub("", in_digits(plain_signs(typed).lower())).split())
    if timed := re.fullmatch(r"(?:([0-9]{1,3}) ?)?(tick|round)s?", text):
        ticks = int(timed[1] or 1) * (ROUND if timed[2] == "round" else 1)
        return (None, ticks) if 0 < ticks <= limits.FIGURE else None
    return (_ENDS[text], 0) if text in _ENDS else None


def _items(typed: str | None) -> Iterator[str]:
    items = [each.strip(" .") for each in _JOINT.split(plain_signs(free_text(typed, "That list", limits.NOTE)))]
    if sum(map(bool, items)) > MOST_OUTCOMES:
        raise Refusal(f"Give at most {MOST_OUTCOMES} amounts and conditions.")
    return filter(None, items)


def _move(item: str) -> Does | None:
    """Read one change to a track, or return None if the text is no such thing."""
    text = in_digits(item.lower())
    found = next(filter(None, (form.fullmatch(text) for form in _MOVES)), None)
    if found is None:
        return None
    if found["track"] in _GOES_EITHER_WAY and not (found["verb"] or found["sign"]):
        size, track = found["size"], "Mettle" if found["track"] == "mettle" else "Vitality"
        raise Refusal(f"Is {quoted(item)} gained or lost? Write +{size} {track} or -{size} {track}.")
    field, amount = _FIELDS[found["track"]], _amount(found["size"], item)
    is_lost = found["sign"] == "-" or found["verb"] in _LOSES
    if field == "heal" and (is_lost or found["verb"] in ("take", "suffer")):
        return Does().but(damage=amount)
    if is_lost and field == "damage":
        raise Refusal(f"{quoted(item)} could hurt or heal. Write it with no sign, or as healing.")
    return Does().but(**{field: amount.but(minus=True) if is_lost else amount})


def _amount(size: str, item: str) -> Amount:
    """Read a number, or one kind of dice with a number added."""
    if re.fullmatch(r"[0-9]{1,3}", size) and 0 < int(size) <= limits.FIGURE:
        return plainly(int(size))
    (handful, *more), bonus = parse_plain_dice(size) if "d" in size else ([None], 0)
    is_one_kind = handful and not (more or handful.subtracted) and max(handful.dice, handful.sides) <= MOST_DICE
    # With more taken off, low dice would turn the amount into its opposite.
    if handful and is_one_kind and -handful.dice <= bonus <= limits.FIGURE:
        return Amount(dice=f"{handful.dice}d{handful.sides}", base=bonus)
    raise Refusal(
        f"The amount in {quoted(item)} must be a whole number from 1 to {limits.FIGURE}, or dice such as 2d6+1: "
        f"up to {MOST_DICE} of one kind, with up to {MOST_DICE} sides, that cannot come to less than 0."
    )


def _condition(item: str, edition: Edition, book: Book, answers: Answers) -> Does:
    until, ticks = None, 0
    if (ending := _AN_END.search(item)) and not condition_names(book).exact(item):
        (until, ticks), item = parse_end(ending["end"]), item[: ending.start()]
    name, _, mods = (each.strip() for each in item.partition(":"))
    is_listed = condition_names(book).exact(name) is not None
    # A slip in an amount would otherwise be given to everyone as a label.
    if not is_listed and (re.search(r"\d", name) or set(name.lower().split()) & _FIELDS.keys()):
        raise Refusal(f"I can't read {quoted(item)} as an amount or a condition. {_EXAMPLE}")
    condition = parse_condition(name, mods, None, edition, book, answers)
    own_rules = () if book.conditions.get(condition.name) == condition else condition.rules
    return Does().but(condition=condition.name, rules=own_rules, until=until, ticks=plainly(ticks) if ticks else None)
