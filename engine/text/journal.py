"""Read what is typed for a note, and fold it for a search."""

import re
import string
import unicodedata
from functools import lru_cache

from engine import limits
from engine.errors import Refusal, quoted
from engine.records.journal import Clock
from engine.text.speech import paragraphs
from engine.text.tidy import free_text, key, plain_signs, whole_number

_NO_SIGNS = str.maketrans("", "", string.punctuation + " ")
_CLOCK = re.compile(r"(?:(\d+) ?(?:/|⁄|of|out of) ?)?(\d+)", re.IGNORECASE)
_ACCENTS = re.compile("[\u0300-\u036f]")


def read_title(typed: str) -> str:
    title = paragraphs(free_text(typed, "A title", limits.NAME))
    if not title:
        raise Refusal("A note needs a title.")
    return title


def read_text(typed: str) -> str:
    """Tidy a note's words, keeping their lines. Refuses them if they are too long."""
    text = paragraphs(typed)
    if len(text) > limits.JOURNAL_TEXT:
        raise Refusal(
            f"A note can be {limits.JOURNAL_TEXT:,} characters long, and this would make it {len(text):,}. "
            "Shorten it, or go on in another note."
        )
    return text


def read_clock(typed: str) -> Clock | None:
    """Read `3/6`, or `6` for an empty clock of that size. Returns None if nothing was typed."""
    text = plain_signs(typed)
    if not text:
        return None
    found = _CLOCK.fullmatch(text)
    filled, size = (whole_number(each or "0") for each in found.groups()) if found else (0, 0)
    if not (filled <= size and 1 <= size <= limits.CLOCK):
        raise Refusal(f"{quoted(text)} is no clock. Type one such as 0/4 or 3/6, with up to {limits.CLOCK} segments.")
    return Clock(filled, size)


@lru_cache(maxsize=2 * limits.JOURNAL_NOTES)
def title_key(title: str) -> str:
    """A title's `key`. It has a cache of its own, since a full journal would push the book's names out of that one."""
    return (title.isascii() and title.lower().translate(_NO_SIGNS)) or key.__wrapped__(title)


def searchable(text: str) -> str:
    """Drop a text's case and accents, and straighten its apostrophes."""
    if text.isascii():
        return text.lower()
    return _ACCENTS.sub("", unicodedata.normalize("NFKD", text.casefold())).replace("’", "'")
