"""Open and migrate the database that a URL names."""

import sqlite3
from importlib.util import find_spec
from pathlib import Path

import sqlalchemy as sa

from engine.errors import Unavailable
from engine.store.database import Database, cause_of
from engine.store.sqlite.database import SqliteDatabase

HIGHEST_PORT = 65535


def parse_url(text: str) -> sa.URL:
    """Parse a database URL. The error for a bad one does not repeat it, since it may hold a password."""
    try:
        url = sa.make_url(text.strip())
    except (sa.exc.ArgumentError, ValueError):
        raise Unavailable("that is not a database URL; one looks like sqlite:///data/veil-lead.db") from None
    if "@" in (url.host or ""):
        raise Unavailable("the URL has more than one @; write any in the password as %40")
    if not 0 <= (url.port or 0) <= HIGHEST_PORT:
        raise Unavailable(f"the URL's port must be from 1 to {HIGHEST_PORT}")
    return url


def is_postgres(url: sa.URL) -> bool:
    return url.get_backend_name() in ("postgres", "postgresql")


def sqlite_path(url: sa.URL) -> Path:
    """The file that a SQLite URL names. Any other database, or one in memory, is refused."""
    if url.get_backend_name() != "sqlite":
        raise Unavailable(f"this takes SQLite, not {url.get_backend_name()}")
    if url.database in (None, "", ":memory:"):
        raise Unavailable("SQLite needs a file, or nothing would be kept: sqlite:///data/veil-lead.db")
    return Path(url.database or "").expanduser()


async def connect(text: str) -> Database:
    """Open the database at a URL and bring it up to date. Any failure raises `Unavailable`, with no password in it."""
    url = parse_url(text)
    try:
        if is_postgres(url):
            return await _open_postgres(url)
        if url.get_backend_name() != "sqlite":
            raise Unavailable("only SQLite and PostgreSQL are supported")
        return await SqliteDatabase.open(sqlite_path(url))
    except (Unavailable, OSError, sqlite3.Error, sa.exc.DBAPIError) as error:
        raise Unavailable(f"{url.set(query={}).render_as_string()}: {cause_of(error)}") from error


async def _open_postgres(url: sa.URL) -> Database:
    if find_spec("psycopg") is None:
        raise Unavailable('PostgreSQL needs its extra: pip install ".[postgres]"')
    from engine.store.postgres.database import PostgresDatabase

    return await PostgresDatabase.open(url)
