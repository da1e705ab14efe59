"""`3 Consortium Enforcers, Ashborn x2 and Kid Jessup`."""

import re
from collections import Counter

from engine import limits
from engine.actions.turns.fights import MOST_FIGHTERS
from engine.errors import Refusal, quoted
from engine.records.board import Squad
from engine.text.lookup import Lookup
from engine.text.name_lists import JOINT, split_names
from engine.text.tidy import free_text, key, one_line, plain_signs, whole_number

EXAMPLE = "3 Consortium Enforcer, Hollow Man"
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: count for count, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"a": 1, "an": 1}
_COUNT_FIRST = re.compile(rf"(?P<count>-?\d+|(?:{'|'.join(_NUMBERS)})(?= |$))(?: ?[×*]| ?x\b)? ?(?P<name>.*)", re.I)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x| ?[×*]| ?\([x×]?) ?(?P<count>-?\d+)\)?", re.IGNORECASE)
_SINGULARS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))


def parse_foes(typed: str, names: Lookup[str]) -> tuple[Squad, ...]:
    """A foe that is named twice is one squad."""
    counts: Counter[str] = Counter()
    text = plain_signs(free_text(typed, "A list of foes", limits.TYPED_LIST))
    for item in split_names(text, lambda each: _exactly(_counted(each, names)[1], names)):
        count, name = _counted(item, names)
        if count < 1 or not name:
            raise Refusal(f"{quoted(item)} needs a foe's name, and a count of 1 or more. For example: {EXAMPLE}.")
        counts[_named(name, names)] += count
    if not counts:
        raise Refusal(f"Name the foes, with commas between. For example: {EXAMPLE}.")
    if counts.total() > MOST_FIGHTERS:
        raise Refusal(f"That is {counts.total()} foes, and a fight holds {MOST_FIGHTERS}, the party included.")
    return tuple(Squad(name, count) for name, count in counts.items())


def _counted(item: str, names: Lookup[str]) -> tuple[int, str]:
    """A number that is part of a name, as in Three Finger Jack, counts nothing."""
    found = _COUNT_LAST.fullmatch(item)
    if found is None and not _exactly(item, names):
        found = _COUNT_FIRST.fullmatch(item)
    if found is None:
        return 1, item
    count = found["count"].lower()
    return _NUMBERS.get(count) or whole_number(count), found["name"].strip()


def _spellings(name: str) -> list[str]:
    singulars = [name[: -len(many)] + one for many, one in _SINGULARS if name.lower().endswith(many)]
    return list(filter(None, [name, *singulars, re.sub(r"^the ", "", name, flags=re.IGNORECASE)]))


def _exactly(name: str, names: Lookup[str]) -> str | None:
    return next(filter(None, map(names.exact, _spellings(name))), None)


def _named(name: str, names: Lookup[str]) -> str:
    return _exactly(name, names) or names.find(_likeliest(name, names))


def _likeliest(name: str, names: Lookup[str]) -> str:
    """Whole words first, or `Vultures` would be the start of Vulture Sand-Rider."""
    spellings = _spellings(name)
    return next((each for fits in (names.with_words, names.containing) for each in spellings if fits(each)), name)


def completions(typed: str, names: Lookup[str]) -> list[str]:
    """Completes the last foe, and keeps its count and all that comes before it."""
    text = one_line(typed)
    last = JOINT.split(text)[-1]
    before = text.removesuffix(last)
    start, name, end = "", last, ""
    if found := _COUNT_LAST.fullmatch(last):
        name, end = found["name"], f" x{found['count']}"
    elif not _begins_a_name(last, names) and (found := _COUNT_FIRST.fullmatch(last)):
        start, name = f"{found['count']} ", found["name"]
    fitting = names.suggest(_likeliest(name, names))
    return [one_line(f"{before} {start}{each}{end}") for each in fitting]


def _begins_a_name(text: str, names: Lookup[str]) -> bool:
    """`a` may be on its way to Ashborn, but `3` is a count."""
    return not text.isdecimal() and any(key(each).startswith(key(text)) for each in names.starting(text))
