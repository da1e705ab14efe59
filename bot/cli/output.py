"""Printing where the encoding is not UTF-8, as it is not in a pipe or a file on Windows."""

import codecs
import io
import sys

_PLAIN = {"−": "-", "–": "-", "—": "-", "·": "|", "×": "x", "…": "...", "→": "->", "🩸": "b", "💥": "!"}
_PLAIN |= {"💀": "x", "✕": "x", "⛔": "!", "‘": "'", "’": "'", "“": '"', "”": '"'}


def spell_out_what_cannot_be_printed() -> None:
    """Make standard output and error print a plain stand-in for any character that their encoding lacks."""
    codecs.register_error("plain", _plainly)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="plain")


def _plainly(error: UnicodeError) -> tuple[str, int]:
    if not isinstance(error, UnicodeEncodeError):
        raise error
    character = error.object[error.start]
    return _PLAIN.get(character, character.encode("ascii", "backslashreplace").decode()), error.start + 1
