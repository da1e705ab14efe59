"""The base of every record that has a row of its own."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any


class Record:
    """Reports each assignment to its watcher, so that the store need not search all records for changes."""

    __slots__ = ("_watcher",)  # A slot stays out of `vars`, which holds the row's columns and nothing else.

    def report_changes_to(self, watcher: Callable[[], None]) -> None:
        object.__setattr__(self, "_watcher", watcher)

    def __getstate__(self) -> dict[str, Any]:
        """Leave the watcher out of a copy."""
        return vars(self)

    if not TYPE_CHECKING:  # Otherwise mypy would accept an assignment to any name.

        def __setattr__(self, name: str, value: object) -> None:
            vars(self)[name] = value
            if watcher := getattr(self, "_watcher", None):
                watcher()
