"""Stream the text of a file that may be compressed, and too large to hold in memory."""

import codecs
import gzip
import io
import zlib
from collections.abc import Iterator
from itertools import dropwhile, islice

from engine import limits
from engine.errors import Refusal
from engine.files.decoding import EMPTY, NOT_TEXT, UNREADABLE, decode
from engine.files.sizes import MIB

_GZIP_MARK = b"\x1f\x8b"
_SAMPLE_PIECE, _MOST_SAMPLE_PIECES = 64 * 2**10, 64


def unpacked(data: bytes, piece: int = MIB) -> Iterator[bytes]:
    """Yield a file's bytes a piece at a time, unzipped if need be. One that is too large or damaged is refused."""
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
    """Unpack and decode a file a piece at a time, without its byte order mark."""
    pieces = codecs.iterdecode(unpacked(data), encoding)
    yield next(pieces, "").removeprefix("\ufeff")
    yield from pieces


def encoding_of(data: bytes) -> str:
    """Detect a file's encoding, and check all of it: one that is too large, damaged or no text is refused unparsed."""
    encoding = decode(sample).encoding if (sample := _first_beyond_ascii(data)) else "utf-8"
    is_empty = True
    try:
        for text in text_of(data, encoding):
            if "\0" in text:
                raise Refusal(NOT_TEXT)
            is_empty = is_empty and not text.strip()
    except UnicodeDecodeError:
        raise Refusal(UNREADABLE) from None
    if is_empty:
        raise Refusal(EMPTY)
    return encoding


def _first_beyond_ascii(data: bytes) -> bytes:
    """The first stretch of a file that can tell encodings apart. It ends in ASCII, so no letter is cut in two."""
    sample = b""
    for piece in islice(dropwhile(bytes.isascii, unpacked(data, _SAMPLE_PIECE)), _MOST_SAMPLE_PIECES):
        sample += piece
        if piece[-4:].isascii():
            break
    return sample
