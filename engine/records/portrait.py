"""A character's picture: a small square WebP, as base64. It sits in the character's row, so a card needs no query."""

import base64
import struct
from typing import Annotated

from pydantic import AfterValidator

from engine import limits

LONGEST = limits.PORTRAIT_STORED_BYTES * 4 // 3  # characters
BEGINNING = "UklGR"  # of any WebP in base64
_HEADER = struct.Struct("<4sI8s10xHH")


def stored(webp: bytes) -> str:
    """Encode a WebP picture as the text that a character's row holds."""
    return base64.b64encode(webp).decode()


def webp_of(portrait: str) -> bytes:
    """Decode a stored portrait into its WebP picture."""
    return base64.b64decode(portrait, validate=True)


def size_of_webp(text: str) -> tuple[int, int] | None:
    """The width and height of a stored WebP, or None if it is none. Only its header is read, so nothing is decoded."""
    try:
        webp = webp_of(text)
        header = _HEADER.unpack_from(webp)
    except (ValueError, struct.error):
        return None
    return header[3:] if header[:3] == (b"RIFF", len(webp) - 8, b"WEBPVP8 ") else None


def _checked(text: str) -> str:
    if len(text) > LONGEST or size_of_webp(text) != (limits.PORTRAIT_SIDE, limits.PORTRAIT_SIDE):
        raise ValueError("is not a portrait as an export gives it")
    return text


Portrait = Annotated[str, AfterValidator(_checked)]
