"""Read what someone says in character."""

import re
import unicodedata

from engine import limits
from engine.errors import Refusal
from engine.text.tidy import one_line

_BLANK_LETTERS = "\u115f\u1160\u2800\u3164\uffa0\ufffc\U0001d159"  # Unicode counts them as letters or symbols.
_EMOJI = range(0x1F000, 0x1FB00)  # A phone knows newer ones than Python does.


def with_line_breaks(typed: str) -> str:
    r"""Turn each typed `\n` into a line break, since a command's option cannot hold one."""
    return typed.replace("\\n", "\n")


def paragraphs(typed: str) -> str:
    """Tidy typed words, keeping their lines and paragraphs. A line that would show nothing is left empty."""
    tidy = (one_line(line) for line in typed.splitlines())
    text = "\n".join(line if any(map(_shows, line)) else "" for line in tidy)
    return re.sub(r"\n{3,}", "\n\n", text).strip()


def read_speech(typed: str) -> str:
    """Tidy what is said, and refuse it if it is too long, or shows nothing."""
    text = paragraphs(typed)
    if not text:
        raise Refusal("There is nothing there that anyone could read. Type what is said.")
    if len(text) > limits.SPEECH:
        raise Refusal(
            f"Speech can be {limits.SPEECH:,} characters long, and this has {len(text):,}. "
            "Shorten it, or say it in parts."
        )
    return text


def _shows(character: str) -> bool:
    """Whether a character would leave a mark on a line of its own."""
    is_printed = unicodedata.category(character)[0] in "LNPS" or ord(character) in _EMOJI
    return is_printed and character not in _BLANK_LETTERS
