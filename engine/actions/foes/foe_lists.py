"""Parse and complete a list of foes, such as `3 Consortium Enforcers, Ashborn x2 and a Horde of 6 Walking Dead`."""

import re
from collections import Counter

from engine import limits
from engine.actions.fights import patterns
from engine.actions.turns.fights import MOST_FIGHTERS
from engine.errors import Refusal, quoted
from engine.records.board import Squad
from engine.text.lookup import Lookup
from engine.text.name_lists import JOINT, split_names
from engine.text.tidy import free_text, key, one_line, plain_signs, whole_number

EXAMPLE = "3 Consortium Enforcer, Hollow Man"
HORDE_EXAMPLE = "Horde of 6 Walking Dead"
_NO_SIZE = 1  # as a Horde reads that has no number
_NUMBER_WORDS = "one two three four five six seven eight nine ten eleven twelve"
_NUMBERS = {word: count for count, word in enumerate(_NUMBER_WORDS.split(), 1)} | {"a": 1, "an": 1}
_COUNT_FIRST = re.compile(rf"(?P<count>-?\d+|(?:{'|'.join(_NUMBERS)})(?= |$))(?: ?[×*]| ?x\b)? ?(?P<name>.*)", re.I)
_COUNT_LAST = re.compile(r"(?P<name>.+?)(?: x| ?[×*]| ?\([x×]?) ?(?P<count>-?\d+)\)?", re.IGNORECASE)
_HORDE = re.compile(r"\(?\b(?:(?:as|in) )?(?:an? )?(?:horde|mob|swarm)(?P<many>s)?\b(?: of\b)?[ :)]*", re.IGNORECASE)
_NUMBER = re.compile(rf"[(×x ]*(?:size:? ?)?(?P<count>-?\d+|{'|'.join(_NUMBERS)})[×x) ]*", re.IGNORECASE)
_SIZE_LAST = re.compile(r"(?P<name>.+?) \(?(?:size:? ?)?(?P<count>\d+)\)?", re.IGNORECASE)
_SINGULARS = (("s", ""), ("es", ""), ("ies", "y"), ("ves", "f"), ("men", "man"))


def parse_foes(typed: str, names: Lookup[str]) -> tuple[Squad, ...]:
    """Parse a list of foes into squads. A foe that is named twice makes one squad."""
    counts: Counter[tuple[str, int]] = Counter()
    text = plain_signs(free_text(typed, "A list of foes", limits.TYPED_LIST))
    for item in split_names(text, lambda each: _exact_match(_read(each, names)[1], names)):
        count, name, size = _read(item, names)
        if count < 1 or not name:
            raise Refusal(f"{quoted(item)} needs a foe's name, and a count of 1 or more. For example: {EXAMPLE}.")
        if size == _NO_SIZE:
            raise Refusal(f"{quoted(item)} needs the Horde's Size. For example: {HORDE_EXAMPLE}.")
        if size is not None:
            patterns.require_a_hordes_size(size)
        counts[_named(name, names), size or 0] += count
    if not counts:
        raise Refusal(f"Name the foes, with commas between. For example: {EXAMPLE}.")
    squads = tuple(Squad(name, count, horde=size) for (name, size), count in counts.items())
    if (places := sum(each.places for each in squads)) > MOST_FIGHTERS:
        raise Refusal(f"That is {places} foes, and a fight holds {MOST_FIGHTERS}, the party included.")
    return squads


def _read(item: str, names: Lookup[str]) -> tuple[int, str, int | None]:
    """Split one item into its count, its name and, if it is a Horde, its Size."""
    count, name = _count_and_name(item, names)
    word = None if _exact_match(name, names) else _HORDE.search(item)
    if word is None:
        return count, name, None
    before, after = item[: word.start()].strip(" :-–—"), item[word.end() :].strip()
    leading, trailing = _NUMBER.fullmatch(before), _NUMBER.fullmatch(after)
    if trailing and before and not leading:  # Walking Dead (horde of 6)
        return *_count_and_name(before, names), _number(trailing["count"])
    size, name = _count_and_name(after if leading else f"{before} {after}".strip(), names)
    inner, within = _count_and_name(name, names)
    if within != name:  # Horde of 6 Walking Dead x2
        return size, within, inner
    if size == _NO_SIZE and not _exact_match(name, names) and (last := _SIZE_LAST.fullmatch(name)):
        size, name = _number(last["count"]), last["name"]
    count = _number(leading["count"]) if leading else 1
    return (1, name, count) if size == _NO_SIZE and not word["many"] else (count, name, size)


def _number(text: str) -> int:
    return _NUMBERS.get(text.lower()) or whole_number(text)


def _count_and_name(item: str, names: Lookup[str]) -> tuple[int, str]:
    """Split one item into its count and its name. A number within a name, as in Three Finger Jack, is no count."""
    found = _COUNT_LAST.fullmatch(item)
    if found is None and not _exact_match(item, names):
        found = _COUNT_FIRST.fullmatch(item)
    if found is None:
        return 1, item
    return _number(found["count"]), found["name"].strip()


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
    if not _begins_a_name(last, names) and (word := _HORDE.search(last)):
        if not _NUMBER.fullmatch(last[: word.start()] or "1"):
            return [text]  # Its name has been typed already.
        last = last[word.end() :]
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
