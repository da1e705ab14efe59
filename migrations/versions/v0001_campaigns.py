"""Campaigns, their characters and their log."""

from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0001"
down_revision = None


def _required(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind, nullable=False) for name in names]


def _optional(kind: Any, *names: str) -> list[sa.Column[Any]]:
    return [sa.Column(name, kind) for name in names]


def _campaign_table(name: str, keys: list[sa.Column[Any]], *columns: sa.Column[Any]) -> None:
    op.create_table(
        name,
        *_required(sa.Integer, "campaign_id"),
        *keys,
        *columns,
        sa.PrimaryKeyConstraint("campaign_id", *(key.name for key in keys), name=f"pk_{name}"),
        sa.ForeignKeyConstraint(["campaign_id"], ["campaigns.id"], name=f"fk_{name}_campaign_id", ondelete="CASCADE"),
    )


def upgrade() -> None:
    op.create_table(
        "campaigns",
        sa.Column("id", sa.Integer, primary_key=True),
        *_required(sa.BigInteger, "guild_id"),
        *_required(sa.Text, "edition"),
        *_optional(sa.BigInteger, "gm_role_id"),
        *_required(sa.Integer, "tension", "tension_generation", "last_entry", "last_character"),
        *_optional(sa.Double, "removed_at"),
        sqlite_autoincrement=True,
    )
    op.create_index("campaigns_by_guild", "campaigns", ["guild_id"], unique=True)
    _campaign_table(
        "characters",
        _required(sa.Integer, "number"),
        *_required(sa.Text, "name", "sheet", "generations", "conditions", "memories"),
        *_required(sa.Boolean, "npc", "deleted", "revealed", "reacted"),
        *_required(sa.Integer, "mettle", "vitality", "strain", "erosion", "owed"),
        *_optional(sa.BigInteger, "owner_id"),
        *_optional(sa.Integer, "open_roll"),
        *_optional(sa.Text, "reaction"),
    )
    _campaign_table("seats", _required(sa.BigInteger, "user_id"), *_required(sa.Integer, "character"))
    _campaign_table(
        "entries",
        _required(sa.Integer, "number"),
        *_required(sa.Text, "title", "kind", "audience", "note", "changes"),
        *_required(sa.Boolean, "for_another"),
        *_required(sa.Double, "created_at"),
        *_optional(sa.Integer, "character", "parent", "board", "undone_by"),
        *_optional(sa.BigInteger, "actor_id", "interaction_id", "channel_id", "message_id"),
        *_optional(sa.Text, "detail"),
    )
    op.create_index("entries_by_interaction", "entries", ["interaction_id"], unique=True)
    for column in ("character", "parent", "board"):
        is_set = sa.text(f'"{column}" IS NOT NULL')
        columns = ["campaign_id", column, "number"]
        op.create_index(f"entries_by_{column}", "entries", columns, sqlite_where=is_set, postgresql_where=is_set)
    _campaign_table("involvements", _required(sa.Integer, "character", "number"))
    _campaign_table(
        "boards", _required(sa.Integer, "number"), *_required(sa.Text, "kind", "state"), *_required(sa.Boolean, "open")
    )
    op.create_index("boards_by_kind", "boards", ["campaign_id", "kind", "open", "number"])
