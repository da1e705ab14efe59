"""Undo what keyboards and phones do to text."""

import re
import unicodedata
from functools import lru_cache

from engine.errors import Refusal

_MINUS_SIGNS = "−➖˗⁃"
_JOINERS = "\u200c\u200d"  # These hold emoji and some scripts together.
_LOOKALIKES = str.maketrans("’‘ʼ´`“”„➕、", "'''''\"\"\"+,")
# Letters with no accent to take off, as a keyboard without them spells them.
_PLAIN_LETTERS = str.maketrans(
    {"ł": "l", "ø": "o", "đ": "d", "ð": "d", "ħ": "h", "ŧ": "t", "ı": "i", "æ": "ae", "œ": "oe", "þ": "th"}
)


def one_line(text: str) -> str:
    """Free text as typed, on one line, less control and invisible characters."""
    if not text.isprintable():
        text = "".join(c for c in text if c.isspace() or c in _JOINERS or not _is_invisible(c))
    return " ".join(text.split())


def _is_invisible(character: str) -> bool:
    return unicodedata.category(character) in ("Cc", "Cf", "Cs")


def plain_signs(text: str) -> str:
    """Prepare text for parsing: every dash becomes `-`, and full-width forms become ordinary ones."""
    text = one_line(text)
    if text.isascii():
        return text
    text = unicodedata.normalize("NFKC", text.translate(_LOOKALIKES))
    return "".join(
        "-" if c in _MINUS_SIGNS or unicodedata.category(c) == "Pd" else c for c in text if c not in _JOINERS
    )


@lru_cache(maxsize=2048)
def key(text: str) -> str:
    """The form in which names are compared: no case, accents, spaces or punctuation."""
    decomposed = unicodedata.normalize("NFKD", plain_signs(text).casefold())
    # Only Latin accents go: in other scripts a combining mark makes a different letter.
    kept = "".join(c for c in decomposed if unicodedata.category(c)[0] in "LNM" and not "\u0300" <= c <= "\u036f")
    return kept.strip("\ufe0f") or decomposed


@lru_cache(maxsize=2048)
def loose_key(text: str) -> str:
    """A `key` that also reads Ł as l and ø as o.

    It is only for look-ups, since Łukasz and Lukasz are two names, and both may be stored.
    """
    return key(text).translate(_PLAIN_LETTERS)


def free_text(text: str | None, what: str, limit: int) -> str:
    """Tidy typed text onto one line, and refuse it if it is over the limit. `what` names it in the refusal."""
    tidy = one_line(text or "")
    if len(tidy) > limit:
        raise Refusal(f"{what} can be {limit} characters long, and this one has {len(tidy)}.")
    return tidy


def whole_number(digits: str) -> int:
    """The value of matched digits. Absurd lengths are cut short here, to be refused by the caller's own limit."""
    return int(re.sub(r"(\d{9})\d+", r"\1", re.sub(r"\b0+(?=\d)", "", digits.replace(" ", ""))))
