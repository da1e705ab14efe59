"""Step through a huge JSON object and its lists. `json` parses each value, from a window of a few MiB.

ijson does not fit here. Its errors give no line or column, it turns a broken surrogate into "?" without a word, and it
cannot be stopped inside one huge string, which takes it quadratic time.
"""

import json
import re
from collections.abc import Iterator
from typing import Any

from engine.errors import Refusal
from engine.files import envelope
from engine.files.sizes import RECORD_LENGTH, TooLong

_SPACE = re.compile(r"[ \t\n\r]*")
_WINDOW = RECORD_LENGTH + 100  # With this margin, a token that the window cuts starts beyond the limit.


class JsonStream:
    """A cursor in JSON text that arrives in pieces."""

    def __init__(self, text: Iterator[str]) -> None:
        self._unread, self._has_ended = text, False
        self._window, self._at = "", 0
        self._lines_before = self._columns_before = 0  # of the text that has left the window

    def peek(self) -> str:
        """Skip any spaces and return the next character, or "" at the end."""
        while True:
            self._fill()
            space = _SPACE.match(self._window, self._at)
            assert space
            if space.end() == self._at:
                return self._window[self._at : self._at + 1]
            self._at = space.end()

    def fields(self) -> Iterator[str]:
        """Yield the names in the object that comes next. The caller must read each one's value."""
        for _ in self._members("}"):
            if self.peek() != '"':
                raise self._broken("Expecting property name enclosed in double quotes", self._at)
            name, _ = self.value("name")
            self._expect(":")
            yield name

    def items(self) -> Iterator[int]:
        """Yield the positions in the list that comes next. The caller must read each one's value."""
        return self._members("]")

    def value(self, place: str, decoder: json.JSONDecoder = envelope.CAREFUL) -> tuple[Any, str]:
        """Read the next value, and return it with its text. After `TooLong` it is still next, to step through."""
        self.peek()
        start = self._at
        try:
            value, end = decoder.raw_decode(self._window, start)
        except json.JSONDecodeError as error:
            ran_on = error.msg.startswith("Unterminated string") and not self._has_ended
            if ran_on or error.pos - start > RECORD_LENGTH:
                raise TooLong(place) from None
            raise self._broken(error.msg, error.pos) from None
        except RecursionError:
            raise envelope.too_deep(self._window[start:], self._line_and_column(start)[0]) from None
        except ValueError:
            raise Refusal(envelope.LONG_NUMBER) from None
        if end - start > RECORD_LENGTH:
            raise TooLong(place)
        self._at = end
        return value, self._window[start:end]

    def end(self) -> None:
        """Refuse the file if anything but spaces is left."""
        if self.peek():
            raise self._broken("Extra data", self._at)

    def _members(self, closing: str) -> Iterator[int]:
        """Step into an object or a list, and yield the position of each member until its closing bracket."""
        self.peek()
        self._at += 1
        position = 0
        while self.peek() != closing:
            if position:
                self._expect(",")
            yield position
            position += 1
        self._at += 1

    def _expect(self, delimiter: str) -> None:
        if self.peek() != delimiter:
            raise self._broken(f"Expecting '{delimiter}' delimiter", self._at)
        self._at += 1

    def _fill(self) -> None:
        """Drop the text that has been read, and take in more until the window can hold the longest record."""
        while not self._has_ended and len(self._window) - self._at < _WINDOW:
            line, column = self._line_and_column(self._at)
            self._lines_before, self._columns_before = line - 1, column - 1
            more = next(self._unread, "")
            self._window, self._at, self._has_ended = self._window[self._at :] + more, 0, not more

    def _line_and_column(self, position: int) -> tuple[int, int]:
        """Where a position in the window lies in the whole file."""
        breaks = self._window.count("\n", 0, position)
        column = position - self._window.rfind("\n", 0, position)
        return self._lines_before + breaks + 1, column if breaks else self._columns_before + column

    def _broken(self, problem: str, position: int) -> Refusal:
        return envelope.broken(*self._line_and_column(position), problem)
