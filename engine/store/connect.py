"""From a URL to an open, migrated database."""

import sqlite3
from pathlib import Path

import sqlalchemy as sa

from engine.errors import Unavailable
from engine.store.database import Database, cause_of
from engine.store.sqlite import SqliteDatabase


def parse_url(text: str) -> sa.URL:
    try:
        return sa.make_url(text)
    except (sa.exc.ArgumentError, ValueError):
        raise Unavailable("that is not a database URL; one looks like sqlite:///data/veil-lead.db") from None


def sqlite_path(url: sa.URL) -> Path:
    if url.get_backend_name() != "sqlite":
        raise Unavailable(f"this needs SQLite, not {url.get_backend_name()}")
    if url.database in (None, "", ":memory:"):
        raise Unavailable("SQLite needs a file, or nothing would be kept: sqlite:///data/veil-lead.db")
    return Path(url.database or "").expanduser()


async def connect(text: str) -> Database:
    url = parse_url(text)
    try:
        return await SqliteDatabase.open(sqlite_path(url))
    except (OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        raise Unavailable(f"{url.render_as_string()}: {cause_of(error)}") from error
