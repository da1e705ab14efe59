"""A table's lines and cells, and the field of a sheet that a heading names."""

import re
from functools import lru_cache
from typing import NamedTuple

from engine.text.sheet_draft import FIELDS, NAME
from engine.text.sheet_syntax.fields import field_like
from engine.text.tidy import key, one_line

NPC = "NPC"
BLANKS = ("", "-", "–", "—", "n/a", "#n/a", "null")
_LONGEST_HEADING = 40
_OTHER_HEADINGS = {"character": NAME, "charactername": NAME, "npc": NPC}


class Line(NamedTuple):
    """One row of a table."""

    place: str  # `Line 3` or `Row 3`
    cells: list[str]


def tidy_cell(cell: str) -> str:
    """Tidy the spaces in a cell and drop its empty lines. The rest stay apart, since they may be a list's items."""
    return "\n".join(filter(None, map(one_line, cell.splitlines())))


@lru_cache(maxsize=1024)
def field_of(heading: str) -> str | None:
    """The field that a heading names. It may name it twice, as `Vitality (HP)` does."""
    if not 0 < len(heading) < _LONGEST_HEADING or re.search(r"\d", heading):
        return None
    named = {FIELDS.exact(part) or _OTHER_HEADINGS.get(key(part)) for part in heading.split("(")}
    return named.pop() if len(named) == 1 else FIELDS.exact(heading)


def meant_by(heading: str) -> str | None:
    """The field that a mistyped heading was likely meant for."""
    if not 0 < len(heading) < _LONGEST_HEADING or field_of(heading):
        return None
    row = field_like(heading)
    return row.label if row else FIELDS.slip(heading, 0.8)
