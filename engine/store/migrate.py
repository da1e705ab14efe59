"""Bring a database up to this release's schema. Alembic takes 9 MB for good, so it is loaded only if that is needed."""

from importlib.resources import files
from pathlib import Path
from typing import TYPE_CHECKING

import sqlalchemy as sa

from engine.errors import Unavailable
from engine.store.sqlite.backup import back_up

if TYPE_CHECKING:
    from alembic.config import Config

REVISIONS = ("0001", "0002", "0003")  # of the scripts in `migrations/`, oldest first
_VERSION = sa.table("alembic_version", sa.column("version_num", sa.Text))


def alembic_config(connection: sa.Connection | None = None) -> "Config":
    """Alembic's settings for running the packaged migrations on a connection."""
    from alembic.config import Config

    config = Config(attributes={"connection": connection})
    config.set_main_option("script_location", str(files("migrations")).replace("%", "%%"))
    return config


def stored_revision(connection: sa.Connection) -> str | None:
    """The schema revision that the database is at, or None if it is new."""
    is_new = not sa.inspect(connection).has_table(_VERSION.name)
    return None if is_new else connection.execute(sa.select(_VERSION.c.version_num)).scalar()


def is_behind(connection: sa.Connection) -> bool:
    """Whether the database needs migrating. One that a newer release wrote is refused."""
    stored = stored_revision(connection)
    if stored is not None and stored not in REVISIONS:
        raise Unavailable(f"it was written by a newer release (schema {stored}) and is untouched; upgrade veil-lead")
    return stored != REVISIONS[-1]


def upgrade(connection: sa.Connection) -> None:
    """Run every migration that is due, inside the connection's transaction."""
    from alembic import command

    command.upgrade(alembic_config(connection), "head")


def upgrade_sqlite(connection: sa.Connection, path: Path) -> None:
    """Back up and migrate a SQLite file if it is behind, and check that it can be written.

    This must run before foreign keys are switched on: with them, Alembic's batch mode deletes cascading children.
    """
    connection.exec_driver_sql("BEGIN IMMEDIATE")  # Only one process at a time may take the backup and migrate.
    behind = is_behind(connection)
    if behind and (stored := stored_revision(connection)):
        back_up(path, path.with_name(f"{path.name}.schema-{stored}.bak"))
    if behind:
        upgrade(connection)
        if connection.exec_driver_sql("PRAGMA foreign_key_check").first():
            raise Unavailable("the migration broke a reference between tables, and was rolled back")
    else:
        # This write changes nothing, but it finds a read-only file now and not at the first roll.
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = version_num")
    connection.commit()
