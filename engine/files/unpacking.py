"""The text of a file that may be compressed, and too large to hold."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator

from engine import limits
from engine.errors import Refusal
from engine.files.decoding import EMPTY, NOT_TEXT, UNREADABLE
from engine.files.sizes import MIB

CODE_PAGE = "cp1252"
_GZIP_MARK = b"\x1f\x8b"
_MARKED_ENCODINGS = {
    "utf-32": (codecs.BOM_UTF32_LE, codecs.BOM_UTF32_BE),  # first, since one of its marks starts as UTF-16's does
    "utf-16": (codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE),
    "utf-8-sig": (codecs.BOM_UTF8,),
}


def unpacked(data: bytes, piece: int = MIB) -> Iterator[bytes]:
    size = 0
    try:
        with gzip.GzipFile(fileobj=io.BytesIO(data)) if data.startswith(_GZIP_MARK) else io.BytesIO(data) as file:
            while chunk := file.read(piece):
                size += len(chunk)
                if size > limits.CAMPAIGN_BYTES:
                    raise Refusal(f"A campaign can unpack to {limits.CAMPAIGN_BYTES // MIB} MiB, and this is more.")
                yield chunk
    except (OSError, EOFError, zlib.error):
        raise Refusal("The compressed file is damaged or cut short. Export it again.") from None


def text_of(data: bytes, encoding: str) -> Iterator[str]:
    return codecs.iterdecode(unpacked(data), encoding)


def encoding_of(data: bytes) -> str:
    """Goes through the whole file, so one that is too large, damaged or no text is refused before it is parsed."""
    start = next(unpacked(data, piece=4), b"")
    marked = [encoding for encoding, marks in _MARKED_ENCODINGS.items() if start.startswith(marks)]
    for encoding in marked[:1] or ("utf-8", CODE_PAGE):
        is_empty = True
        try:
            for text in text_of(data, encoding):
                if "\0" in text:
                    raise Refusal(NOT_TEXT)
                is_empty = is_empty and text.isspace()
        except UnicodeDecodeError:
            continue
        if is_empty:
            raise Refusal(EMPTY)
        return encoding
    raise Refusal(NOT_TEXT if any(b"\0" in chunk for chunk in unpacked(data)) else UNREADABLE)
