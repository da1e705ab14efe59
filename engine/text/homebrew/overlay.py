"""Lay a campaign's own entries over the book's."""

from collections import defaultdict
from collections.abc import Callable, Mapping
from contextlib import suppress
from dataclasses import replace
from typing import Any

from engine.content.book import BOOK, Book
from engine.errors import Refusal
from engine.records.homebrew import Homebrew
from engine.text.homebrew.entries import Read, read_stored
from engine.text.tidy import key


class _Overlaid(dict[str, Any]):
    """The book's entries and a campaign's own. Sheets may name one of those from before it was written, in any case."""

    def __init__(self, listed: Mapping[str, Any], own: Mapping[str, Any]) -> None:
        super().__init__({**listed, **own})
        self._own = {key(name): each for name, each in own.items() if name not in listed}

    def get(self, name: str, default: Any = None, /) -> Any:
        return self[name] if name in self else self._own.get(key(name), default)


def readable(entries: Homebrew, pace: Callable[[], object] = tuple) -> list[Read]:
    """Read stored entries in order of name. One that no longer reads is left out, so that it cannot stop the game."""
    found = []
    for name in sorted(entries):
        pace()
        with suppress(Refusal):
            found.append(read_stored(entries[name]))
    return found


def book_with(own: list[Read]) -> Book:
    """Make the book of a campaign with these entries."""
    public = _laid_over(BOOK.public, [each for each in own if each.is_public])
    if not own:
        return BOOK
    whole = _laid_over(BOOK, own)
    # A foe's Talents may be among the entries, or have a house rule that changes their Rank or their list.
    foes = {name: each.knowing(whole.talents) for name, each in whole.foes.items()}
    listed = {name: foes[name] for name in BOOK.foes}
    return replace(whole, foes=_Overlaid(listed, foes), for_players=public)


def _laid_over(book: Book, own: list[Read]) -> Book:
    parts: dict[str, dict[str, Any]] = defaultdict(dict)
    for entry, kind, row, _ in own:
        for field, value in kind.in_a_book(entry.name, row).items():
            parts[field][entry.name] = value
    fields: dict[str, Any] = {field: _Overlaid(getattr(book, field), each) for field, each in parts.items()}
    return replace(book, **fields, own=frozenset((each.kind.name, each.entry.name) for each in own)) if own else book
