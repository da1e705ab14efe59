"""`blinded`, `blind`, or a label of the player's own."""

from engine.content.conditions import BOOK_CONDITIONS
from engine.rules.sheets.effects import Condition
from engine.text.lookup import Lookup
from engine.text.tidy import key

BOOK = Lookup("condition", ((each.name, each) for each in BOOK_CONDITIONS), lambda each: each.name)
_SHORTEST_PREFIX = 3
_STEM = 5


def book_condition(typed: str) -> Condition | None:
    """The book's condition that this is the name of, or the start of the name."""
    starting = BOOK.starting(typed) if len(key(typed)) >= _SHORTEST_PREFIX else []
    return BOOK.exact(typed) or (BOOK.find(typed) if starting else None)


def resembled(typed: str) -> Condition | None:
    """The book's condition that this may be a slip for, or another form of: `blindness`, `shivering`."""
    same_stem = (each for each in BOOK_CONDITIONS if key(typed).startswith(key(each.name)[:_STEM]))
    return BOOK.slip(typed) or next(same_stem, None)
