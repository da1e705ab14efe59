"""Open a test's database quickly. Migrating a new one and compiling its statements take longer than most tests do."""

from functools import cache

import sqlalchemy as sa

from engine.store import migrate
from engine.store.connect import connect, is_postgres, parse_url, sqlite_path


class _SharedStatements(dict):
    """SQLAlchemy's cache of compiled statements. Its keys start with an engine's own dialect, which this ignores."""

    def get(self, key, default=None):
        return super().get(key[1:], default)

    def __setitem__(self, key, compiled):
        super().__setitem__(key[1:], compiled)


_STATEMENTS = _SharedStatements()


@sa.event.listens_for(sa.Engine, "engine_connect")
def _share_statements(connection):
    if connection.dialect.driver == "aiosqlite":
        connection.execution_options(compiled_cache=_STATEMENTS)


@cache
def _empty_database():
    with sa.create_engine("sqlite://", poolclass=sa.NullPool).connect() as connection:
        migrate.upgrade(connection)
        connection.commit()
        return connection.connection.driver_connection.serialize()


async def connect_migrated(url):
    """As `connect`, but a SQLite file that does not exist yet starts with the whole schema."""
    parsed = parse_url(url)
    if not is_postgres(parsed) and not sqlite_path(parsed).exists():
        sqlite_path(parsed).write_bytes(_empty_database())
    return await connect(url)
