"""Whether a number beside an item's name says how many there are. Sheets, files and `/gear` all go by this."""

import re
from collections.abc import Callable, Iterable
from typing import NamedTuple

from engine.errors import quoted
from engine.text.gear.equipment import new_item
from engine.text.gear.weapons import has_figures
from engine.text.number_words import in_digits
from engine.text.tidy import whole_number

# A number beside a times sign is surely a count.
_MARKED = (
    re.compile(r"(?P<count>\d+) ?(?:x |[×*] ?)(?P<name>.+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?)(?: x| ?×|(?<![*_]) ?\*) ?(?P<count>\d+)", re.IGNORECASE),
    re.compile(r"(?P<name>.+?) ?\([x×] ?(?P<count>\d+)\)", re.IGNORECASE),
)
# A bare number may be a count, unless it is a year or a size, as in `1873 Winchester` and `50 ft rope`.
_SIZES = (
    "ft|feet|foot|in|inch(?:es)?|yds?|yards?|m|mm|cm|met(?:er|re)s?|gauge|ga|cal|calib(?:er|re)"
    "|lbs?|pounds?|oz|ounces?|kg|gal|gallons?|pints?|quarts?|lit(?:er|re)s?"
)
_BEFORE = re.compile(rf"(?!1[5-9]\d\d )(?P<count>\d+) (?!(?:{_SIZES})(?![\w-]))(?P<name>.+)", re.IGNORECASE)
_IN_BRACKETS = re.compile(r"(?P<name>.*?\S) ?\((?P<count>\d{1,3})\)")
_AFTER = re.compile(r"(?P<name>.*\D) (?P<count>\d{1,3})")
_ARTICLE = re.compile(r"(?:an?|(?P<the>the)) (?!(?:few|little|lot|couple)\b)(?P<name>.+)", re.IGNORECASE)
_PLURAL = re.compile(r"[^\W\d]+(?<!s)s", re.IGNORECASE)  # one word, as in `2 flares`
_SMALLEST_CALIBRE = 10

Known = Callable[[str], str | None]
"""Finds the item whose whole name a text is, in the singular or the plural."""


class Counted(NamedTuple):
    """An item's name, and the count that was typed beside it."""

    name: str
    number: int | None  # None if the text gives no count
    or_one: str = ""  # the whole text, if the number could as well be part of the name

    @property
    def question(self) -> str:
        """What to ask when the number could be a count or part of the name."""
        return f"Is the {self.number} in {quoted(self.or_one)} how many there are, or part of the name?"

    @property
    def readings(self) -> dict[str, "Counted"]:
        """The answers to `question`, by their labels."""
        return {
            f"{self.name} ×{self.number}": Counted(self.name, self.number),
            f"One {quoted(self.or_one)}": Counted(self.or_one, None),
        }


def counted(text: str, known: Known) -> Counted:
    """Split a text into an item's name and its count.

    `2 Lanterns` is two, `Colt 45` is a name, and `45 Colt` could be either, so the caller must ask.
    """
    if known(text):
        return Counted(text, None)
    if marked := _split(in_digits(text), _MARKED[:1]) or _split(text, _MARKED[1:]):
        return marked
    if in_digits(text) == text and (article := _ARTICLE.fullmatch(text)):
        return Counted(article["name"] if not article["the"] or known(article["name"]) else text, None)
    if found := _split(in_digits(text), [_BEFORE]):
        item = found.name if has_figures(found.name) else known(found.name)
        is_small = (found.number or 0) < _SMALLEST_CALIBRE
        is_sure = (
            (is_small or not new_item(item).weapon) if item else (is_small and bool(_PLURAL.fullmatch(found.name)))
        )
    elif found := _split(text, [_IN_BRACKETS] if has_figures(text) else [_IN_BRACKETS, _AFTER]):
        item = known(found.name)
        if not item and not text.endswith(")"):
            return Counted(text, None)
        # After a weapon or armour, a number may be its calibre or its rating.
        is_sure = item is not None and not (new_item(item).weapon or new_item(item).armor)
    else:
        return Counted(text, None)
    return found if is_sure else found._replace(or_one=text)


def surely_counted(text: str) -> Counted:
    """Split off a count, for a name that must be in some list. A number beside it is never part of the name."""
    found = counted(text, lambda name: None if name == text else name)
    return Counted(found.name, found.number)


def _split(text: str, forms: Iterable[re.Pattern[str]]) -> Counted | None:
    found = next(filter(None, (form.fullmatch(text) for form in forms)), None)
    return Counted(found["name"].strip(), whole_number(found["count"])) if found else None
