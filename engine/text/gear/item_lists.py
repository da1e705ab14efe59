"""Cut a text where it could be several items: `Lantern, Rope` or `Peacemaker and 20 Scrip`."""

import re

from engine.text.name_lists import JOINT

# A comma or an `and` in any of these joins nothing: brackets, a number, or a weapon's figures.
_UNBROKEN = re.compile(
    r"\([^()]*\)|\d,(?=\d{3}\b)|\b(?:hundred|thousand) and\b|^\+|, ?(?=(?:wr|tempo|pool) ?[:=]? ?\d)", re.IGNORECASE
)


def parts_of(text: str) -> list[str]:
    """Each item that the text would hold if it were a list."""
    masked = _UNBROKEN.sub(lambda found: "_" * len(found[0]), text)
    edges = [0, *(edge for joint in JOINT.finditer(masked) for edge in joint.span()), len(text)]
    parts = (text[start:stop].strip() for start, stop in zip(edges[::2], edges[1::2], strict=True))
    return [part for part in parts if part]
