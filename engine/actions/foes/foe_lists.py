"""Parse and complete a list of foes, such as `3 Consortium Enforcers, Ashborn x2 and Kid Jessup`."""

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
    """Parse a list of foes into squads. A foe that is named twice makes one squad."""
    counts: Counter[str] = Counter()
    text = plain_signs(free_text(typed, "A list of foes", limits.TYPED_LIST))
    for item in split_names(text, lambda each: _exact_match(_count_and_name(each, names)[1], names)):
        count, name = _count_and_name(item, names)
        if count < 1 or not name:
            raise Refusal(f"{quoted(item)} needs a foe's name, and a count of 1 or more. For example: {EXAMPLE}.")
        counts[_named(name, names)] += count
    if not counts:
        raise Refusal(f"Name the foes, with commas between. For example: {EXAMPLE}.")
    if counts.total() > MOST_FIGHTERS:
        raise Refusal(f"That is {counts.total()} foes, and a fight holds {MOST_FIGHTERS}, the party included.")
    return tuple(Squad(name, count) for name, count in counts.items())


def _count_and_name(item: str, names: Lookup[str]) -> tuple[int, str]:
    """Split one item into its count and its name. A number within a name, as in Three Finger Jack, is no count."""
    found = _COUNT_LAST.fullmatch(item)
    if found is None and not _exact_match(item, names):
        found = _COUNT_FIRST.fullmatch(item)
    if found is None:
        return 1, item
    count = found["count"].lower()
    return _NUMBERS.get(count) or whole_number(count), found["name"].strip()


def _spellings(name: str) -> list[str]:
    """List a name as typed, as each singular that it could be the plural of, and without a leading "the"."""
    singulars = [name[: -len(many)] + one for many, one in _SINGULARS if name.lower().endswith(many)]
    return list(filter(None, [name, *singulars, re.sub(r"^the ", "", name, flags=re.IGNORECASE)]))


def _exact_match(name: str, names: Lookup[str]) -> str | None:
    """Return the foe that some spelling of this name is the whole name of, if any."""
    return next(filter(None, map(names.exact, _spellings(name))), None)


def _named(name: str, names: Lookup[str]) -> str:
    """Return the full name of the foe that a typed name means, or refuse."""
    return _exact_match(name, names) or names.find(_likeliest_spelling(name, names))


def _likeliest_spelling(name: str, names: Lookup[str]) -> str:
    """Pick the spelling to look up.

    One that matches whole words comes first, or `Vultures` would be read as the start of Vulture Sand-Rider.
    """
    spellings = _spellings(name)
    return next((each for fits in (names.with_words, names.containing) for each in spellings if fits(each)), name)


def completions(typed: str, names: Lookup[str]) -> list[str]:
    """Complete the last foe in a list, keeping its count and all that comes before it."""
    text = one_line(typed)
    last = JOINT.split(text)[-1]
    before = text.removesuffix(last)
    start, name, end = "", last, ""
    if found := _COUNT_LAST.fullmatch(last):
        name, end = found["name"], f" x{found['count']}"
    elif not _begins_a_name(last, names) and (found := _COUNT_FIRST.fullmatch(last)):
        start, name = f"{found['count']} ", found["name"]
    fitting = names.suggest(_likeliest_spelling(name, names))
    return [one_line(f"{before} {start}{each}{end}") for each in fitting]


def _begins_a_name(text: str, names: Lookup[str]) -> bool:
    """Whether the text may be the start of a name. `a` may be on its way to Ashborn, but `3` is a count."""
    return not text.isdecimal() and any(key(each).startswith(key(text)) for each in names.starting(text))
