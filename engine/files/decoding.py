"""Bytes into text."""

from typing import NamedTuple

from engine.errors import Refusal


class Decoded(NamedTuple):
    text: str
    # False for a code page. Nothing in a file says which one it is, so letters outside ASCII may have come out wrong.
    is_unicode: bool


def decode(data: bytes) -> Decoded:
    from bs4 import UnicodeDammit  # here, so that a bot that is sent no files never loads it

    if not data.strip():
        raise Refusal("That file is empty.")
    read = UnicodeDammit(data, user_encodings=["utf-8", "windows-1252"])
    if read.unicode_markup is None or "\0" in read.unicode_markup:
        raise Refusal("That is not a text file. Save a spreadsheet as CSV UTF-8, or a sheet as UTF-8 plain text.")
    if read.unicode_markup and read.contains_replacement_characters:
        raise Refusal("I can't read the letters in that file. Save it as UTF-8.")
    return Decoded(read.unicode_markup, str(read.original_encoding).startswith("utf"))
