"""Copy a SQLite database, even while it is being written."""

import sqlite3
import tempfile
from contextlib import closing
from pathlib import Path

from engine.errors import Unavailable
from engine.store.database import LOCK_WAIT_SECONDS


def back_up(source: Path, target: Path) -> None:
    """The copy appears whole and checked, or not at all."""
    if not source.is_file():
        raise Unavailable(f"there is no database at {source}")
    try:
        with tempfile.TemporaryDirectory(dir=target.parent) as scratch:
            draft = Path(scratch) / "backup"
            with (
                closing(sqlite3.connect(source, timeout=LOCK_WAIT_SECONDS)) as live,
                closing(sqlite3.connect(draft)) as copy,
            ):
                live.backup(copy)
                copy.execute("PRAGMA journal_mode=DELETE").close()  # one file, with nothing beside it
                (verdict,) = copy.execute("PRAGMA quick_check(1)").fetchone()
            if verdict != "ok":
                raise Unavailable(f"{source} is damaged: {verdict}")
            draft.chmod(0o600)
            draft.replace(target)
    except (OSError, sqlite3.Error) as error:
        raise Unavailable(
            f"could not copy {source} to {target}: {getattr(error, 'strerror', None) or error}"
        ) from error
