"""Cut a line of a sheet into tokens, in one pass."""

import re
from enum import Enum, auto
from typing import NamedTuple

FULL_PIPS, EMPTY_PIPS = "●⬤■◆★⚫", "○◯□◇☆⚪"
MARKUP = "*_`~"


class Kind(Enum):
    WORD = auto()
    RANK = auto()
    COLON = auto()
    DASH = auto()
    COMMA = auto()
    OPEN = auto()
    CLOSE = auto()
    BULLET = auto()
    OTHER = auto()
    END = auto()


# The first that fits wins. Spaces and markup fit none, so `**QUICK** 3` has the tokens of `QUICK 3`.
_SHAPES = {
    Kind.WORD: r"[^\W\d_]+(?:['’][^\W\d_]+)*",
    Kind.RANK: rf"[-+−]?\d+(?:\.\d+)?(?:/\d+)?|[{FULL_PIPS}{EMPTY_PIPS}]+|••+",
    Kind.COLON: r"[:=：＝]",
    Kind.DASH: r"[–—]|-(?= |$)",
    Kind.COMMA: r"[,;|·•，；、]",
    Kind.OPEN: r"[(（]",
    Kind.CLOSE: r"[)）]",
    Kind.BULLET: r"[-+>#.]",
    Kind.OTHER: rf"[^\s{MARKUP}]",
}
_TOKEN = re.compile("|".join(f"(?P<{kind.name}>{shape})" for kind, shape in _SHAPES.items()))


class Token(NamedTuple):
    kind: Kind
    text: str
    start: int  # free text is cut from the line by these, so it keeps its markup
    end: int

    @property
    def is_capitalised(self) -> bool:
        return self.text[:1].isupper()


def tokenize(line: str) -> list[Token]:
    return [Token(Kind[str(found.lastgroup)], found[0], *found.span()) for found in _TOKEN.finditer(line)]
