"""The database knows its application, and retention counts the days on which the bot ran."""

import sqlalchemy as sa
from alembic import op

revision = "0003"
down_revision = "0002"


def upgrade() -> None:
    op.create_table(
        "application",
        sa.Column("id", sa.Integer, nullable=False, autoincrement=False),
        sa.Column("discord_id", sa.BigInteger, nullable=False),
        sa.PrimaryKeyConstraint("id", name="pk_application"),
    )
    op.add_column("campaigns", sa.Column("importing_for", sa.BigInteger))
    _count_absences_in_days()
    _extend_the_log()


def _count_absences_in_days() -> None:
    """Start every countdown afresh, since the old dates do not say on which days the bot ran."""
    op.create_table(
        "absences",
        sa.Column("guild_id", sa.BigInteger, nullable=False, autoincrement=False),
        sa.Column("days_left", sa.Integer, nullable=False),
        sa.Column("counted_on", sa.Integer, nullable=False),
        sa.PrimaryKeyConstraint("guild_id", name="pk_absences"),
    )
    # Housekeeping finds the removed servers again by itself, but not those that use the commands alone.
    op.execute(
        "INSERT INTO absences (guild_id, days_left, counted_on) "
        "SELECT DISTINCT guild_id, 366, 0 FROM campaigns WHERE used_at IS NOT NULL AND guild_id >= 0"
    )
    op.drop_column("campaigns", "removed_at")
    op.drop_column("campaigns", "used_at")


def _extend_the_log() -> None:
    op.add_column("entries", sa.Column("made_in", sa.BigInteger))
    op.add_column("entries", sa.Column("follows", sa.Integer))
    op.add_column("entries", sa.Column("redone", sa.Boolean, nullable=False, server_default=sa.false()))
    op.execute("UPDATE entries SET made_in = channel_id")
    is_undone = sa.text('"undone_by" IS NOT NULL')
    op.create_index(
        "entries_by_undone_by",
        "entries",
        ["campaign_id", "undone_by", "number"],
        sqlite_where=is_undone,
        postgresql_where=is_undone,
    )
