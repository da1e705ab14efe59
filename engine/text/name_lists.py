"""Split a typed list of names, any of which may itself hold a comma or an `and`."""

import re
from collections.abc import Callable, Iterator

JOINT = re.compile(r"((?:\s*[,;&+]\s*|\s+(?=and\s))(?:and\s+)?)", re.IGNORECASE)
_MOST_JOINTS_IN_A_NAME = 3


def split_names(text: str, is_a_name: Callable[[str], object]) -> Iterator[str]:
    """Yield each item. The longest run of pieces that is a name stays whole, as Salt and Pepper does."""
    pieces = JOINT.split(text)  # with each joint between its two items
    start = 0
    while start < len(pieces):
        run = pieces[start : start + 2 * _MOST_JOINTS_IN_A_NAME + 1]
        whole = (n for n in range(len(run), 1, -2) if run[n - 1] and is_a_name("".join(run[:n])))
        length = next(whole, 1) if run[0] else 1
        if item := "".join(run[:length]).strip(" ."):
            yield item
        start += length + 1
