"""Copy a SQLite database, even while it is being written."""

import sqlite3
from contextlib import closing
from pathlib import Path

from engine.errors import Unavailable
from engine.store.database import LOCK_WAIT_SECONDS


def back_up(source: Path, target: Path) -> None:
    """Copy `source` to `target`, which appears whole and checked, or not at all.

    The draft's name is fixed, so the next attempt removes a draft that a killed process left behind.
    """
    if not source.is_file():
        raise Unavailable(f"there is no database at {source}")
    draft = target.with_name(f"{target.name}.partial")
    try:
        _remove(draft)
        try:
            _copy_and_check(source, draft)
            draft.replace(target)
        finally:
            _remove(draft)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(
            f"could not copy {source} to {target}: {getattr(error, 'strerror', None) or error}"
        ) from error


def _copy_and_check(source: Path, draft: Path) -> None:
    """Copy the database with SQLite's own backup, and raise if the copy is damaged."""
    draft.touch(mode=0o600)
    with closing(sqlite3.connect(source, timeout=LOCK_WAIT_SECONDS)) as live, closing(sqlite3.connect(draft)) as copy:
        live.backup(copy)
        copy.execute("PRAGMA journal_mode=DELETE").close()  # This leaves one file, with nothing beside it.
        (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise Unavailable(f"{source} is damaged: {verdict}")


def _remove(draft: Path) -> None:
    """Delete a draft, and any journal that SQLite left beside it."""
    for ending in ("", "-journal", "-wal", "-shm"):
        draft.with_name(draft.name + ending).unlink(missing_ok=True)
