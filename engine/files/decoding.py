"""Bytes into text."""

from typing import NamedTuple

from engine.errors import Refusal

EMPTY = "That file is empty."
NOT_TEXT = "That is not a text file. Save a spreadsheet as CSV UTF-8, or a sheet as UTF-8 plain text."
UNREADABLE = "I can't read the letters in that file. Save it as UTF-8."


class Decoded(NamedTuple):
    text: str
    # False for a code page. Nothing in a file says which one it is, so letters outside ASCII may have come out wrong.
    is_unicode: bool


def decode(data: bytes) -> Decoded:
    from bs4 import UnicodeDammit  # here, so that a bot that is sent no files never loads it

    if not data.strip():
        raise Refusal(EMPTY)
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if read.unicode_markup is None or "\0" in read.unicode_markup:
        raise Refusal(NOT_TEXT)
    if read.unicode_markup and read.contains_replacement_characters:
        raise Refusal(UNREADABLE)
    return Decoded(read.unicode_markup, str(read.original_encoding).startswith("utf"))
