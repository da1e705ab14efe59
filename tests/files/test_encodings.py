"""A campaign's encoding is detected from a sample of it, wherever its first letter beyond ASCII lies."""

import gzip

import pytest

from engine.errors import Refusal
from engine.files.unpacking import encoding_of, text_of

PIECE = 64 * 2**10


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-32", "cp1252"])
@pytest.mark.parametrize("before", [0, PIECE // 2 - 2, PIECE - 4, PIECE - 1, PIECE, 20 * PIECE - 1])
def test_letters_on_the_edge_of_a_piece_are_read_whole(encoding, before):
    text = "a" * before + ("é’" if encoding == "cp1252" else "🎲é") + "a" * PIECE
    data = gzip.compress(text.encode(encoding), 1)
    assert "".join(text_of(data, encoding_of(data))) == text


@pytest.mark.parametrize(
    ("data", "cause"),
    [
        ("é".encode() + b"a" * 2 * PIECE + "é".encode("cp1252") + b"a", "can't read the letters"),
        (b"caf\xe9 \x81", "can't read the letters"),
        ("{}".encode("utf-16-le"), "not a text file"),
        ("".encode("utf-8-sig"), "empty"),
        ("".encode("utf-32"), "empty"),
        (" \n".encode("utf-16"), "empty"),
    ],
    ids=["two encodings", "no code page's", "no mark", "a mark", "a long mark", "spaces"],
)
def test_what_cannot_be_read_is_refused(data, cause):
    with pytest.raises(Refusal, match=cause):
        encoding_of(data)
